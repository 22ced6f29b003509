"""Every difference between the editions. No other module asks which edition is in play."""

from bisect import bisect_right
from typing import Any, Literal

import msgspec

from rules.datafiles import read_toml
from rules.errors import RuleError
from rules.ranks import RANK_BY_LABEL, Rank
from rules.stats import ABBREVIATIONS, Stat
from rules.table import Color

_BAND_STARTS = (Rank.FEEBLE, Rank.REMARKABLE, Rank.SHIFT_X, Rank.CLASS_1000)


class Edition(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    key: str
    name: str
    summary: str
    roll_name: str
    lettered_shifts: bool
    """Whether the columns Shift A, B and C exist."""
    bands: tuple[str, ...]
    half_names: dict[Stat, tuple[str, str]]
    """The abbreviation and the word for each half that this edition renames."""
    lifts_with: Stat
    stunt_attempts: dict[Color, int]
    unskilled_shift: int
    similar_skill_shift: int
    loan_months: Literal["position", "number"]
    override_karma_rates: tuple[int, ...]
    """What the Judge may charge for a point on an impossible roll. 0 bars Karma."""
    override_moves_die: bool
    running: dict[str, float]
    """Areas a turn, from the named rank upward."""
    may_ask_hostiles: bool
    hyperexhaustive_prefix: str
    hyperexhaustive_columns: tuple[str, ...]
    burnout_risks_endurance: bool
    hyperkinetic_prefix: str
    hyperkinetic_start: str
    """The rank that a surge starts at, or blank for one column above the usual."""
    hyperkinetic_aftermath: bool
    hyperkinetic_control_penalty: bool

    def check_column(self, rank: Rank, *, field: str | None = None) -> None:
        if rank < Rank.SHIFT_0 and not self.lettered_shifts:
            raise RuleError(f"The {self.name} edition has no {rank.label}.", field=field)

    def band(self, rank: Rank) -> str | None:
        if not self.bands or not Rank.FEEBLE <= rank < Rank.BEYOND:
            return None
        return self.bands[bisect_right(_BAND_STARTS, rank) - 1]

    def running_speed(self, rank: Rank) -> float:
        reached = (speed for start, speed in self.running.items() if RANK_BY_LABEL[start] <= rank)
        return max(reached, default=0)

    def half_code(self, half: Stat) -> str:
        """`off`, or `vgr`."""
        return self.half_names[half][0] if half in self.half_names else half.value

    def word(self, stat: Stat) -> str:
        """`fighting`, `offense`, or `vigor`."""
        if stat in self.half_names:
            return self.half_names[stat][1]
        return stat.name.lower().replace("_", " ")

    def short_name(self, stat: Stat) -> str:
        """`Ftg`, or `Ftg (off)`."""
        abbreviation = ABBREVIATIONS[stat.primary]
        return f"{abbreviation} ({self.half_code(stat)})" if stat.is_half else abbreviation

    def full_name(self, stat: Stat) -> str:
        """`Fighting`, or `Fighting (offense)`."""
        name = stat.primary.value.capitalize()
        return f"{name} ({self.word(stat)})" if stat.is_half else name


def _load() -> dict[str, Edition]:
    stated: dict[str, dict[str, Any]] = {}
    for key, fields in read_toml("editions.toml").items():
        stated[key] = stated.get(fields.pop("inherits", ""), {}) | fields | {"key": key}
    return msgspec.convert(stated, dict[str, Edition])


EDITIONS = _load()
CORE = EDITIONS["core"]

HALF_BY_CODE = {
    edition.half_code(stat): stat for edition in EDITIONS.values() for stat in Stat if stat.is_half
}
"""Every edition's abbreviation for every half."""
