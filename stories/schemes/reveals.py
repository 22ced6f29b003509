"""What the Judge has prepared, and a scheme can bring to light."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial

from campaigns.seats import Seat
from combat.access import visible_encounters
from combat.encounters.services import change_encounter
from stories.handouts.services import give_handout
from stories.notes.models import NoteKind
from stories.notes.selectors import visible_notes
from stories.world.selectors import open_leads
from stories.world.services import share_entry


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
    for lead in open_leads(seat).filter(shared=False):
        share = partial(share_entry, seat=seat, entry_id=lead.pk, shared=True)
        yield Prepared(str(lead.pk), "Lead", lead.name, share)
    for note in visible_notes(seat).filter(shared=False).exclude(kind=NoteKind.NIGHT):
        give = partial(give_handout, seat=seat, note_id=note.pk)
        yield Prepared(str(note.pk), note.get_kind_display(), note.title, give)
