from enum import StrEnum

from campaigns.journal.lines import Badge, Line, Name, describes
from rules.editions import Edition
from rules.events import Event, Who


class SchemeStep(StrEnum):
    BEGUN = "begun"
    CHANGED = "changed"
    SET_BACK = "set_back"
    FOILED = "foiled"
    CALLED_OFF = "called_off"
    RAN_OUT = "ran_out"
    CLEARED = "cleared"


class SchemeMoved(Event, frozen=True, tag="scheme.moved"):
    scheme: Who
    step: SchemeStep
    words: str = ""
    """The time left, the successes so far, or the consequence."""

    def for_players(self) -> Event | None:
        return None if self.scheme.hidden else self


_SENTENCES = {
    SchemeStep.BEGUN: "The clock is ticking on {}: {} to go.",
    SchemeStep.CHANGED: "{} is changed, with {} to go.",
    SchemeStep.SET_BACK: "Headway against {}: {} successes.",
    SchemeStep.FOILED: "{} is foiled, with {} to spare.",
    SchemeStep.CALLED_OFF: "{} comes to nothing.{}",
    SchemeStep.RAN_OUT: "Time runs out on {}. {}",
    SchemeStep.CLEARED: "{} is put away.{}",
}


@describes(SchemeMoved)
def _moved(event: SchemeMoved, edition: Edition) -> Line:
    pattern = _SENTENCES[event.step]
    badge = Badge("0", "Time") if event.step is SchemeStep.RAN_OUT else None
    if not event.words:
        pattern = pattern.removesuffix("{}").rstrip()
    return Line(pattern, (Name(event.scheme.name), event.words), badge=badge)
