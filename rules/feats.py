"""A roll on the Universal Table, from its set-up and odds to its result."""

from collections import Counter
from collections.abc import Iterable
from enum import StrEnum
from functools import cached_property, lru_cache

import msgspec

from rules.editions import CORE, Edition
from rules.errors import RuleError
from rules.ranks import Rank
from rules.table import COLORS, Color, color_of

MAX_SHIFT = 20


class Need(StrEnum):
    AUTOMATIC = "automatic"
    GREEN = "green"
    YELLOW = "yellow"
    RED = "red"
    IMPOSSIBLE = "impossible"

    @property
    def color(self) -> Color | None:
        """None where no die can change the outcome."""
        return _NEEDED_COLORS.get(self)

    @cached_property
    def colors(self) -> frozenset[Color]:
        """Those that meet it."""
        if self.color is None:
            return frozenset(Color if self is Need.AUTOMATIC else ())
        return frozenset(color for color in Color if color.level >= self.color.level)

    def met_by(self, color: Color) -> bool:
        return color in self.colors


_NEEDED_COLORS = {Need.GREEN: Color.GREEN, Need.YELLOW: Color.YELLOW, Need.RED: Color.RED}


class Shift(msgspec.Struct, frozen=True, cache_hash=True):
    columns: int
    reason: str = ""


class Override(msgspec.Struct, frozen=True):
    """The Judge's call to roll something that would be automatic or impossible."""

    karma_rate: int = 1


class Feat(msgspec.Struct, frozen=True, omit_defaults=True, cache_hash=True):
    """A roll that is set up and not yet thrown."""

    base: Rank
    column: Rank
    need: Need = Need.GREEN
    shifts: tuple[Shift, ...] = ()
    intensity: Rank | None = None
    overridden: bool = False
    die_modifier: int = 0
    karma_rate: int = 1
    """The Karma that one point on the die costs. 0 bars Karma."""
    luck: int = 0
    """Above 0, the higher of the two dice is the tens. Below 0, the lower is."""

    def against(
        self, intensity: Rank, edition: Edition, override: Override | None = None
    ) -> "Feat":
        need = need_for(self.column, intensity, edition)
        feat = Feat(self.base, self.column, need, self.shifts, intensity, luck=self.luck)
        if override is None or need.color is not None:
            return feat
        impossible = need is Need.IMPOSSIBLE
        if impossible and override.karma_rate not in edition.override_karma_rates:
            message = f"The {edition.name} edition has no such Karma cost."
            raise RuleError(message, field="karma_rate")
        gap = self.column.standard - intensity.standard
        return msgspec.structs.replace(
            feat,
            need=Need.RED if impossible else Need.GREEN,
            overridden=True,
            die_modifier=gap if edition.override_moves_die else 0,
            karma_rate=override.karma_rate if impossible else 1,
        )

    def without(self, shift: Shift, edition: Edition) -> "Feat":
        bare = _as_it_stands(self.base, tuple(each for each in self.shifts if each != shift))
        need = need_for(bare.column, self.intensity, edition)
        return msgspec.structs.replace(self, column=bare.column, shifts=bare.shifts, need=need)

    def read(self, die: int) -> int:
        if not self.luck or die == 100:
            return die
        tens, units = sorted(divmod(die, 10), reverse=self.luck > 0)
        return tens * 10 + units

    def total(self, die: int, karma: int = 0) -> int:
        if not 1 <= die <= 100:
            raise RuleError("A d100 shows 1 to 100.")
        if self.luck:
            die = self.read(die)
        if die == 100 or not (karma or self.die_modifier):
            return die
        bought = karma // self.karma_rate if self.karma_rate else 0
        return min(max(die + self.die_modifier + bought, 1), 100)

    def roll(self, die: int, karma: int = 0) -> "Roll":
        total = self.total(die, karma) if karma or self.luck or self.die_modifier else die
        return Roll(COLORS[self.column][total], self, die, karma)

    def odds(self) -> dict[Color, int]:
        """How many of the hundred faces give each color."""
        counts = Counter(color_of(self.column, self.total(die)) for die in range(1, 101))
        return {color: counts[color] for color in Color}

    def chance(self) -> int:
        """The percent chance of success, before Karma."""
        return _chance(self)


@lru_cache(maxsize=4096)
def _chance(feat: Feat) -> int:
    return sum(faces for color, faces in feat.odds().items() if feat.need.met_by(color))


class Roll(msgspec.Struct, frozen=True, tag="roll", omit_defaults=True):
    """A result with all of its working."""

    color: Color
    feat: Feat
    die: int
    karma: int = 0

    @property
    def total(self) -> int:
        return self.feat.total(self.die, self.karma)

    @property
    def success(self) -> bool:
        return self.color in self.feat.need.colors


def need_for(column: Rank, intensity: Rank | None, edition: Edition = CORE) -> Need:
    if intensity is None:
        return Need.GREEN
    harder_by = intensity - column
    if harder_by <= -edition.automatic_gap:
        return Need.AUTOMATIC
    if harder_by < 0:
        return Need.GREEN
    return {0: Need.YELLOW, 1: Need.RED}.get(harder_by, Need.IMPOSSIBLE)


@lru_cache(maxsize=4096)
def _as_it_stands(base: Rank, shifts: tuple[Shift, ...]) -> Feat:
    counted = tuple(shift for shift in shifts if shift.columns)
    column = base.shifted(sum(shift.columns for shift in counted))
    return Feat(base, column, Need.GREEN, counted)


def prepare(
    base: Rank,
    shifts: Iterable[Shift] = (),
    *,
    intensity: Rank | None = None,
    need: Need | None = None,
    override: Override | None = None,
    edition: Edition = CORE,
) -> Feat:
    """Adds up the shifts, moves once, and compares the column reached with the intensity.

    `need` is for a rule that names a color outright. An intensity outweighs it.
    """
    feat = _as_it_stands(base, tuple(shifts))
    if intensity is None:
        return msgspec.structs.replace(feat, need=need) if need else feat
    return feat.against(intensity, edition, override)


def buddy_shift(rank: Rank, buddy: Rank, name: str = "a buddy") -> Shift:
    if abs(rank - buddy) > 1:
        raise RuleError(f"To help, {name} must be within one rank of {rank.label}.", field="buddy")
    return Shift(1, f"help from {name}")
