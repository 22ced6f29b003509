"""A server waits for open requests before it stops, and a live stream is one that never ends."""

import asyncio
import signal
import threading
from types import FrameType
from typing import Any

from campaigns.live.streams import Application, Receive, Send
from campaigns.live.watcher import watcher
from uhweb.hosting import refreshes


def with_prompt_shutdown(inner: Application) -> Application:
    """The lifespan's own shutdown message comes after that wait, so this hooks the signals."""

    async def application(scope: dict[str, Any], receive: Receive, send: Send) -> None:
        if scope["type"] != "lifespan":
            await inner(scope, receive, send)
            return
        await receive()
        if threading.current_thread() is threading.main_thread():
            _end_streams_on(signal.SIGINT)
            _end_streams_on(signal.SIGTERM)
        await send({"type": "lifespan.startup.complete"})
        await receive()
        await refreshes.close_connection()
        await send({"type": "lifespan.shutdown.complete"})

    return application


def _end_streams_on(stop: signal.Signals) -> None:
    loop = asyncio.get_running_loop()
    stop_server = signal.getsignal(stop)
    if not callable(stop_server):
        return

    def handle(number: int, frame: FrameType | None) -> None:
        # Not called directly: the interrupted code may hold the watcher's lock.
        loop.call_soon_threadsafe(watcher.end_streams)
        stop_server(number, frame)

    signal.signal(stop, handle)
