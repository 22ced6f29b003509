"""Events about awards and pools, with their sentences."""

from enum import StrEnum

import msgspec

from campaigns.journal.lines import Badge, Line, Name, describes
from rules.editions import Edition
from rules.events import Event, Who
from rules.wording import signed


class Share(msgspec.Struct, frozen=True):
    who: Who
    amount: int
    from_pool: int = 0
    """The part of a loss that fell on the team's pool."""


class Awarded(Event, frozen=True, tag="karma.awarded"):
    reason: str
    shares: tuple[Share, ...]

    def for_players(self) -> Event | None:
        seen = tuple(share for share in self.shares if not share.who.veiled)
        return Awarded(self.reason, seen) if seen else None


class Step(StrEnum):
    FOUNDED = "founded"
    JOINED = "joined"
    LEFT = "left"
    GAVE = "gave"
    ASKED = "asked"
    APPROVED = "approved"
    REFUSED = "refused"
    OPENED = "opened"
    GUARDED = "guarded"
    LED = "led"
    UNLED = "unled"
    SAVED = "saved"
    TURNED_VILLAIN = "turned_villain"
    TURNED_HERO = "turned_hero"


class KarmaKept(Event, frozen=True, tag="karma.kept"):
    who: Who
    step: Step
    pool: str = ""
    amount: int = 0

    def for_players(self) -> Event | None:
        if self.who.veiled:
            return None
        return KarmaKept(self.who.public(), self.step, self.pool, self.amount)


_STEPS = {
    Step.FOUNDED: "{0} founds a Karma pool, {1}.",
    Step.JOINED: "{0} joins {1}.",
    Step.LEFT: "{0} leaves {1} with a share of {2} Karma.",
    Step.GAVE: "{0} gives {2} Karma to {1}.",
    Step.ASKED: "{0} asks to draw {2} Karma from {1}.",
    Step.APPROVED: "{0} may draw {2} Karma from {1} for rolls.",
    Step.REFUSED: "{0} may not draw {2} Karma from {1}.",
    Step.OPENED: "{0} changes the rule of {1}: members draw freely.",
    Step.GUARDED: "{0} changes the rule of {1}: the Judge approves each draw.",
    Step.LED: "Leadership adds {2} Karma to {1}.",
    Step.UNLED: "With no leader, {1} loses {2} Karma.",
    Step.SAVED: "{0} sets {2} Karma aside for advancement.",
    Step.TURNED_VILLAIN: "{0} now earns Karma as a villain.",
    Step.TURNED_HERO: "{0} now earns Karma as a hero.",
}


@describes(KarmaKept)
def _kept(event: KarmaKept, edition: Edition) -> Line:
    return Line(_STEPS[event.step], (Name(event.who.name), event.pool, event.amount))


@describes(Awarded)
def _awarded(event: Awarded, edition: Edition) -> Line:
    words: list[object] = [event.reason]
    for share in event.shares:
        pooled = f" (and {signed(-share.from_pool)} from the pool)" if share.from_pool else ""
        words += [Name(share.who.name), f"{signed(share.amount)}{pooled}"]
    pattern = "{}: " + ", ".join("{} {}" for _ in event.shares) + "."
    first = event.shares[0].amount
    alike = abs(first) < 1000 and all(share.amount == first for share in event.shares)
    return Line(pattern, tuple(words), [], Badge(signed(first) if alike else "★", "Karma"))
