from enum import StrEnum

from campaigns.journal.lines import Line, Name, describes
from rules.editions import Edition
from rules.events import Event


class Step(StrEnum):
    WRITTEN = "written"
    EDITED = "edited"
    SHARED = "shared"
    WITHHELD = "withheld"
    REMOVED = "removed"


class NoteChanged(Event, frozen=True, tag="note.changed"):
    title: str
    step: Step


_STEPS = {
    Step.WRITTEN: "{} is added to the notes.",
    Step.EDITED: "{} is edited.",
    Step.SHARED: "The Judge shares {}.",
    Step.WITHHELD: "{} is now for Judges only.",
    Step.REMOVED: "{} is taken out of the notes.",
}


@describes(NoteChanged)
def _note_changed(event: NoteChanged, edition: Edition) -> Line:
    return Line(_STEPS[event.step], (Name(f"“{event.title}”"),))
