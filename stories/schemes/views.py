from typing import Any
from uuid import UUID

from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_http_methods, require_POST

from campaigns.seats import judge_at
from campaigns.web.actions import cleaned, done, render_panel
from characters.access import character_for, require_control
from characters.bodies import body_of
from characters.karma.accounts import reach_of
from characters.rolls.forms import edges_field
from characters.rolls.odds import odds_of
from characters.rolls.panels import rolling_panel, sent
from characters.rolls.services import feat_for
from rules.karma import STAKE
from rules.tries import trait_of
from stories.schemes import services
from stories.schemes.forms import SchemeEditForm, SchemeForm, TaskForm, initial_of
from stories.schemes.selectors import dial_of, scheme_at

PANEL = "stories/schemes/edit.html"


@require_http_methods(["GET", "POST"])
def new_scheme(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    seat = judge_at(request, campaign_id)
    if request.method == "POST":
        services.start_scheme(seat=seat, plan=SchemeForm(request.POST, seat=seat).plan())
        return done(request)
    back = seat.campaign.get_absolute_url()
    context = {"seat": seat, "form": SchemeForm(seat=seat), "title": "A new scheme", "back": back}
    return render_panel(request, PANEL, context)


@require_http_methods(["GET", "POST"])
def scheme(request: HttpRequest, scheme_id: UUID) -> HttpResponse:
    seat, found = scheme_at(request, scheme_id)
    seat.require_judge()
    if request.method == "POST":
        form = SchemeEditForm(request.POST, seat=seat)
        data = cleaned(form)
        services.change_scheme(
            seat=seat,
            scheme_id=scheme_id,
            version=data["version"],
            plan=form.plan(),
            rewind=bool(data["amount"]),
        )
        return done(request)
    initial = initial_of(found.plan) | {"amount": None, "version": found.version}
    context = {
        "seat": seat,
        "dial": dial_of(seat, found),
        "cleared": found.cleared,
        "form": SchemeEditForm(seat=seat, initial=initial),
        "title": found.name,
        "back": seat.campaign.get_absolute_url(),
    }
    return render_panel(request, PANEL, context)


@require_POST
def end_scheme(request: HttpRequest, scheme_id: UUID) -> HttpResponse:
    seat, _ = scheme_at(request, scheme_id)
    services.end_scheme(seat=seat, scheme_id=scheme_id, foiled="foiled" in request.POST)
    return done(request)


@require_http_methods(["GET", "POST"])
def try_task(request: HttpRequest, scheme_id: UUID, character_id: UUID) -> HttpResponse:
    seat, found = scheme_at(request, scheme_id)
    hero = character_for(seat, character_id)
    require_control(seat, hero)
    form, task = TaskForm(sent(request, {"shift": 0}), auto_id="roll-%s"), found.roll
    trait = trait_of(body_of(hero), task.stat.value) if task else None
    if trait:
        form.fields["edges"] = edges_field(trait, seat.campaign.edition)
    if not (trait and trait.takes_karma and reach_of(hero).total >= STAKE):
        del form.fields["karma"]

    def preview() -> dict[str, Any]:
        dial = dial_of(seat, found)
        order = services.order_for(seat.campaign, found, hero, **cleaned(form))
        return {"dial": dial, "odds": odds_of(feat_for(seat, hero, order), dial.roll_name)}

    return rolling_panel(
        request,
        seat,
        hero,
        template="stories/schemes/task.html",
        title=(task and task.name) or f"Foil {found}",
        form=form,
        preview=preview,
        act=lambda: services.try_task(
            seat=seat, scheme_id=scheme_id, character_id=character_id, **cleaned(form)
        ),
    )
