"""Events about a character, with their sentences."""

from enum import StrEnum

from campaigns.journal.lines import Badge, Line, Name, describes
from rules.editions import Edition
from rules.events import Event, Who
from rules.wording import signed


class Milestone(StrEnum):
    CREATED = "created"
    ARCHIVED = "archived"
    RESTORED = "restored"
    OFFERED = "offered"
    WITHDRAWN = "withdrawn"
    HIDDEN = "hidden"
    KNOWN = "known"
    SHOWN = "shown"


class RosterChanged(Event, frozen=True, tag="character.roster_changed"):
    who: Who
    milestone: Milestone

    def for_players(self) -> Event | None:
        return None if self.who.hidden else RosterChanged(self.who.public(), self.milestone)


class KarmaAdjusted(Event, frozen=True, tag="character.karma_adjusted"):
    who: Who
    amount: int
    reason: str = ""

    def for_players(self) -> Event | None:
        if self.who.veiled:
            return None
        return KarmaAdjusted(self.who.public(), self.amount, self.reason)


_MILESTONES = {
    Milestone.CREATED: "{} joins the roster.",
    Milestone.ARCHIVED: "{} is archived.",
    Milestone.RESTORED: "{} is back on the roster.",
    Milestone.OFFERED: "{} is ready for a player to claim.",
    Milestone.WITHDRAWN: "{} is no longer on offer.",
    Milestone.HIDDEN: "{} is hidden from the players.",
    Milestone.KNOWN: "The heroes now know of {}.",
    Milestone.SHOWN: "The heroes now know all about {}.",
}


@describes(RosterChanged)
def _roster_changed(event: RosterChanged, edition: Edition) -> Line:
    return Line(_MILESTONES[event.milestone], (Name(event.who.name),))


@describes(KarmaAdjusted)
def _karma_adjusted(event: KarmaAdjusted, edition: Edition) -> Line:
    return Line(
        "{} gains {} Karma." if event.amount > 0 else "{} loses {} Karma.",
        (Name(event.who.name), abs(event.amount)),
        [event.reason] if event.reason else [],
        Badge(signed(event.amount) if abs(event.amount) < 1000 else "★", "Karma"),
    )
