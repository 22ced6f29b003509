from django.http import HttpRequest, HttpResponseBase
from django.utils.deprecation import MiddlewareMixin


class NoStoreMiddleware(MiddlewareMixin):
    """Pages hold secrets and one-time keys, so neither a proxy nor Back may bring one back."""

    def process_response(self, request: HttpRequest, reply: HttpResponseBase) -> HttpResponseBase:
        reply.headers.setdefault("Cache-Control", "no-store")
        return reply
