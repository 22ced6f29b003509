"""The fight on a shared screen, and the Judge's page for its link."""

from typing import Any
from uuid import UUID

from django.contrib.auth.decorators import login_not_required
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.views.decorators.http import require_GET, require_http_methods

from campaigns.live.views import revision_for, stream_for
from campaigns.seats import Seat, judge_at
from campaigns.web.actions import done
from characters.portraits.views import picture_reply
from combat import table_link
from combat.access import running_encounters, visible_encounters
from combat.order_view import order_of
from combat.table import Table, as_players_left_it, watch_table
from combat.tracker.page import watching_context
from uhweb.hosting.views import reach


@require_http_methods(["GET", "POST"])
def manage_link(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    seat = judge_at(request, campaign_id)
    if request.method == "POST":
        (table_link.revoke_link if "revoke" in request.POST else table_link.make_link)(seat=seat)
        return done(request)
    link = table_link.link_of(seat)
    context = {"seat": seat, "path": link and reverse("table-view", args=[link.code])}
    return render(request, "pages/table_link.html", context | reach(request))


@login_not_required
@require_GET
def table_view(request: HttpRequest, code: str) -> HttpResponse:
    seat = table_link.spectator_at(code)
    context: dict[str, Any] = {"seat": seat, "code": code}
    if table := _on_show(seat):
        context |= watching_context(seat, table, code)
    return render(request, "pages/table_view.html", context)


def _on_show(seat: Seat) -> Table | None:
    latest = visible_encounters(seat).exclude(started_at=None).order_by("-started_at")
    encounter = running_encounters(seat).first() or latest.first()
    if encounter is None:
        return None
    return as_players_left_it(watch_table(encounter, seat.campaign), seat.campaign)


@login_not_required
@require_GET
def portrait(request: HttpRequest, code: str, combatant_id: UUID) -> HttpResponse:
    """Only a picture that the players' own tracker shows."""
    table, key = _on_show(table_link.spectator_at(code)), str(combatant_id)
    if not table or not any(r.id == key and r.portrait for r in order_of(table, public=True).rows):
        raise Http404
    return picture_reply(table.rows[key].character)


@login_not_required
@require_GET
def stream(request: HttpRequest, code: str) -> HttpResponse:
    return stream_for(request, table_link.spectator_at(code))


@login_not_required
@require_GET
def revision(request: HttpRequest, code: str) -> HttpResponse:
    return revision_for(table_link.spectator_at(code))
