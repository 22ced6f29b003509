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
    ON_TABLE = "on_table"
    OFF_TABLE = "off_table"


class NoteChanged(Event, frozen=True, tag="note.changed"):
    title: str
    step: Step


class NoteGiven(Event, frozen=True, tag="note.given"):
    """To chosen players. All players read one journal, so none of them is told there."""

    title: str
    players: tuple[str, ...]


_STEPS = {
    Step.WRITTEN: "{} is added to the notes.",
    Step.EDITED: "{} is edited.",
    Step.SHARED: "The Judge shares {}.",
    Step.WITHHELD: "{} is now for Judges only.",
    Step.REMOVED: "{} is taken out of the notes.",
    Step.ON_TABLE: "{} goes on the table view.",
    Step.OFF_TABLE: "{} comes off the table view.",
}


@describes(NoteChanged)
def _note_changed(event: NoteChanged, edition: Edition) -> Line:
    return Line(_STEPS[event.step], (Name(f"“{event.title}”"),))


@describes(NoteGiven)
def _note_given(event: NoteGiven, edition: Edition) -> Line:
    return Line(
        "The Judge gives {} only to {}.", (Name(f"“{event.title}”"), ", ".join(event.players))
    )
