"""What happens in a scene. Props have no secret numbers: players see one whole, or not at all."""

from enum import StrEnum

from msgspec.structs import replace

from rules.combat.props import ChaseEnd
from rules.events import Event, Seen, Who
from rules.ranks import Rank
from rules.stats import Stat


def _seen(whos: tuple[Who, ...]) -> tuple[Who, ...]:
    return tuple(who.public() for who in whos if not who.hidden)


def _if_seen(who: Who | None) -> Who | None:
    return who.public() if who and not who.hidden else None


class Rescued(Event, frozen=True, tag="scene.rescued"):
    who: Who
    saved: tuple[Who, ...]
    success: bool = True
    power: str = ""
    stat: Stat | None = None
    roll: Seen | None = None
    master: str = ""
    """The id of whoever controlled or conjured the rescuer. Not for players."""

    def for_players(self) -> Event | None:
        who, saved = self.who, _seen(self.saved)
        if who.hidden or not saved:
            return None
        power = "" if who.veiled else self.power
        return Rescued(who.public(), saved, self.success, power, self.stat, who.roll(self.roll))


class Gesture(StrEnum):
    TAKES_HOSTAGE = "takes_hostage"
    HITS_HOSTAGE = "hits_hostage"
    GUARDS = "guards"
    STEPS_IN = "steps_in"
    THROWS = "throws"
    SWINGS = "swings"
    AIMS = "aims"
    """A vehicle, to ram with it."""
    TAKES_COVER = "takes_cover"
    HOLDS_UP = "holds_up"
    BOARDS = "boards"
    TAKES_THE_WHEEL = "takes_the_wheel"
    GETS_OUT = "gets_out"


class Gestured(Event, frozen=True, tag="scene.gestured"):
    """Something with no roll to it, done to people or to a prop."""

    who: Who
    gesture: Gesture
    others: tuple[Who, ...]

    def for_players(self) -> Event | None:
        others = _seen(self.others)
        if self.who.hidden or not others:
            return None
        return Gestured(self.who.public(), self.gesture, others)


class Effort(StrEnum):
    BREAK = "break"
    END_HAZARD = "end_hazard"
    TASK = "task"


class Attempted(Event, frozen=True, kw_only=True, tag="scene.attempted"):
    """A roll against a prop."""

    who: Who
    prop: Who
    effort: Effort
    success: bool
    means: str = ""
    """The weapon, power or tool."""
    stat: Stat | None = None
    roll: Seen | None = None
    """None where it was automatic or impossible."""
    task: str = ""
    successes: tuple[int, int] | None = None
    """Those so far, and those needed."""

    def for_players(self) -> Event | None:
        who = self.who
        if who.hidden or self.prop.hidden:
            return None
        means = "" if who.veiled else self.means
        return replace(self, who=who.public(), means=means, roll=who.roll(self.roll))


class Broke(Event, frozen=True, tag="scene.broke"):
    thing: Who
    by: Who | None = None
    """Who is to blame. Not for players."""
    area: str = ""
    """Where on the map."""

    def for_players(self) -> Event | None:
        return None if self.thing.hidden else Broke(self.thing, None, self.area)


class Smashed(Event, frozen=True, tag="scene.smashed"):
    """Someone who was slammed meets a thing."""

    who: Who
    thing: Who
    through: bool
    damage: int | None

    def for_players(self) -> Event | None:
        who = self.who
        if who.hidden or self.thing.hidden:
            return None
        return Smashed(who.public(), self.thing, self.through, who.number(self.damage))


class Maneuver(StrEnum):
    FASTER = "faster"
    SLOWER = "slower"
    STOP = "stop"
    TURN = "turn"
    STUNT = "stunt"
    SPEED = "speed"
    KEEP_CONTROL = "keep_control"
    REGAIN_CONTROL = "regain_control"
    KEEP_UP = "keep_up"
    """In a chase, after the quarry's swerve."""


class Steered(Event, frozen=True, tag="scene.steered"):
    driver: Who | None
    vehicle: Who | None
    """None for someone in a chase under their own power."""
    maneuver: Maneuver
    success: bool = True
    roll: Seen | None = None
    pace: int = 0

    def for_players(self) -> Event | None:
        driver = _if_seen(self.driver)
        if (self.vehicle and self.vehicle.hidden) or not (driver or self.vehicle):
            return None
        return replace(self, driver=driver, roll=driver and driver.roll(self.roll))


class Dented(Event, frozen=True, tag="scene.dented"):
    """A vehicle's Body roll, after a hit."""

    vehicle: Who
    roll: Seen
    lost: tuple[str, ...] = ()
    """The ratings that fell a rank."""
    passed_on: bool = False

    def for_players(self) -> Event | None:
        return None if self.vehicle.hidden else self


class Crashed(Event, frozen=True, tag="scene.crashed"):
    vehicle: Who
    obstacle: Who | None
    material: Rank | None
    through: bool
    roll: Seen | None = None
    into_someone: bool = False

    def for_players(self) -> Event | None:
        obstacle = self.obstacle
        if self.vehicle.hidden:
            return None
        if obstacle and (obstacle.veiled or obstacle.hidden):
            roll = self.vehicle.roll(self.roll, set_by=obstacle)
            return replace(self, obstacle=_if_seen(obstacle), material=None, roll=roll)
        return self


class Careered(Event, frozen=True, tag="scene.careered"):
    """A vehicle goes on with nobody in control of it."""

    vehicle: Who
    stories: int | None = None
    """Still to fall, for an aircraft."""

    def for_players(self) -> Event | None:
        return None if self.vehicle.hidden else self


class Chased(Event, frozen=True, tag="scene.chased"):
    chase: Who
    quarry: Who
    gap: int
    end: ChaseEnd | None = None
    pursuer: Who | None = None
    """The nearest."""

    def for_players(self) -> Event | None:
        if self.chase.hidden or self.quarry.hidden:
            return None
        return Chased(self.chase, self.quarry.public(), self.gap, self.end, _if_seen(self.pursuer))


class RanOut(Event, frozen=True, tag="scene.ran_out"):
    """A countdown reaches 0."""

    countdown: Who
    consequence: str = ""

    def for_players(self) -> Event | None:
        return None if self.countdown.hidden else self


class Staging(StrEnum):
    ADDED = "added"
    REVEALED = "revealed"
    CHANGED = "changed"
    REMOVED = "removed"
    ENDED = "ended"


class Staged(Event, frozen=True, tag="scene.staged"):
    """A prop comes, goes or is changed by the Judge."""

    prop: Who
    staging: Staging

    def for_players(self) -> Event | None:
        return None if self.prop.hidden else self
