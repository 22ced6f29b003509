"""Django's error pages, answered in JSON under the API."""

import sys

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.template.loader import render_to_string
from django.views import defaults

from campaigns.errors import Busy
from campaigns.web.actions import WHOLE_FORM, is_htmx
from uhweb.hosting import full_disk
from uhweb.hosting.postgresql import NoConnectionError


def bad_request(request: HttpRequest, exception: Exception) -> HttpResponse:
    return _for_api(request, 400, "Bad request.") or defaults.bad_request(request, exception)


def not_found(request: HttpRequest, exception: Exception) -> HttpResponse:
    return _for_api(request, 404, "Not found.") or defaults.page_not_found(request, exception)


def length_required(request: HttpRequest) -> HttpResponse:
    reason = "This server cannot read a request that comes in chunks. Send a Content-Length."
    return _explained(request, 411, "The request has no length", reason)


def server_error(request: HttpRequest) -> HttpResponse:
    # Here and not in a middleware, so that it covers the middleware's own writes.
    if full_disk.is_for_want_of_room(sys.exception()):
        return _disk_is_full(request)
    if isinstance(sys.exception(), NoConnectionError):
        return _no_database(request)
    return _for_api(request, 500, "Server error.") or defaults.server_error(request)


def _disk_is_full(request: HttpRequest) -> HttpResponse:
    reason = f"The server’s disk is full, so nothing was saved. The host must {full_disk.remedy()}."
    return _explained(request, 507, "The disk is full", reason)


def _no_database(request: HttpRequest) -> HttpResponse:
    reason = "The database is not answering, so nothing was changed. Try again in a moment."
    reply = _explained(request, 503, "The database is not answering", reason)
    reply["Retry-After"] = Busy.retry_seconds
    return reply


def _explained(request: HttpRequest, status: int, title: str, reason: str) -> HttpResponse:
    if is_htmx(request):
        return JsonResponse({"errors": {WHOLE_FORM: [reason]}}, status=status)
    return _for_api(request, status, reason) or HttpResponse(
        render_to_string("hosting/trouble.html", {"title": title, "reason": reason}), status=status
    )


def _for_api(request: HttpRequest, status: int, detail: str) -> HttpResponse | None:
    is_api = request.path.startswith("/api/")
    return JsonResponse({"detail": detail}, status=status) if is_api else None
