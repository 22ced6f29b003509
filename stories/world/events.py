from enum import StrEnum

from campaigns.journal.lines import Line, Name, describes
from rules.editions import Edition
from rules.events import Event


class WorldStep(StrEnum):
    ADDED = "added"
    EDITED = "edited"
    SHARED = "shared"
    WITHHELD = "withheld"
    CLOSED = "closed"
    REOPENED = "reopened"
    REMOVED = "removed"
    NOTED = "noted"
    NOTE_EDITED = "note_edited"
    NOTE_REMOVED = "note_removed"


class WorldChanged(Event, frozen=True, tag="world.changed"):
    kind: str
    name: str
    step: WorldStep


_STEPS = {
    WorldStep.ADDED: "The Judge prepares the {} {}.",
    WorldStep.EDITED: "The {} {} is edited.",
    WorldStep.SHARED: "The heroes learn of the {} {}.",
    WorldStep.WITHHELD: "The {} {} is now for Judges only.",
    WorldStep.CLOSED: "The {} {} is closed.",
    WorldStep.REOPENED: "The {} {} is open again.",
    WorldStep.REMOVED: "The {} {} is removed.",
    WorldStep.NOTED: "A note is added to the {} {}.",
    WorldStep.NOTE_EDITED: "A note on the {} {} is edited.",
    WorldStep.NOTE_REMOVED: "A note is taken off the {} {}.",
}


@describes(WorldChanged)
def _changed(event: WorldChanged, edition: Edition) -> Line:
    return Line(_STEPS[event.step], (event.kind, Name(f"“{event.name}”")))
