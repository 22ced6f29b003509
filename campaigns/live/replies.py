"""An action's reply carries the page that it was made from, which saves a round trip.

The page is fetched as its reader would fetch it, through the sign-in check and its own view, so it
can hold nothing that a refresh would not.
"""

import re
from collections.abc import Callable
from io import BytesIO
from urllib.parse import unquote_to_bytes

from django.core.handlers.wsgi import WSGIRequest
from django.http import HttpRequest, HttpResponse, HttpResponseBase

REFRESH_HEADER = "X-Live-Refresh"
"""On a request for only the live part of a page."""
PAGE_HEADER = "X-Live-Page"
"""On an action: the path and query of the page to send back."""
REVISION_HEADER = "X-Live-Revision"
"""On a reply that carries that page. It is empty for a page outside any campaign."""

_REVISION = re.compile(rb'<div id="page"(?: data-revision="(\d+)")?')


class LiveReplyMiddleware:
    """If the page cannot be drawn the reply stays a 204, and the browser refreshes by itself."""

    def __init__(self, get_response: Callable[[HttpRequest], HttpResponseBase]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponseBase:
        reply, address = self.get_response(request), request.headers.get(PAGE_HEADER, "")
        # A new cookie, such as a message or a session, would be missing from this request.
        plain = request.method == "POST" and reply.status_code == 204 and not reply.cookies
        if not (plain and address.startswith("/")):
            return reply
        page = self.get_response(_refresh_of(request, address))
        html = page.content if isinstance(page, HttpResponse) and page.status_code == 200 else b""
        if not (found := _REVISION.search(html)):
            return reply
        page[REVISION_HEADER] = (found[1] or b"").decode()
        page["HX-Reswap"] = "none"
        return page


def _refresh_of(action: HttpRequest, address: str) -> HttpRequest:
    path, _, query = address.partition("?")
    about_the_action = ("CONTENT_", "HTTP_HX_", "HTTP_IDEMPOTENCY_KEY")
    kept = {name: v for name, v in action.META.items() if not name.startswith(about_the_action)}
    return WSGIRequest(
        kept
        | {
            "REQUEST_METHOD": "GET",
            "PATH_INFO": unquote_to_bytes(path).decode("latin-1"),
            "QUERY_STRING": query,
            "HTTP_X_LIVE_REFRESH": "true",
            "wsgi.input": BytesIO(),
            "wsgi.url_scheme": action.scheme,
        }
    )
