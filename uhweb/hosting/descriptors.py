"""Every connection takes a file descriptor, and a view that finds none left can only fail.

So the last of them are kept for the views, and live streams get only half of the rest.
"""

import asyncio
import os
import socket
import sys
import time
from collections.abc import Callable
from contextlib import suppress
from typing import Any

if sys.platform != "win32":  # Windows has no such limit on sockets.
    import resource

WANTED = 10_240
"""The most that macOS grants."""
KEPT_FOR_VIEWS = 96
"""Two for each thread's SQLite, and some for templates, uploads and child processes."""
CROWDED_SECONDS = 10
_RETRY_SECONDS = 0.02

_crowded_until = 0.0


def raise_limit() -> None:
    """Systems start a program at 256 or 1,024, and leave it to ask for more."""
    if sys.platform != "win32":
        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        wanted = WANTED if hard == resource.RLIM_INFINITY else min(hard, WANTED)
        if soft != resource.RLIM_INFINITY and soft < wanted:
            with suppress(ValueError, OSError):
                resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, hard))


def most_streams() -> int:
    return _most_connections() // 2


def is_crowded() -> bool:
    """Someone has lately had to wait to connect, so no connection should be kept idle."""
    return time.monotonic() < _crowded_until


def _most_connections() -> int:
    limit = WANTED
    if sys.platform != "win32":
        soft, _ = resource.getrlimit(resource.RLIMIT_NOFILE)
        limit = WANTED if soft == resource.RLIM_INFINITY else soft
    return max(limit - KEPT_FOR_VIEWS, limit // 2)


def _has_room(listener: socket.socket) -> bool:
    """A new descriptor always gets the lowest free number."""
    try:
        lowest_free = os.dup(listener.fileno())
    except OSError:
        return False
    os.close(lowest_free)
    return lowest_free < _most_connections()


class SparingLoop(asyncio.SelectorEventLoop):
    """asyncio's own servers accept all who call. These let a caller wait until there is room."""

    async def create_server(  # type: ignore[override]
        self, protocol_factory: Callable[[], asyncio.Protocol], *, sock: socket.socket, **given: Any
    ) -> "_Door":
        sock.setblocking(False)
        sock.listen(given["backlog"])
        return _Door(sock, protocol_factory)


class _Door:
    """As much of `asyncio.Server` as uvicorn uses."""

    def __init__(self, listener: socket.socket, protocol: Callable[[], asyncio.Protocol]) -> None:
        self._listener, self._protocol = listener, protocol
        self._loop = asyncio.get_running_loop()
        self._entering: set[asyncio.Task[Any]] = set()
        self._reopening: asyncio.TimerHandle | None = None
        self._open()

    def close(self) -> None:
        self._loop.remove_reader(self._listener)
        if self._reopening:
            self._reopening.cancel()

    async def wait_closed(self) -> None:
        await asyncio.gather(*self._entering, return_exceptions=True)

    def _open(self) -> None:
        self._loop.add_reader(self._listener, self._admit)

    def _admit(self) -> None:
        global _crowded_until
        while _has_room(self._listener):
            try:
                line, _ = self._listener.accept()
            except BlockingIOError:
                return
            except OSError:  # The caller has gone, or the whole system is short.
                break
            entering = self._loop.create_task(self._enter(line))
            self._entering.add(entering)
            entering.add_done_callback(self._entering.discard)
        _crowded_until = time.monotonic() + CROWDED_SECONDS
        self._loop.remove_reader(self._listener)
        self._reopening = self._loop.call_later(_RETRY_SECONDS, self._open)

    async def _enter(self, line: socket.socket) -> None:
        try:
            await self._loop.connect_accepted_socket(self._protocol, line)
        except OSError:
            line.close()
