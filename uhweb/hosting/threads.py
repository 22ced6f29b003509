"""A fixed number of threads run the views, so a crowd waits in line and uses up nothing.

Readers have threads of their own, which writers waiting for a lock cannot take.
"""

import asyncio
from collections.abc import Callable
from concurrent.futures import Executor, ThreadPoolExecutor
from contextvars import copy_context
from typing import TypeVar

from django.db import connection

T = TypeVar("T")

READERS = 8
WRITERS = 24

readers = ThreadPoolExecutor(READERS, thread_name_prefix="readers")
writers = ThreadPoolExecutor(WRITERS, thread_name_prefix="writers")


async def run_on(threads: Executor, work: Callable[[], T]) -> T:
    """Cancelling it takes the work out of line, unless that has begun."""
    return await asyncio.wrap_future(threads.submit(copy_context().run, _then_disconnect, work))


def _then_disconnect(work: Callable[[], T]) -> T:
    try:
        return work()
    finally:
        connection.close()
