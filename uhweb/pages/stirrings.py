"""What is going on in a campaign, read once a revision for every seat's dock."""

from copy import copy
from dataclasses import dataclass, field
from typing import Any
from uuid import UUID

from django.utils.functional import SimpleLazyObject

from campaigns.folding import NameOrder
from campaigns.journal import reading
from campaigns.live.shared_reads import shared_read, shared_read_for
from campaigns.models import Campaign, Change, Entry
from campaigns.seats import Seat, guest_at
from characters.calls.models import Summons
from characters.inquiries.selectors import inquiring_in
from characters.models import Character, Visibility
from combat.access import running_encounters
from combat.models import Encounter

_NEWS_DEPTH = 50
"""A hero's last result is looked for among this many entries, however long the journal is."""


@dataclass(frozen=True)
class Stirrings:
    played: list[Character]
    running: list[Encounter]
    summoned: set[UUID]
    """The characters who may have a call to answer."""
    inquiring: set[UUID] = field(default_factory=set)

    def heroes_of(self, seat: Seat) -> list[Character]:
        """Copies, since they are read in part and load the rest when it is asked for."""
        own = (copy(hero) for hero in self.played if seat.is_user(hero.owner_id))
        return [hero for hero in own if seat.is_judge or hero.visibility != Visibility.HIDDEN]

    def latest_entries(self, seat: Seat) -> dict[UUID, Entry]:
        """By character, of those that the seat may read."""
        ids = {hero.pk for hero in self.played}
        return shared_read_for(seat, "latest", lambda seat: _latest(seat, ids))


def stirrings_in(campaign: Campaign) -> Stirrings:
    return shared_read(campaign, "stirrings", lambda: _read(campaign))


def _read(campaign: Campaign) -> Stirrings:
    owned = Character.objects.filter(
        campaign=campaign, present=True, archived=False, owner__isnull=False
    )
    in_order = owned.order_by("kind", NameOrder("name"), "created_at")
    played = list(in_order.only("name", "owner", "visibility", "open_roll"))
    awaited = Summons.objects.filter(call__campaign=campaign, roll=None, call__closed=False)
    # A tracker in play has no need of these.
    running: Any = SimpleLazyObject(lambda: list(running_encounters(guest_at(campaign))))
    summoned = set(awaited.values_list("character", flat=True))
    return Stirrings(played, running, summoned, inquiring_in(campaign))


def _latest(seat: Seat, character_ids: set[UUID]) -> dict[UUID, Entry]:
    recent = reading.entries_for(seat).filter(routine=False, undone_by=None)[:_NEWS_DEPTH]
    # Fetched apart: as a subquery, PostgreSQL without statistics runs it again for every change.
    ages = {entry: age for age, entry in enumerate(recent.values_list("pk", flat=True))}
    rows = Change.objects.filter(entry__in=ages, kind="character").values_list("key", "entry")
    oldest_first = sorted(rows, key=lambda row: -ages[row[1]])
    latest = {key: entry for key, entry in oldest_first if key in character_ids}
    entries = Entry.objects.in_bulk(latest.values())
    return {key: entries[entry] for key, entry in latest.items()}
