from enum import StrEnum

from campaigns.journal.lines import Line, Name, describes
from rules.editions import Edition
from rules.events import Event


class Work(StrEnum):
    BEGUN = "begun"
    IMPORTED = "imported"
    EDITED = "edited"
    REMOVED = "removed"
    ADDED = "added"
    MOVED = "moved"
    PREPARED = "prepared"
    WAITING = "waiting"
    PLAYED = "played"
    SKIPPED = "skipped"


class AdventureChanged(Event, frozen=True, tag="adventure.changed"):
    """To an adventure or a scene. For the Judge alone."""

    name: str
    work: Work


_SENTENCES = {
    Work.BEGUN: "The adventure {} is begun.",
    Work.IMPORTED: "The adventure {} is brought in from a file.",
    Work.EDITED: "{} is edited.",
    Work.REMOVED: "{} is removed.",
    Work.ADDED: "The scene {} is added.",
    Work.MOVED: "The scene {} is moved.",
    Work.PREPARED: "The cues of {} are changed.",
    Work.WAITING: "The scene {} is still to play.",
    Work.PLAYED: "The scene {} is over.",
    Work.SKIPPED: "The scene {} is skipped.",
}


@describes(AdventureChanged)
def _changed(event: AdventureChanged, edition: Edition) -> Line:
    return Line(_SENTENCES[event.work], (Name(f"“{event.name}”"),))
