"""What a scene holds besides people: things, vehicles, hazards, countdowns and chases.

Each is stored in a row of its own, so that undo can tell them apart. A hidden one takes no part,
so no result has to conceal it.
"""

from enum import StrEnum
from typing import Annotated

import msgspec

from rules.events import Who
from rules.ranks import MAX_SCORE, Rank
from rules.stats import Stat

MAX_PROPS = 100
"""In one fight."""
MAX_TURNS = 1000
MAX_SUCCESSES = 20
MAX_GAP = 1000
MAX_POUNDS = 10**10
BIG_POUNDS = 4000
"""From a car up, a thing covers an area when it is thrown or swung."""

Count = Annotated[int, msgspec.Meta(ge=0, le=MAX_SCORE)]


class Task(msgspec.Struct, frozen=True, omit_defaults=True):
    """A roll that the Judge has set."""

    stat: Stat = Stat.REASON
    intensity: Rank | None = None
    successes: Annotated[int, msgspec.Meta(ge=1, le=MAX_SUCCESSES)] = 1
    name: str = ""


class BaseProp(msgspec.Struct, kw_only=True, omit_defaults=True, tag_field="kind"):
    id: str = ""
    name: str = ""
    hidden: bool = False
    """It takes no part until it is revealed, though a countdown still runs."""

    @property
    def who(self) -> Who:
        return Who(self.id, self.name, hidden=self.hidden)

    @property
    def over(self) -> bool:
        """Broken, put out, stopped or decided."""
        raise NotImplementedError


class Medium(StrEnum):
    LAND = "land"
    WATER = "water"
    AIR = "air"
    SPACE = "space"

    @property
    def flies(self) -> bool:
        return self in (Medium.AIR, Medium.SPACE)


class Ratings(msgspec.Struct, frozen=True):
    control: Rank
    speed: Rank
    body: Rank
    protection: Rank


class Vehicle(msgspec.Struct, omit_defaults=True):
    medium: Medium
    sound: Ratings
    """As it was built, and as a repair leaves it."""
    now: Ratings
    pace: Count = 0
    """In areas a turn."""
    aboard: tuple[str, ...] = ()
    driver: str = ""
    out_of_control: bool = False
    heading: tuple[float, float] = (1, 0)
    stories: Count = 0
    """An aircraft's height."""
    falling: Count = 0
    """The turns for which it has been."""
    paced: Count = 0
    """The last turn on which its speed was changed."""


class Thing(BaseProp, kw_only=True, tag="thing"):
    material: Rank = Rank.TYPICAL
    """At its thickness."""
    pounds: Annotated[int, msgspec.Meta(ge=0, le=MAX_POUNDS)] | None = None
    """None for something that is part of the building or the ground."""
    broken: bool = False
    vehicle: Vehicle | None = None
    away: bool = False
    """It has escaped in a chase."""

    @property
    def over(self) -> bool:
        return self.broken or self.away

    @property
    def strength(self) -> Rank:
        return self.vehicle.now.body if self.vehicle else self.material

    @property
    def big(self) -> bool:
        return self.pounds is not None and self.pounds >= BIG_POUNDS


class Hazard(BaseProp, kw_only=True, tag="hazard"):
    nature: str
    """Its name in the catalog of hazards."""
    intensity: Rank
    areas: tuple[str, ...] = ()
    on: tuple[str, ...] = ()
    """In place of areas: the fighters who are in it. With neither, it fills the scene."""
    caught: tuple[str, ...] = ()
    """Those whom it has reached. One of `on` who gets clear is not caught again."""
    out: bool = False
    halves_range: bool = False

    @property
    def over(self) -> bool:
        return self.out


class Countdown(BaseProp, kw_only=True, tag="countdown"):
    turns: Annotated[int, msgspec.Meta(ge=1, le=MAX_TURNS)]
    gone: Count = 0
    task: Task | None = None
    successes: Count = 0
    consequence: str = ""
    damage: Count = 0
    areas: tuple[str, ...] = ()
    """Where the damage falls. With none, on everyone."""
    called_off: bool = False
    reveals: tuple[str, ...] = ()
    """The hidden props and fighters that appear at 0."""
    decisive: bool = False
    """The heroes win the fight if they stop it, and otherwise lose."""

    @property
    def left(self) -> int:
        return max(self.turns - self.gone, 0)

    @property
    def stopped(self) -> bool:
        return self.called_off or bool(self.task and self.successes >= self.task.successes)

    @property
    def over(self) -> bool:
        return self.stopped or not self.left


class ChaseEnd(StrEnum):
    CAUGHT = "caught"
    ESCAPED = "escaped"
    CALLED_OFF = "called_off"


class Chase(BaseProp, kw_only=True, tag="chase"):
    quarry: str
    """A fighter's id or a vehicle's, as the pursuers' are."""
    gaps: dict[str, Count]
    """In areas, by pursuer."""
    escape_past: Count
    stalled: tuple[str, ...] = ()
    """Those who lose this turn's move."""
    end: ChaseEnd | None = None

    @property
    def gap(self) -> int:
        return min(self.gaps.values(), default=0)

    @property
    def over(self) -> bool:
        return self.end is not None


Prop = Thing | Hazard | Countdown | Chase


class Wielded(msgspec.Struct, frozen=True, omit_defaults=True):
    """A thing as a weapon, or a vehicle as a ram."""

    id: str
    name: str
    damage: int
    range: int | None = None
    big: bool = False
    by_power: bool = False
