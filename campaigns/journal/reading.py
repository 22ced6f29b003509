"""The journal as one seat may read it."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import datetime
from functools import cached_property
from typing import Any
from uuid import UUID

from django.db.models import Q, QuerySet
from django.http import Http404

from campaigns.journal.briefs import Brief, brief_of
from campaigns.journal.lines import Line, line_for
from campaigns.models import Audience, Change, Entry
from campaigns.seats import Seat
from rules.editions import EDITIONS

PAGE_SIZE = 50
_UNDOS_OFFERED = 500


@dataclass(frozen=True)
class Story:
    """An entry as its reader gets it."""

    id: UUID
    actor: str
    time: datetime
    events: list[dict[str, Any]]
    edition_key: str
    undone: bool
    secret: bool
    can_undo: bool
    can_redo: bool

    @cached_property
    def lines(self) -> list[Line]:
        return [line_for(event, EDITIONS[self.edition_key]) for event in self.events]

    @cached_property
    def brief(self) -> Brief:
        return brief_of(self.lines)

    @property
    def headline(self) -> str:
        return self.lines[0].text

    @property
    def gist(self) -> str:
        return self.lines[0].gist


def entries_for(seat: Seat) -> QuerySet[Entry]:
    """Newest first."""
    entries = seat.campaign.entries.order_by("-sequence")
    return entries if seat.is_judge else entries.filter(audience=Audience.EVERYONE)


def entries_about(seat: Seat, *keys: UUID) -> QuerySet[Entry]:
    return entries_for(seat).filter(pk__in=Change.objects.filter(key__in=keys).values("entry"))


def entry_for(seat: Seat, entry_id: UUID) -> Entry:
    entry = entries_for(seat).filter(pk=entry_id).first()
    if entry is None:
        raise Http404
    return entry


def latest_in_effect(seat: Seat) -> Entry | None:
    """What Undo means for this seat: anyone's last change for a Judge, their own for a player."""
    entries = entries_for(seat).filter(undoable=True, undone_by=None)
    return (entries if seat.is_judge else entries.filter(actor=seat.user)).first()


def story_of(seat: Seat, entry: Entry) -> Story:
    events = entry.events if seat.is_judge else entry.public_events
    allowed = entry.undoable and (
        seat.is_judge or (seat.is_user(entry.actor_id) and not entry.rolled)
    )
    undone = entry.undone_by_id is not None
    return Story(
        id=entry.pk,
        actor=entry.actor_name,
        time=entry.created_at,
        events=events,
        edition_key=seat.campaign.edition_key,
        undone=undone,
        secret=entry.audience != Audience.EVERYONE,
        can_undo=allowed and not undone,
        can_redo=allowed and undone and seat.is_judge,
    )


def gist_of(seat: Seat, entry: Entry) -> str:
    """Names the action that a readable entry is part of. Its last entry tells how it came out."""
    return story_of(seat, entries_for(seat).filter(group=entry.group)[0]).gist


def stories(seat: Seat, entries: Iterable[Entry]) -> list[Story]:
    return [story_of(seat, entry) for entry in entries]


def undo_offer(seat: Seat) -> Story | None:
    entry = latest_in_effect(seat)
    story = story_of(seat, entry) if entry else None
    return story if story and story.can_undo else None


def redo_offer(seat: Seat) -> Story | None:
    """What was last undone, until this Judge does something new or a fight moves on."""
    if not seat.is_judge:
        return None
    entries = entries_for(seat)
    fresh = entries.filter(Q(actor=seat.user) | Q(topic__isnull=False), reverses=None)
    since = fresh.values_list("sequence", flat=True).first() or 0
    # Fetched apart, so that the search starts from these few and not from the whole journal.
    undos = entries.filter(sequence__gt=since, reverses__isnull=False).values_list("pk", flat=True)
    if not (latest := list(undos[:_UNDOS_OFFERED])):
        return None
    undone = Entry.objects.filter(undone_by__in=latest, undoable=True)
    entry = undone.order_by("-undone_by__sequence", "-sequence").first()
    return story_of(seat, entry) if entry else None


def offers_after(seat: Seat, entries: Sequence[Entry]) -> tuple[Story | None, Story | None]:
    """A Judge's undo and redo. After a move in a fight, the first of `entries` is the answer."""
    newest = entries[0] if entries and entries[0].sequence == seat.campaign.revision else None
    if newest and newest.topic and newest.undoable and not newest.reverses:
        return story_of(seat, newest), None
    return undo_offer(seat), redo_offer(seat)


def page_of(
    seat: Seat, entries: QuerySet[Entry], before: UUID | None
) -> tuple[list[Story], UUID | None]:
    """A page of stories, and the `before` that gives the next one."""
    if before is not None:
        entries = entries.filter(sequence__lt=entry_for(seat, before).sequence)
    found = list(entries[: PAGE_SIZE + 1])
    more = found[PAGE_SIZE - 1].pk if len(found) > PAGE_SIZE else None
    return stories(seat, found[:PAGE_SIZE]), more
