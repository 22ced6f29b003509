"""Live refreshes are drawn in turn, on one thread that stays warm.

A change makes every open page ask at once. Drawn side by side they fight over the interpreter's
lock, cost more in all, and every one of them finishes last.
"""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextvars import copy_context
from typing import TypeVar

from asgiref.sync import sync_to_async
from django.db import connection

T = TypeVar("T")

LONGEST_WAIT_SECONDS = 0.4

_thread = ThreadPoolExecutor(max_workers=1, thread_name_prefix="refreshes")


async def in_turn(draw: Callable[[], T]) -> T:
    """One that has waited too long behind a slow page is drawn on its own thread instead."""
    turn = _thread.submit(copy_context().run, _then_tidy, draw)
    drawn = asyncio.wrap_future(turn)
    try:
        await asyncio.wait([drawn], timeout=LONGEST_WAIT_SECONDS)
    finally:  # A reader who hangs up leaves the line too.
        still_waiting = turn.cancel()
    return await (sync_to_async(draw)() if still_waiting else drawn)


def _then_tidy(draw: Callable[[], T]) -> T:
    try:
        return draw()
    finally:
        # SQLite is slow to open, and cheap to keep. PostgreSQL's connection goes back to its pool.
        if connection.vendor != "sqlite" or connection.errors_occurred:
            connection.close()


async def close_connection() -> None:
    await asyncio.wrap_future(_thread.submit(lambda: connection.close()))
