from collections.abc import Callable

from django.conf import settings
from django.core.exceptions import DisallowedHost
from django.http import HttpRequest, HttpResponse, HttpResponseBase, StreamingHttpResponse
from django.http.request import split_domain_port, validate_host
from django.utils.deprecation import MiddlewareMixin

from uhweb.hosting.errors import length_required
from uhweb.hosting.origins import as_ip_address


class KnownHostMiddleware(MiddlewareMixin):
    """Refuses unknown names, as DNS rebinding would use. An IP address cannot be rebound."""

    def process_request(self, request: HttpRequest) -> None:
        host, _ = split_domain_port(request.get_host())
        if not (as_ip_address(host) or validate_host(host, settings.HOST_NAMES)):
            raise DisallowedHost(f"To be reached as {host!r}, start uhweb with --public-url.")


class HeadAsGetMiddleware:
    """No view has to know of HEAD. The server, which still sees one, leaves the body out."""

    def __init__(self, get_response: Callable[[HttpRequest], HttpResponseBase]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponseBase:
        if request.method != "HEAD":
            return self.get_response(request)
        request.method = request.META["REQUEST_METHOD"] = "GET"
        try:
            response = self.get_response(request)
        finally:
            request.method = request.META["REQUEST_METHOD"] = "HEAD"
        if isinstance(response, StreamingHttpResponse):
            response.streaming_content = ()  # Or a download would be made, and counted, for nobody.
        return response


class LengthRequiredMiddleware(MiddlewareMixin):
    """Django reads a chunked body as empty. Our own server joins the chunks; `runserver` cannot."""

    def process_request(self, request: HttpRequest) -> HttpResponse | None:
        return length_required(request) if "HTTP_TRANSFER_ENCODING" in request.META else None
