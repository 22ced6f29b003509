from uuid import UUID

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.http import url_has_allowed_host_and_scheme
from django.views.decorators.http import require_GET, require_POST

from campaigns.seats import judge_at
from campaigns.web.actions import done, is_htmx
from characters.stock import selectors, services


@require_GET
def gallery(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    """`back` is the path of the encounter that the Judge came from."""
    seat = judge_at(request, campaign_id)
    search, back = request.GET.get("q", ""), request.GET.get("back", "")
    on_this_site = back.startswith("/") and url_has_allowed_host_and_scheme(back, None)
    context = {
        "seat": seat,
        "search": search,
        "listings": selectors.gallery(seat, search),
        "back": back if on_this_site else "",
    }
    part = "#groups" if is_htmx(request) else ""
    return render(request, f"stock/gallery.html{part}", context)


@require_POST
def add(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    services.add_stock_npc(seat=judge_at(request, campaign_id), key=request.POST.get("key", ""))
    return done(request)
