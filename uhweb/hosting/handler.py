from functools import partial

from asgiref.sync import sync_to_async
from django.core.handlers.asgi import ASGIHandler
from django.http import HttpRequest, HttpResponseBase

from campaigns.live.replies import REFRESH_HEADER
from uhweb.hosting.refreshes import in_turn


class OneThreadHandler(ASGIHandler):
    """Every view is synchronous, so the middleware runs on the view's thread too.

    Django's own handler crosses between that thread and the event loop for each step, and on a busy
    computer every crossing waits for a processor.
    """

    def load_middleware(self, is_async: bool = False) -> None:
        super().load_middleware(is_async=False)

    async def get_response_async(self, request: HttpRequest) -> HttpResponseBase:
        respond = partial(self.get_response, request)
        if request.method == "GET" and REFRESH_HEADER in request.headers:
            return await in_turn(respond)
        return await sync_to_async(respond)()
