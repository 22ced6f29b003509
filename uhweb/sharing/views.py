"""Where links are made and revoked."""

from uuid import UUID

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_http_methods, require_POST

from campaigns.seats import judge_at, seat_at
from campaigns.web.actions import done
from characters.access import kept_at
from uhweb.hosting.views import reach
from uhweb.sharing import services
from uhweb.sharing.selectors import links_of

PAGE = "sharing/links.html"


@require_http_methods(["GET", "POST"])
def share_roster(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    seat = judge_at(request, campaign_id)
    if request.method == "POST":
        services.share(seat=seat)
        return done(request)
    links = links_of(seat)
    context = {
        "seat": seat,
        "link": links.filter(character=None).first(),
        "sheet_links": links.exclude(character=None),
    }
    return render(request, PAGE, context | reach(request))


@require_http_methods(["GET", "POST"])
def share_sheet(request: HttpRequest, character_id: UUID) -> HttpResponse:
    seat, character = kept_at(request, character_id)
    if request.method == "POST":
        services.share(seat=seat, character_id=character_id)
        return done(request)
    link = links_of(seat).filter(character=character).first()
    context = {"seat": seat, "character": character, "link": link}
    return render(request, PAGE, context | reach(request))


@require_POST
def revoke(request: HttpRequest, campaign_id: UUID, link_id: UUID) -> HttpResponse:
    services.revoke(seat=seat_at(request, campaign_id), link_id=link_id)
    return done(request)
