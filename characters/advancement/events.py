from enum import StrEnum

from campaigns.journal.lines import Badge, Line, Name, describes
from rules.editions import Edition
from rules.events import Event, Who


class Step(StrEnum):
    ASKED = "asked"
    BOUGHT = "bought"
    REFUSED = "refused"
    WITHDRAWN = "withdrawn"


class Advanced(Event, frozen=True, tag="character.advanced"):
    who: Who
    step: Step
    what: str
    price: int

    def for_players(self) -> Event | None:
        if self.who.veiled:
            return None
        return Advanced(self.who.public(), self.step, self.what, self.price)


_STEPS = {
    Step.ASKED: "{0} asks to advance: {1}, for {2} Karma.",
    Step.BOUGHT: "{0} advances: {1}, for {2} Karma.",
    Step.REFUSED: "The Judge turns down {0}’s advancement: {1}.",
    Step.WITHDRAWN: "{0} no longer asks to advance: {1}.",
}


@describes(Advanced)
def _advanced(event: Advanced, edition: Edition) -> Line:
    badge = Badge("▲", "Advance") if event.step is Step.BOUGHT else None
    return Line(_STEPS[event.step], (Name(event.who.name), event.what, event.price), [], badge)
