"""Static files, compressed as they are sent, so that an install needs no `collectstatic`."""

from collections.abc import Callable
from functools import cached_property, lru_cache
from pathlib import Path

from django.apps import apps
from django.conf import settings
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.middleware.gzip import GZipMiddleware
from rjsmin import jsmin
from servestatic import ServeStatic

from uhweb.hosting.wsgi_calls import call

_YEAR = 365 * 24 * 60 * 60
_TEXT_TYPES = ("text/", "image/svg+xml")
_minified = lru_cache(maxsize=64)(jsmin)


class StaticFilesMiddleware:
    """ServeStatic's own middleware is only asynchronous, so this calls its WSGI application."""

    def __init__(self, get_response: Callable[[HttpRequest], HttpResponseBase]) -> None:
        self.get_response = get_response
        self.compress = GZipMiddleware(get_response).process_response

    @cached_property
    def files(self) -> ServeStatic:
        """Listing every file is slow, so a handler that is never asked for one skips it."""
        files = ServeStatic(
            None, autorefresh=settings.DEBUG, max_age=0 if settings.DEBUG else _YEAR
        )
        of_apps = [Path(app.path, "static") for app in apps.get_app_configs()]
        for folder in filter(Path.is_dir, [*of_apps, *settings.STATICFILES_DIRS]):
            files.add_files(folder, prefix=settings.STATIC_URL)
        return files

    def __call__(self, request: HttpRequest) -> HttpResponseBase:
        if not request.path.startswith(settings.STATIC_URL):
            return self.get_response(request)
        # Compressing makes a file's tag a weak one, which ServeStatic would not recognize.
        if tag := request.META.get("HTTP_IF_NONE_MATCH"):
            request.META["HTTP_IF_NONE_MATCH"] = tag.removeprefix("W/")
        file = call(self.files, request.META)
        # Given a stream, Django would pack each chunk apart, and browsers read only the first.
        reply = HttpResponse(file.read_whole(), status=file.status, headers=dict(file.headers))
        if reply.status_code == 404:
            return self.get_response(request)
        if not (reply.status_code == 200 and reply["Content-Type"].startswith(_TEXT_TYPES)):
            return reply
        if request.path.startswith(f"{settings.STATIC_URL}js/"):
            reply.content = _minified(reply.content)
            reply["Content-Length"] = len(reply.content)
        return self.compress(request, reply)
