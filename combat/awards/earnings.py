"""What each hero earned from a fight, and why. A forecast and the journal add up the same way."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

from django.db.models import QuerySet

from campaigns.journal.lines import load_event
from campaigns.journal.reading import entries_for
from campaigns.models import Change, Entry
from campaigns.seats import Seat
from characters.faces import Face, face_of
from characters.karma.events import Awarded
from characters.models import Character
from characters.popularity.services import PopularityMoved
from combat.awards.outcome import heroes_in
from combat.models import Encounter
from combat.table import Table
from rules.build import Identity
from rules.events import Event
from rules.wording import signed


@dataclass(frozen=True)
class Reason:
    reason: str
    karma: int = 0
    from_pool: int = 0
    popularity: int = 0
    identity: Identity | None = None

    @property
    def figure(self) -> str:
        if self.identity is None:
            pooled = f", and {signed(-self.from_pool)} from the pool" if self.from_pool else ""
            return f"{signed(self.karma)} Karma{pooled}"
        as_whom = " as a civilian" if self.identity is Identity.CIVILIAN else ""
        return f"{signed(self.popularity)} Popularity{as_whom}"


@dataclass(frozen=True)
class Earnings:
    hero: Character
    reasons: list[Reason] = field(default_factory=list)

    @property
    def face(self) -> Face:
        return face_of(self.hero, public=True)

    @property
    def karma(self) -> int:
        return sum(each.karma for each in self.reasons)

    @property
    def from_pool(self) -> int:
        return sum(each.from_pool for each in self.reasons)

    @property
    def popularity(self) -> int:
        return sum(each.popularity for each in self.reasons)

    @property
    def total(self) -> str:
        popularity = f", {signed(self.popularity)} Popularity" if self.popularity else ""
        return f"{signed(self.karma)} Karma{popularity}"


def _reasons_in(event: Event) -> Iterator[tuple[str, Reason]]:
    if isinstance(event, Awarded):
        for share in event.shares:
            if share.amount or share.from_pool:
                yield share.who.id, Reason(event.reason, share.amount, share.from_pool)
    elif isinstance(event, PopularityMoved):
        for swing in event.swings:
            yield swing.who.id, Reason(event.reason, 0, 0, swing.amount, swing.identity)


def added_up(table: Table, events: Iterable[Event]) -> list[Earnings]:
    earned = {str(hero.pk): Earnings(hero) for hero in heroes_in(table).values()}
    for event in events:
        for key, reason in _reasons_in(event):
            if key in earned:
                earned[key].reasons.append(reason)
    return list(earned.values())


def awarding(seat: Seat, encounter: Encounter) -> QuerySet[Entry]:
    """The entry that settled the fight, if one is in effect."""
    changes = Change.objects.filter(key=encounter.pk, field="awarded")
    return entries_for(seat).filter(pk__in=changes.values("entry"), reverses=None, undone_by=None)


def earnings_of(seat: Seat, table: Table) -> list[Earnings]:
    """As far as the seat was told, its own heroes first. Empty until the fight is settled."""
    if not table.encounter.awarded:
        return []
    told = "events" if seat.is_judge else "public_events"
    stored = awarding(seat, table.encounter).values_list(told, flat=True).first() or []
    earned = added_up(table, map(load_event, stored))
    seen = (each for each in earned if seat.is_judge or each.hero.owner_id or each.reasons)
    return sorted(seen, key=lambda each: not seat.is_user(each.hero.owner_id))
