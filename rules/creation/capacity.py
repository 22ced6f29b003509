"""What a body can do without a roll."""

import msgspec

from rules.build import Build
from rules.editions import CORE, Edition
from rules.rank_tables import weight_text
from rules.stats import Stat
from rules.wording import counted


class Capacity(msgspec.Struct, frozen=True, kw_only=True):
    lifts: str
    carries: str
    runs: float
    """Areas a turn."""
    leaps: int | None = None
    """Feet, where the edition says."""

    @property
    def running_text(self) -> str:
        return f"{counted(self.runs, 'area')} a turn"


def capacity_of(build: Build, edition: Edition = CORE) -> Capacity:
    return Capacity(
        lifts=weight_text(build.rank(edition.lifts_with), edition),
        carries=weight_text(build.rank(Stat.LOWER), edition),
        runs=edition.running_speed(build.rank(edition.runs_with)),
        leaps=build.score(Stat.STRENGTH) if edition.leaps_unaided else None,
    )
