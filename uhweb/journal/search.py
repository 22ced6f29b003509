"""Filtering and searching the journal.

Entries hold data, and people search for the sentences that they read. So a search first words the
entries that no search has met yet, apart for Judges and for players, and then looks in those.
"""

from dataclasses import dataclass
from uuid import UUID
from zlib import crc32

from django.db import DatabaseError
from django.db.models import Q, QuerySet, TextChoices
from django.http import Http404

from campaigns.errors import Busy
from campaigns.journal import reading
from campaigns.journal.lines import line_for
from campaigns.models import Audience, Entry, Role
from campaigns.seats import Seat
from characters.access import character_for, may_read_sheet
from rules.folding import folded
from uhweb.hosting.full_disk import is_for_want_of_room
from uhweb.journal.models import Wording

WORDED_AT_ONCE = 10_000
MOST_WORDS = 8
_FOLDING = 2
"""Raise it when `folded` changes, so that entries are worded again."""


class Show(TextChoices):
    ALL = "", "Everything"
    ROLLS = "rolls", "Rolls"
    FIGHTS = "fights", "In fights"
    BETWEEN = "between", "Outside fights"
    UNDONE = "undone", "Undone"
    SECRET = "secret", "Secrets"


@dataclass(frozen=True)
class Found:
    stories: list[reading.Story]
    more: UUID | None
    complete: bool
    """False while older entries are still to be worded. Asking again goes further back."""


def find(
    seat: Seat,
    *,
    q: str = "",
    show: str = "",
    by: str = "",
    about: UUID | None = None,
    before: UUID | None = None,
) -> Found:
    entries = _about(seat, about) if about else reading.entries_for(seat)
    if by:
        entries = entries.filter(actor_name=by)
    entries = {
        Show.FIGHTS: entries.exclude(topic=None),
        Show.BETWEEN: entries.filter(topic=None),
        Show.UNDONE: entries.exclude(undone_by=None),
        Show.SECRET: entries.exclude(audience=Audience.EVERYONE),
    }.get(Show(show), entries)
    complete, words = True, folded(q).split()[:MOST_WORDS]
    if words or show == Show.ROLLS:
        new, complete = _new_wordings(seat)
        unsaved = [] if _saved(new) else new
        matches = _wordings(seat).filter(shows_roll=True) if show == Show.ROLLS else _wordings(seat)
        for word in words:
            matches = matches.filter(text__contains=word)
        also = [
            each.sequence
            for each in unsaved
            if (each.shows_roll or show != Show.ROLLS) and all(word in each.text for word in words)
        ]
        entries = entries.filter(Q(sequence__in=matches.values("sequence")) | Q(sequence__in=also))
    return Found(*reading.page_of(seat, entries, before), complete)


def forget_wordings(entries: list[Entry]) -> None:
    """For entries that players are told differently. The next search words them again."""
    sequences = [entry.sequence for entry in entries]
    Wording.objects.filter(campaign=entries[0].campaign_id, sequence__in=sequences).delete()


def _about(seat: Seat, character_id: UUID) -> QuerySet[Entry]:
    if not may_read_sheet(seat, character_for(seat, character_id)):
        raise Http404
    return reading.entries_about(seat, character_id)


def _reader(seat: Seat) -> str:
    """Sentences are worded in the edition, house rules and all."""
    role, edition = Role.JUDGE if seat.is_judge else Role.PLAYER, seat.campaign.edition
    house_rules = f" {crc32(repr(edition.borrowed).encode()):x}" if edition.borrowed else ""
    return f"{role} {edition.key} {_FOLDING}{house_rules}"


def _wordings(seat: Seat) -> QuerySet[Wording]:
    return Wording.objects.filter(campaign=seat.campaign, reader=_reader(seat))


def _new_wordings(seat: Seat) -> tuple[list[Wording], bool]:
    """Newest first. Tells whether that was all of them."""
    missing = reading.entries_for(seat).exclude(sequence__in=_wordings(seat).values("sequence"))
    column = "events" if seat.is_judge else "public_events"
    rows = list(missing.values_list("sequence", column)[: WORDED_AT_ONCE + 1])
    edition, reader, wordings = seat.campaign.edition, _reader(seat), []
    for sequence, events in rows[:WORDED_AT_ONCE]:
        lines = [line_for(event, edition) for event in events]
        colors = [line.badge.color for line in lines if line.badge and line.badge.color]
        parts = [part for line in lines for part in (line.text, *line.details)]
        wordings.append(
            Wording(
                campaign_id=seat.campaign.pk,
                reader=reader,
                sequence=sequence,
                text=folded(" ".join([*parts, *colors])),
                shows_roll=bool(colors),
            )
        )
    return wordings, len(rows) <= WORDED_AT_ONCE


def _saved(wordings: list[Wording]) -> bool:
    """A search only reads, so neither a long job nor a full disk may stop it."""
    try:
        Wording.objects.bulk_create(wordings, ignore_conflicts=True)
    except Busy:
        return False
    except DatabaseError as error:
        if not is_for_want_of_room(error):
            raise
        return False
    return True
