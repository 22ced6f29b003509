from typing import Any

from django.conf import settings
from django.contrib.auth.decorators import login_not_required
from django.db import connection
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_http_methods, require_safe

from campaigns.seats import user_of
from campaigns.web.actions import done
from uhweb.hosting import network, selectors, services


@login_not_required
@require_safe
def healthz(request: HttpRequest) -> HttpResponse:
    connection.ensure_connection()
    return HttpResponse("ok\n", content_type="text/plain")


@require_http_methods(["GET", "POST"])
def connect_phones(request: HttpRequest) -> HttpResponse:
    selectors.require_host(user_of(request))
    if request.method == "POST":
        services.connect_phones(user=user_of(request), address=request.POST.get("address", ""))
        return done(request)
    context = {
        "addresses": network.machine_addresses(),
        "chosen": selectors.lan_address(),
        "public_url": settings.PUBLIC_URL,
    }
    return render(request, "hosting/connect_phones.html", context | reach(request))


def reach(request: HttpRequest) -> dict[str, Any]:
    """For a page that hands out links: how they begin, or else what can be done about it."""
    return {"origin": selectors.shared_origin(request), "can_open": network.lan.can_open}
