"""One thread a process tells every open stream when its campaign's revision changes."""

import asyncio
import logging
import threading
from dataclasses import dataclass, field
from functools import partial
from uuid import UUID

from django.db import Error, connection

from campaigns.live import notices
from campaigns.models import Campaign, Membership, Role

POLL_SECONDS = 0.25
"""How soon a write by another process is noticed. This process's own wake the thread at once."""

_Revisions = dict[tuple[UUID, bool, int | None], int]
"""As `Seat.revision`, by campaign, whether for a Judge, and member. None is anyone else."""

logger = logging.getLogger(__name__)


@dataclass(eq=False)
class Subscription:
    campaign_id: UUID
    is_judge: bool
    revision: int
    user_id: int | None = None
    """The stream ends when this member leaves or changes role. A guest has none."""
    ended: bool = False
    news: asyncio.Event = field(default_factory=asyncio.Event)


class Watcher:
    def __init__(self) -> None:
        self._loops: dict[Subscription, asyncio.AbstractEventLoop] = {}
        self._lock = threading.Lock()
        self._woken = threading.Event()
        self._thread: threading.Thread | None = None

    def subscribe(self, subscription: Subscription) -> None:
        with self._lock:
            self._loops[subscription] = asyncio.get_running_loop()
            if self._thread is None:
                self._thread = threading.Thread(target=self._run, name="watcher", daemon=True)
                self._thread.start()
        self.wake()

    def unsubscribe(self, subscription: Subscription) -> None:
        with self._lock:
            self._loops.pop(subscription, None)

    def wake(self) -> None:
        self._woken.set()

    def end_streams(self) -> None:
        """Lets a server stop promptly. The thread then ends and closes its connection."""
        with self._lock:
            for subscription, loop in self._loops.items():
                subscription.ended = True
                loop.call_soon_threadsafe(subscription.news.set)
            self._loops.clear()
        self.wake()

    def _run(self) -> None:
        if notices.supported():
            mine = threading.current_thread()
            listen = partial(notices.listen, self.wake, wanted=lambda: self._thread is mine)
            threading.Thread(target=listen, name="notices", daemon=True).start()
        while subscriptions := self._wait_for_work():
            try:
                self._poll(subscriptions)
            except Error:
                logger.warning("Live updates could not read the database. Trying again.")
                connection.close()
            if notices.supported():
                connection.close()  # Back to the pool.
        connection.close()

    def _wait_for_work(self) -> list[Subscription]:
        self._woken.wait(POLL_SECONDS)
        self._woken.clear()
        with self._lock:
            if not self._loops:
                self._thread = None
            return list(self._loops)

    def _poll(self, subscriptions: list[Subscription]) -> None:
        """One that opens meanwhile waits for the next poll, since it may be ahead of this one."""
        revisions = _revisions({s.campaign_id for s in subscriptions})
        latest = {s: _revision_for(s, revisions) for s in subscriptions}
        # Not only a higher one: a restored backup takes the revision backward.
        behind = [s for s, revision in latest.items() if revision != s.revision]
        unseated = _unseated(behind) if behind else set()
        with self._lock:
            for subscription in behind:
                if loop := self._loops.get(subscription):
                    subscription.ended |= subscription in unseated
                    subscription.revision = latest[subscription]
                    loop.call_soon_threadsafe(subscription.news.set)


def _revisions(campaign_ids: set[UUID]) -> _Revisions:
    rows = Campaign.objects.filter(pk__in=campaign_ids).values_list(
        "pk", "revision", "public_revision", "memberships__user", "memberships__private_revision"
    )
    revisions: _Revisions = {}
    for pk, judges, players, user, private in rows:
        revisions[pk, True, user] = revisions[pk, True, None] = judges
        revisions[pk, False, user] = players + (private or 0)
        revisions[pk, False, None] = players
    return revisions


def _revision_for(subscription: Subscription, revisions: _Revisions) -> int:
    role = (subscription.campaign_id, subscription.is_judge)
    return revisions.get((*role, subscription.user_id), revisions.get((*role, None), 0))


def _unseated(subscriptions: list[Subscription]) -> set[Subscription]:
    members = Membership.objects.filter(campaign__in={s.campaign_id for s in subscriptions})
    rows = members.values_list("campaign", "user", "role")
    seats = {(campaign, user, role == Role.JUDGE) for campaign, user, role in rows}
    return {
        s
        for s in subscriptions
        if s.user_id is not None and (s.campaign_id, s.user_id, s.is_judge) not in seats
    }


watcher = Watcher()
