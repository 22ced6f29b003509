"""What powers leave on a body: states, thrown switches, and counts kept for a time."""

from zlib import crc32

import msgspec

from rules.events import Who
from rules.mechanics import Flag, Has, State, Tag, WayOut
from rules.stats import Stat


class Mark(msgspec.Struct, frozen=True, omit_defaults=True):
    """A state on a body, such as Blinded. A body bears one of each name.

    One set by hand is only a name, a shift and a time.
    """

    name: str
    shift: int = 0
    until: int | None = None
    state: State | None = None
    number: int = 0
    source: Who | None = None
    item: str = ""
    """The id of the source's power or gear that it came of."""
    tags: tuple[Tag, ...] = ()
    resisted_by: Stat | None = None
    hostile: bool = False
    """Its bearer cannot simply drop it."""
    silences: tuple[str, ...] = ()
    """The ids of the bearer's powers and gear that it takes away."""
    borrowed: bool = False
    """It is someone else's power."""
    taken_from: tuple[str, str] | None = None
    """For something grabbed: the ids of its owner, and of the item on their sheet."""
    area: str = ""
    """It lasts while its bearer stays in this filled area of the map."""
    fight: str = ""
    """The id of the fight that put it there. A hero may be lined up for others meanwhile."""
    prop: str = ""
    """The id of the hazard or the thing that it comes of, and ends with."""

    @property
    def id(self) -> str:
        """What its mechanics go by, as a power's go by the power's."""
        return f"state{crc32(self.name.encode()):x}"

    @property
    def kept_up(self) -> bool:
        return self.state is not None and self.state.kept_up

    @property
    def way_out(self) -> WayOut:
        return self.state.way_out if self.state else WayOut.NONE

    def has(self, flag: Flag) -> bool:
        return self.state is not None and Has(flag) in self.state.gives


class Setting(msgspec.Struct, frozen=True, omit_defaults=True):
    """A toggle that is not as it starts."""

    toggle: str
    on: bool
    until: int | None = None


class Tally(msgspec.Struct, frozen=True, omit_defaults=True):
    """A count that a rule keeps for a time: charges spent, or Health healed today."""

    key: str
    count: int
    until: int | None = None
    for_the_fight: bool = False
