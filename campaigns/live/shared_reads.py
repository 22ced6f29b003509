"""After a change, every open page asks for the same rows at once. They are read once for all."""

from collections.abc import Callable
from threading import Condition
from typing import Any, TypeVar, cast

from cachetools import TTLCache, cached
from django.db import connection

from campaigns.models import Campaign
from campaigns.seats import Seat

T = TypeVar("T")

KEPT_SECONDS = 30
"""Brief, because restoring a backup lets a revision's number come round again."""


def shared_read_for(seat: Seat, name: str, read: Callable[[Seat], T]) -> T:
    """For rows that depend on the reader's role. Judges share one answer, and players another."""
    role = "judge" if seat.is_judge else "player"
    return shared_read(seat.campaign, f"{role}:{name}", lambda: read(seat))


def shared_read(campaign: Campaign, name: str, read: Callable[[], T]) -> T:
    """Other requests get the same object, so change nothing in it.

    `name` must tell apart all that `read` depends on, and what it reads must change only through
    the journal. The answer is as old as `campaign`: a caller who has written since would miss that.
    """
    if connection.in_atomic_block:  # What it sees may yet be rolled back.
        return read()
    return cast(T, _read_once((campaign.pk, campaign.revision, name), read))


@cached(TTLCache(maxsize=64, ttl=KEPT_SECONDS), key=lambda key, read: key, condition=Condition())
def _read_once(key: object, read: Callable[[], Any]) -> Any:
    return read()
