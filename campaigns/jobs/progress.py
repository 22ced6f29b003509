"""Work that may be long says how far it has come. Nothing here needs Django, or a listener."""

from collections.abc import Callable, Collection, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import TypeVar

T = TypeVar("T")

Listener = Callable[[str, int, int], None]

_listener: ContextVar[Listener | None] = ContextVar("progress_listener", default=None)


@contextmanager
def reporting_to(listener: Listener) -> Iterator[None]:
    token = _listener.set(listener)
    try:
        yield
    finally:
        _listener.reset(token)


def report(step: str, done: int = 0, total: int = 0) -> None:
    """With no total, the step's length is unknown. It is cheap enough to call for each row."""
    if listener := _listener.get():
        listener(step, done, total)


def counted(step: str, items: Collection[T]) -> Iterator[T]:
    for done, item in enumerate(items):
        report(step, done, len(items))
        yield item
