"""Static files, compressed as they are sent, so that an install needs no `collectstatic`."""

from asgiref.sync import sync_to_async
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.middleware.gzip import GZipMiddleware
from servestatic.middleware import AsyncServeStaticFileResponse, ServeStaticMiddleware

_TEXT_TYPES = ("text/", "image/svg+xml")
_compress = sync_to_async(GZipMiddleware(lambda _: HttpResponse()).process_response)


class CompressedStaticFilesMiddleware(ServeStaticMiddleware):
    async def __call__(self, request: HttpRequest) -> HttpResponseBase:
        reply = await super().__call__(request)
        if not isinstance(reply, AsyncServeStaticFileResponse):
            return reply
        whole_file = request.method == "GET" and reply.status_code == 200
        if not (whole_file and reply.get("Content-Type", "").startswith(_TEXT_TYPES)):
            return reply
        # Given a stream, Django packs each chunk apart, and browsers read only the first.
        content = b"".join([chunk async for chunk in reply])
        return await _compress(request, HttpResponse(content, headers=reply.headers))
