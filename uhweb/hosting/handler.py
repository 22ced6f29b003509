"""Django's WSGI application, served over ASGI.

Every view is synchronous. Django's ASGI handler would start a thread for each request, however many
came, and cross between it and the event loop at every middleware.

No ready-made bridge will do. asgiref's runs every request on one thread, a2wsgi's holds a thread
through a slow upload or download, and both give a chunked body no length.
"""

import asyncio
import json
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from tempfile import SpooledTemporaryFile
from typing import IO, Any

from django.conf import settings
from django.core.wsgi import get_wsgi_application
from django.http import HttpResponse

from campaigns.live.replies import REFRESH_HEADER
from campaigns.live.streams import Receive, Send
from campaigns.web.actions import WHOLE_FORM
from uhweb.hosting import descriptors, threads
from uhweb.hosting.refreshes import in_turn
from uhweb.hosting.wsgi_calls import Reply, call, environ_of

_REFRESH = REFRESH_HEADER.lower().encode()


class _UnreadError(Exception):
    def __init__(self, status: int, reason: str) -> None:
        self.status, self.reason = status, reason


class OneThreadHandler:
    """A request takes a thread only once all of it has arrived, so a slow upload holds none."""

    def __init__(self, largest_body: float = float("inf")) -> None:
        self._django = get_wsgi_application()
        self._largest_body = largest_body

    async def __call__(self, scope: dict[str, Any], receive: Receive, send: Send) -> None:
        with SpooledTemporaryFile(settings.FILE_UPLOAD_MAX_MEMORY_SIZE) as body:
            try:
                length = await self._read(scope, receive, body)
            except _UnreadError as error:
                await _send(_refusal(scope, error), send)
                return
            hung_up = asyncio.ensure_future(receive())
            try:
                if reply := await self._reply(scope, environ_of(scope, body, length), hung_up):
                    await _send(reply, send, hung_up)
            finally:
                hung_up.cancel()

    async def _read(self, scope: dict[str, Any], receive: Receive, body: IO[bytes]) -> int:
        declared = int(dict(scope["headers"]).get(b"content-length", 0))
        length, more = 0, True
        while more and max(declared, length) <= self._largest_body:
            message = await receive()
            if message["type"] == "http.disconnect":
                raise _UnreadError(400, "The request was cut off.")
            try:
                length += body.write(message.get("body", b""))
                body.flush()
            except OSError as error:
                reason = f"The server could not keep the upload: {error.strerror}."
                raise _UnreadError(507, reason) from error
            more = message.get("more_body", False)
        if max(declared, length) > self._largest_body:
            raise _UnreadError(413, "The request is too large.")
        body.seek(0)
        return length

    async def _reply(
        self, scope: dict[str, Any], environ: dict[str, Any], hung_up: asyncio.Future[Any]
    ) -> Reply | None:
        """A reader who hangs up gets none. A change is made even so, as its sender meant."""
        respond = partial(self._respond, environ)
        if scope["method"] not in ("GET", "HEAD"):
            return await threads.run_on(threads.writers, respond)
        is_refresh = _REFRESH in dict(scope["headers"])
        reading = asyncio.create_task(
            in_turn(respond) if is_refresh else threads.run_on(threads.readers, respond)
        )
        try:
            await asyncio.wait([reading, hung_up], return_when=asyncio.FIRST_COMPLETED)
            return reading.result() if reading.done() else None
        finally:
            reading.cancel()

    def _respond(self, environ: dict[str, Any]) -> Reply:
        reply = call(self._django, environ)
        if isinstance(reply.body, HttpResponse):
            reply.body = [reply.read_whole()]
        return reply


def _refusal(scope: dict[str, Any], error: _UnreadError) -> Reply:
    kind, text = "text/plain; charset=utf-8", error.reason
    if b"hx-request" in dict(scope["headers"]):
        kind, text = "application/json", json.dumps({"errors": {WHOLE_FORM: [text]}})
    elif scope["path"].startswith("/api/"):
        kind, text = "application/json", json.dumps({"detail": text})
    return Reply(error.status, [("Content-Type", kind)], [text.encode()])


async def _send(reply: Reply, send: Send, hung_up: asyncio.Future[Any] | None = None) -> None:
    # Django puts a space before each cookie, which h11 refuses.
    headers = [(name.encode(), value.strip().encode("latin-1")) for name, value in reply.headers]
    if descriptors.is_crowded():
        headers.append((b"connection", b"close"))
    await send({"type": "http.response.start", "status": reply.status, "headers": headers})
    if isinstance(reply.body, list):
        await send({"type": "http.response.body", "body": b"".join(reply.body)})
        return
    # On a thread of its own, so that a slow download holds none of the readers'.
    thread, pieces = ThreadPoolExecutor(1, thread_name_prefix="download"), iter(reply.body)
    next_piece = partial(asyncio.get_running_loop().run_in_executor, thread, next, pieces, None)
    try:
        while not (hung_up and hung_up.done()) and (piece := await next_piece()) is not None:
            await send({"type": "http.response.body", "body": piece, "more_body": True})
    finally:
        await threads.run_on(thread, reply.close)
        thread.shutdown(wait=False)
    await send({"type": "http.response.body"})
