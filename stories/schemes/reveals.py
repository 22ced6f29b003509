"""What the Judge has prepared, and a scheme can bring to light."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial

from campaigns.seats import Seat
from combat.access import visible_encounters
from combat.encounters.services import change_encounter
from stories.notes.models import NoteKind
from stories.notes.selectors import visible_notes
from stories.notes.services import share_note


@dataclass(frozen=True)
class Prepared:
    id: str
    kind: str
    name: str
    reveal: Callable[[], object]


def prepared(seat: Seat) -> Iterator[Prepared]:
    """Only what players do not have yet. For a Judge's seat."""
    for fight in visible_encounters(seat).filter(draft=True).order_by("created_at"):
        reveal = partial(change_encounter, seat=seat, encounter_id=fight.pk, draft=False)
        yield Prepared(str(fight.pk), "Encounter", fight.name, reveal)
    for note in visible_notes(seat).filter(shared=False).exclude(kind=NoteKind.NIGHT):
        give = partial(share_note, seat=seat, note_id=note.pk, shared=True)
        yield Prepared(str(note.pk), note.get_kind_display(), note.title, give)
