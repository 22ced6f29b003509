from campaigns.journal.lines import Line, describes
from rules.editions import Edition
from rules.events import Event


class PaceSet(Event, frozen=True, tag="encounter.pace_set"):
    unasked: bool


@describes(PaceSet)
def _pace_set(event: PaceSet, edition: Edition) -> Line:
    return Line("The foes play themselves." if event.unasked else "The Judge plays the foes.")
