from django.conf import settings
from django.core.exceptions import DisallowedHost
from django.http import HttpRequest
from django.http.request import split_domain_port, validate_host
from django.utils.deprecation import MiddlewareMixin

from uhweb.hosting.origins import as_ip_address


class KnownHostMiddleware(MiddlewareMixin):
    """Refuses unknown names, as DNS rebinding would use. An IP address cannot be rebound."""

    def process_request(self, request: HttpRequest) -> None:
        host, _ = split_domain_port(request.get_host())
        if not (as_ip_address(host) or validate_host(host, settings.HOST_NAMES)):
            raise DisallowedHost(f"To be reached as {host!r}, start uhweb with --public-url.")
