from uuid import UUID

from campaigns.journal.lines import Line, Name, describes
from campaigns.seats import Seat
from characters.editing.sections import tidy_text
from combat.changes import changing
from rules.editions import Edition
from rules.events import Event


class NotesWritten(Event, frozen=True, tag="encounter.notes_written"):
    encounter: str


@describes(NotesWritten)
def _notes_written(event: NotesWritten, edition: Edition) -> Line:
    return Line("The notes on {} are changed.", (Name(event.encounter),))


def write_notes(*, seat: Seat, encounter_id: UUID, notes: str) -> None:
    seat.require_judge()
    with changing(seat, encounter_id) as (draft, table):
        if (text := tidy_text(notes)) != table.encounter.notes:
            table.encounter.notes = text
            draft.report(NotesWritten(table.encounter.name))
            draft.entry.routine = True
