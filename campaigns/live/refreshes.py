"""A process draws one live refresh at a time.

A change makes every open page ask at once. Drawn side by side they fight over the interpreter's
lock, cost more in all, and every one of them finishes last.
"""

import asyncio
from typing import Any
from weakref import WeakKeyDictionary

from campaigns.live.streams import Application, Receive, Send

REFRESH_HEADER = b"x-live-refresh"
LONGEST_TURN_SECONDS = 0.1
"""A slow page, or one that waits on the database, holds up the next no longer than this."""


def with_refreshes_in_turn(inner: Application) -> Application:
    locks: WeakKeyDictionary[asyncio.AbstractEventLoop, asyncio.Lock] = WeakKeyDictionary()

    async def application(scope: dict[str, Any], receive: Receive, send: Send) -> None:
        if all(name != REFRESH_HEADER for name, _ in scope["headers"]):
            await inner(scope, receive, send)
            return
        loop = asyncio.get_running_loop()
        lock, held = locks.setdefault(loop, asyncio.Lock()), True

        def give_way() -> None:
            nonlocal held
            if held:
                held = False
                lock.release()

        await lock.acquire()
        timer = loop.call_later(LONGEST_TURN_SECONDS, give_way)
        try:
            await inner(scope, receive, send)
        finally:
            timer.cancel()
            give_way()

    return application
