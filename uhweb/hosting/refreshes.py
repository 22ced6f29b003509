"""Live refreshes are drawn in turn, on one thread that stays warm.

A change makes every open page ask at once. Python runs one thread at a time, so drawing them side
by side would cost more in all, and make the first page wait as long as the last.
"""

import asyncio
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextvars import copy_context
from typing import TypeVar

from django.db import connection

from uhweb.hosting.threads import run_on

T = TypeVar("T")

LONGEST_WAIT_SECONDS = 0.4
"""Behind one slow page. A long line of quick ones would be no shorter on more threads."""
SPARE_THREADS = 3

_thread = ThreadPoolExecutor(max_workers=1, thread_name_prefix="refreshes")
_spare = ThreadPoolExecutor(SPARE_THREADS, thread_name_prefix="late refreshes")
_last_begun = 0.0


async def in_turn(draw: Callable[[], T]) -> T:
    """One that has waited too long behind a slow page is drawn on a spare thread instead."""
    turn = _thread.submit(copy_context().run, _then_tidy, draw)
    drawn = asyncio.wrap_future(turn)
    try:
        while not drawn.done():
            await asyncio.wait([drawn], timeout=LONGEST_WAIT_SECONDS)
            if time.monotonic() - _last_begun > LONGEST_WAIT_SECONDS:
                break
    finally:  # A reader who hangs up leaves the line too.
        still_waiting = turn.cancel()
    return await (run_on(_spare, draw) if still_waiting else drawn)


def _then_tidy(draw: Callable[[], T]) -> T:
    global _last_begun
    _last_begun = time.monotonic()
    try:
        return draw()
    finally:
        # SQLite is slow to open, and cheap to keep. PostgreSQL's connection goes back to its pool.
        if connection.vendor != "sqlite" or connection.errors_occurred:
            connection.close()


async def close_connection() -> None:
    await asyncio.wrap_future(_thread.submit(lambda: connection.close()))
