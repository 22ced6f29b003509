from enum import StrEnum

from msgspec.structs import replace

from rules.editions import Edition
from rules.events import Event, Seen, Who
from rules.mechanics import WayOut
from rules.ranks import Rank


class Pool(StrEnum):
    HEALTH = "health"
    MENTAL = "mental"


def pool_in(edition: Edition, pool: Pool) -> Pool:
    return pool if edition.mental_health else Pool.HEALTH


class HealthChanged(Event, frozen=True, tag="harm.health_changed"):
    who: Who
    healed: bool
    amount: int | None
    pool: Pool = Pool.HEALTH

    def for_players(self) -> Event | None:
        if self.who.hidden:
            return None
        return HealthChanged(
            self.who.public(), self.healed, self.who.number(self.amount), self.pool
        )


class Check(StrEnum):
    SLAM = "slam"
    STUN = "stun"
    KILL = "kill"
    ZERO_HEALTH = "zero_health"
    SECOND_CHANCE = "second_chance"
    WAKING = "waking"


class Outcome(StrEnum):
    UNAFFECTED = "unaffected"
    STAGGERED = "staggered"
    SLAMMED = "slammed"
    GRAND_SLAMMED = "grand_slammed"
    STUNNED = "stunned"
    KNOCKED_OUT = "knocked_out"
    WRECKED = "wrecked"
    DYING = "dying"


class Checked(Event, frozen=True, tag="harm.checked"):
    """An Endurance roll against a slam, a stun or death, or to wake."""

    who: Who
    check: Check
    roll: Seen | None
    outcome: Outcome
    amount: int | None = None
    """Areas thrown, or turns stunned or out."""
    set_by: Who | None = None

    def for_players(self) -> Event | None:
        if self.who.hidden:
            return None
        roll = self.who.roll(self.roll, set_by=self.set_by)
        return Checked(self.who.public(), self.check, roll, self.outcome, self.amount)


class Turnabout(StrEnum):
    OUT_OF_THE_FIGHT = "out_of_the_fight"
    KNOCKED_OUT = "knocked_out"
    MIND_SHUT_DOWN = "mind_shut_down"
    STUNNED = "stunned"
    RECOVERED = "recovered"
    WOKE = "woke"
    DYING = "dying"
    HELD_ON = "held_on"
    STABILIZED = "stabilized"
    DEATH_DUE = "death_due"
    DIED = "died"
    SPARED = "spared"
    ENDURANCE_LOST = "endurance_lost"
    ENDURANCE_REGAINED = "endurance_regained"
    MARKED = "marked"
    UNMARKED = "unmarked"
    CHEATED_DEATH = "cheated_death"
    DAILY_RECOVERY = "daily_recovery"


class StateChanged(Event, frozen=True, tag="harm.state_changed"):
    who: Who
    change: Turnabout
    amount: int | None = None
    """Turns, or for the stabilized, hours."""
    name: str = ""

    def for_players(self) -> Event | None:
        if self.who.hidden:
            return None
        return StateChanged(self.who.public(), self.change, self.amount, self.name)


class Slipped(Event, frozen=True, tag="harm.slipped"):
    """Someone dying lost a rank of Endurance."""

    who: Who
    to: Rank | None

    def for_players(self) -> Event | None:
        if self.who.hidden:
            return None
        return Slipped(self.who.public(), None if self.who.veiled else self.to)


class Mended(Event, frozen=True, tag="harm.mended"):
    """What a stretch of game time gave back."""

    who: Who
    health: int = 0
    negative: int = 0
    mental: int = 0
    ranks: int = 0
    reached: int = 0
    most: int = 0
    came_to: bool = False
    """A mind that had shut down works again."""

    def for_players(self) -> Event | None:
        return None if self.who.veiled else replace(self, who=self.who.public())


class Marked(Event, frozen=True, tag="harm.marked"):
    """A power put someone in a state."""

    who: Who
    name: str
    source: Who | None = None
    seconds: int | None = None
    kept_up: bool = False
    way_out: WayOut = WayOut.NONE

    def for_players(self) -> Event | None:
        if self.who.hidden:
            return None
        source = self.source.public() if self.source and not self.source.hidden else None
        kept_up = self.kept_up and source is not None
        return Marked(self.who.public(), self.name, source, self.seconds, kept_up, self.way_out)


class Toggled(Event, frozen=True, tag="harm.toggled"):
    who: Who
    state: str
    on: bool
    power: str = ""
    shows: bool = True
    """Onlookers can tell. A weakness does not show."""

    def for_players(self) -> Event | None:
        who = self.who
        if who.hidden or (who.veiled and not self.shows):
            return None
        return Toggled(who.public(), self.state, self.on, "" if who.veiled else self.power)


class Fizzled(Event, frozen=True, tag="harm.fizzled"):
    """An unreliable power failed."""

    who: Who
    power: str

    def for_players(self) -> Event | None:
        if self.who.hidden:
            return None
        return Fizzled(self.who.public(), "" if self.who.veiled else self.power)
