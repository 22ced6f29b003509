"""A cache for what users wrote, where one entry may be a thousand times the size of another."""

from collections.abc import Callable, Hashable
from functools import wraps
from threading import Lock
from typing import Generic, TypeVar, TypeVarTuple

from cachetools import LRUCache

T = TypeVar("T")
Args = TypeVarTuple("Args")

_OVERHEAD = 300
"""What an entry counts for by itself, so that tiny ones are not without number."""


class SizedCache(Generic[T]):
    """Forgets the least recently used once the sizes add up to `most`. Threads may share it."""

    def __init__(self, most: int) -> None:
        self._kept: LRUCache[Hashable, tuple[T, int]] = LRUCache(most, lambda kept: kept[1])
        self._lock = Lock()

    def get(self, key: Hashable) -> T | None:
        with self._lock:
            try:
                return self._kept[key][0]
            except KeyError:
                return None

    def keep(self, key: Hashable, value: T, size: int) -> T:
        if size + _OVERHEAD <= self._kept.maxsize:
            with self._lock:
                self._kept[key] = (value, size + _OVERHEAD)
        return value


def cached_by_size(
    most: int, size: Callable[..., int]
) -> Callable[[Callable[[*Args], T]], Callable[[*Args], T]]:
    """Like `lru_cache`, for a function whose result grows with the `size` of its arguments."""

    def decorate(function: Callable[[*Args], T]) -> Callable[[*Args], T]:
        cache: SizedCache[T] = SizedCache(most)

        def cached(*args: *Args) -> T:
            found = cache.get(args)
            return cache.keep(args, function(*args), size(*args)) if found is None else found

        return wraps(function)(cached)

    return decorate
