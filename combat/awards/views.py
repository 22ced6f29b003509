from typing import Any
from uuid import UUID

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_http_methods, require_POST

from campaigns.seats import Seat
from campaigns.web.actions import cleaned, done, render_panel
from campaigns.web.previews import previewed
from combat.access import judged_at, table_for
from combat.awards.forms import EndingForm, LineForm, LinesForm, Team, lines_of
from combat.awards.proposals import ending_for, heroes_in
from combat.awards.services import confirm_awards, totals_for
from combat.encounters.forms import CrimeForm
from combat.order_view import order_of
from combat.play.services import perform
from combat.table import Table
from rules.combat.actions import Finish
from rules.harm.conditions import Kind

__all__ = ["LineForm", "LinesForm", "awards", "ending", "totals"]


def _opened(request: HttpRequest, encounter_id: UUID) -> tuple[Seat, Table, Team]:
    seat = judged_at(request, encounter_id)
    table = table_for(seat, encounter_id)
    return seat, table, [(hero.pk, hero.name) for hero in heroes_in(table).values()]


@require_http_methods(["GET", "POST"])
def ending(request: HttpRequest, encounter_id: UUID) -> HttpResponse:
    """Ends the fight, if it is still going, and awards it."""
    return _settle(request, encounter_id, Finish(stabilize="stabilize" in request.POST))


@require_http_methods(["GET", "POST"])
def awards(request: HttpRequest, encounter_id: UUID) -> HttpResponse:
    """Awards a fight that is over."""
    return _settle(request, encounter_id, None)


def _settle(request: HttpRequest, encounter_id: UUID, finish: Finish | None) -> HttpResponse:
    seat, table, team = _opened(request, encounter_id)
    if request.method == "GET":
        return _draw(request, seat, table, team)
    if finish and "later" in request.POST:
        perform(seat=seat, encounter_id=encounter_id, action=finish)
        return done(request)
    form = EndingForm(request.POST, team=team)
    confirm_awards(
        seat=seat,
        encounter_id=encounter_id,
        awards=form.awards(),
        popularity=form.popularity(),
        crime=cleaned(form)["crime"] if "crime" in request.POST else None,
        finish=finish,
    )
    return done(request)


def _draw(request: HttpRequest, seat: Seat, table: Table, team: Team) -> HttpResponse:
    encounter = table.encounter
    crime = cleaned(CrimeForm(request.GET))["crime"] if "crime" in request.GET else None
    proposed = ending_for(seat, table, crime)
    context = lines_of(proposed, team) | {"seat": seat, "encounter": encounter}
    if crime is not None:
        reply = render(request, "combat/ending.html#crime", context)
        reply["HX-Trigger-After-Settle"] = "recount"
        return reply
    order, over = order_of(table, public=False), encounter.over
    context |= {
        "form": EndingForm(team=team, initial={"crime": encounter.crime}),
        "totals": totals_for(seat, table, [*proposed.crime, *proposed.deeds], proposed.popularity),
        "over": over,
        "dying": order.names_with(Kind.DYING),
        "surging": order.names_with(Kind.SURGING),
        "doomed": [row.name for row in order.at_deaths_door],
        "title": "Awards for the fight" if over else "End the fight",
        "back": encounter.get_absolute_url(),
    }
    return render_panel(request, "combat/ending.html", context)


@require_POST
def totals(request: HttpRequest, encounter_id: UUID) -> HttpResponse:
    """Changes nothing. It is posted because the form is too long for an address."""
    seat, table, team = _opened(request, encounter_id)
    form = EndingForm(request.POST, team=team)

    def preview() -> dict[str, Any]:
        return {"totals": totals_for(seat, table, form.awards(), form.popularity())}

    return render(request, "combat/ending.html#totals", previewed(preview))
