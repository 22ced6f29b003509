"""Server-sent events that say only "revision N".

An ordinary view authorizes the request and leaves a subscription in the ASGI scope. This wrapper
streams after Django has finished, so an open stream holds no thread and no database connection.
"""

import asyncio
from collections.abc import Awaitable, Callable, Mapping
from contextlib import suppress
from typing import Any

from campaigns.live.watcher import Subscription, watcher

Receive = Callable[[], Awaitable[Mapping[str, Any]]]
Send = Callable[[Mapping[str, Any]], Awaitable[None]]
Application = Callable[[dict[str, Any], Receive, Send], Awaitable[None]]

ENVIRON_KEY = "asgi.scope"
"""Where a view finds the scope, in `request.META`."""
SCOPE_KEY = "uhweb.subscriptions"
HEARTBEAT_SECONDS = 15
LIFETIME_SECONDS = 600
"""The browser then reconnects, which checks its seat again."""

_HEADERS = [
    (b"content-type", b"text/event-stream"),
    (b"cache-control", b"no-store, no-transform"),
    (b"x-accel-buffering", b"no"),
]


def with_streams(django: Application, most: int | None = None) -> Application:
    """Beyond `most` open streams, a page gets its view's own reply, and polls."""
    streaming: set[Subscription] = set()

    async def application(scope: dict[str, Any], receive: Receive, send: Send) -> None:
        if scope["method"] != "GET":  # A HEAD would wait on a stream that can send it nothing.
            await django(scope, receive, send)
            return
        subscriptions: list[Subscription] = []

        async def send_unless_streaming(message: Mapping[str, Any]) -> None:
            if subscriptions and message["type"] == "http.response.start":
                if most is None or len(streaming) < most:
                    streaming.update(subscriptions)
                else:
                    subscriptions.clear()
            if not subscriptions:
                await send(message)

        try:
            await django(scope | {SCOPE_KEY: subscriptions}, receive, send_unless_streaming)
            if subscriptions and subscriptions[0] in streaming:
                await _stream(subscriptions[0], receive, send)
        finally:
            streaming.difference_update(subscriptions)

    return application


async def _stream(subscription: Subscription, receive: Receive, send: Send) -> None:
    loop = asyncio.get_running_loop()
    deadline = loop.time() + LIFETIME_SECONDS
    listener = asyncio.create_task(_end_on_disconnect(subscription, receive))
    watcher.subscribe(subscription)
    try:
        await send({"type": "http.response.start", "status": 200, "headers": _HEADERS})
        while not subscription.ended and loop.time() < deadline:
            subscription.news.clear()
            body = f"retry: 1000\ndata: {subscription.revision}\n\n".encode()
            await send({"type": "http.response.body", "body": body, "more_body": True})
            with suppress(TimeoutError):
                async with asyncio.timeout(HEARTBEAT_SECONDS):
                    await subscription.news.wait()
        await send({"type": "http.response.body"})
    finally:
        watcher.unsubscribe(subscription)
        listener.cancel()


async def _end_on_disconnect(subscription: Subscription, receive: Receive) -> None:
    while (await receive())["type"] != "http.disconnect":
        pass
    subscription.ended = True
    subscription.news.set()
