from enum import StrEnum

from campaigns.journal.lines import Line, Name, describes
from rules.editions import Edition
from rules.events import Event, Who
from rules.feats import Need
from rules.stunts import ATTEMPT_KARMA, ATTEMPTS_TO_MASTER


class Step(StrEnum):
    PROPOSED = "proposed"
    ALLOWED = "allowed"
    REFUSED = "refused"
    DROPPED = "dropped"
    TRIED = "tried"
    MASTERED = "mastered"


class StuntChanged(Event, frozen=True, tag="stunt.changed"):
    who: Who
    step: Step
    stunt: str
    power: str
    attempt: int = 0
    need: Need | None = None

    def for_players(self) -> Event | None:
        if self.who.veiled:
            return None
        return StuntChanged(
            self.who.public(), self.step, self.stunt, self.power, self.attempt, self.need
        )


_STEPS = {
    Step.PROPOSED: "{0} proposes a stunt with {2}: {1}.",
    Step.ALLOWED: "{0} may try a stunt with {2}: {1}.",
    Step.REFUSED: "The Judge turns down {0}’s stunt, {1}.",
    Step.DROPPED: "{0} gives up on a stunt, {1}.",
    Step.TRIED: f"Try {{3}} of {ATTEMPTS_TO_MASTER} needs {{4}}, and costs {ATTEMPT_KARMA} Karma.",
    Step.MASTERED: "{0} has mastered {1}!",
}


@describes(StuntChanged)
def _changed(event: StuntChanged, edition: Edition) -> Line:
    words = (Name(event.who.name), event.stunt, event.power, event.attempt, event.need)
    return Line(_STEPS[event.step], words)
