"""Static files, compressed as they are sent, so that an install needs no `collectstatic`."""

from collections.abc import Callable
from functools import cached_property, lru_cache

from asgiref.sync import async_to_sync, sync_to_async
from django.conf import settings
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.middleware.gzip import GZipMiddleware
from rjsmin import jsmin
from servestatic.middleware import AsyncServeStaticFileResponse, ServeStaticMiddleware

_TEXT_TYPES = ("text/", "image/svg+xml")
_minified = lru_cache(maxsize=64)(jsmin)


class StaticFilesMiddleware:
    """ServeStatic is only asynchronous. Here it sees only the requests that are meant for it."""

    def __init__(self, get_response: Callable[[HttpRequest], HttpResponseBase]) -> None:
        self.get_response = get_response
        self.compress = GZipMiddleware(get_response).process_response

    @cached_property
    def files(self) -> ServeStaticMiddleware:
        """Listing every file is slow, so a handler that is never asked for one skips it."""
        return ServeStaticMiddleware(sync_to_async(self.get_response))

    def __call__(self, request: HttpRequest) -> HttpResponseBase:
        if not request.path.startswith(settings.STATIC_URL):
            return self.get_response(request)
        # Compressing makes a file's tag a weak one, which ServeStatic would not recognize.
        if tag := request.META.get("HTTP_IF_NONE_MATCH"):
            request.META["HTTP_IF_NONE_MATCH"] = tag.removeprefix("W/")
        reply = async_to_sync(self._whole_file)(request)
        is_text = reply.get("Content-Type", "").startswith(_TEXT_TYPES)
        if not (is_text and reply.status_code == 200):
            return reply
        if request.path.startswith(f"{settings.STATIC_URL}js/") and isinstance(reply, HttpResponse):
            reply.content = _minified(reply.content)
            reply["Content-Length"] = len(reply.content)
        return self.compress(request, reply)

    async def _whole_file(self, request: HttpRequest) -> HttpResponseBase:
        """Given a stream, Django would pack each chunk apart, and browsers read only the first."""
        reply = await self.files(request)
        if not isinstance(reply, AsyncServeStaticFileResponse):
            return reply
        content = b"".join([chunk async for chunk in reply])
        return HttpResponse(content, status=reply.status_code, headers=reply.headers)
