"""A build laid out as the rows of a sheet."""

from dataclasses import dataclass

from rules.build import Build
from rules.editions import Edition
from rules.ranks import Rank
from rules.stats import HALVES, Stat


@dataclass(frozen=True)
class Score:
    key: str
    label: str
    code: str
    number: int
    rank: Rank


@dataclass(frozen=True)
class AbilityRow:
    primary: Score
    halves: list[Score]
    """Empty unless the ability is split: an unsplit half rolls as its primary does."""


def ability_rows(build: Build, stats: tuple[Stat, ...], edition: Edition) -> list[AbilityRow]:
    def score(stat: Stat) -> Score:
        label, code = edition.full_name(stat), edition.half_code(stat)
        return Score(stat.value, label, code, build.score(stat), build.rank(stat))

    return [
        AbilityRow(score(stat), [score(half) for half in HALVES[stat] if build.is_split(stat)])
        for stat in stats
    ]
