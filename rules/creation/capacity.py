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

    @property
    def running_text(self) -> str:
        return f"{counted(self.runs, 'area')} a turn"


def capacity_of(build: Build, edition: Edition = CORE) -> Capacity:
    return Capacity(
        lifts=weight_text(build.rank(edition.lifts_with)),
        carries=weight_text(build.rank(Stat.LOWER)),
        runs=edition.running_speed(build.rank(Stat.LOWER)),
    )
