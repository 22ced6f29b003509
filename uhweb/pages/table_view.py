"""The fight on a shared screen, and the Judge's page for its link."""

from typing import Any
from uuid import UUID

from django.contrib.auth.decorators import login_not_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.views.decorators.http import require_GET, require_http_methods

from campaigns.live.views import revision_for, stream_for
from campaigns.seats import judge_at
from campaigns.web.actions import done
from combat import table_link
from combat.access import running_encounters, visible_encounters
from combat.table import watch_table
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
    latest = visible_encounters(seat).exclude(started_at=None).order_by("-started_at")
    encounter = running_encounters(seat).first() or latest.first()
    context: dict[str, Any] = {"seat": seat, "code": code}
    if encounter:
        context |= watching_context(seat, watch_table(encounter, seat.campaign))
    return render(request, "pages/table_view.html", context)


@login_not_required
@require_GET
def stream(request: HttpRequest, code: str) -> HttpResponse:
    return stream_for(request, table_link.spectator_at(code))


@login_not_required
@require_GET
def revision(request: HttpRequest, code: str) -> HttpResponse:
    return revision_for(table_link.spectator_at(code))
