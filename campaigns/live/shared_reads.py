"""After a change, every open page asks for the same rows at once. They are read once for all."""

from collections.abc import Callable
from threading import Lock
from typing import TypeVar

from django.core.cache import caches
from django.db import connection

from campaigns.models import Campaign

T = TypeVar("T")

_LOCKS = [Lock() for _ in range(64)]


def shared_read(campaign: Campaign, name: str, read: Callable[[], T]) -> T:
    """Each caller gets a copy of its own. `name` must tell apart all that `read` depends on.

    Only for rows that change through the journal, and only for drawing a live page. The answer is
    as old as `campaign`, so a caller who has written since reading that would miss the write.
    """
    if connection.in_atomic_block:  # What it sees may yet be rolled back.
        return read()
    key = f"{campaign.pk}:{campaign.revision}:{name}"
    with _LOCKS[hash(key) % len(_LOCKS)]:
        found: T | None = caches["reads"].get(key)
        if found is None:
            found = read()
            caches["reads"].set(key, found)
    return found
