"""Health, starting Karma, negative health and mental health, each with where it comes from."""

import msgspec

from rules.build import Build
from rules.mechanics import Adjustment, Total
from rules.ranks import LADDER, Rank
from rules.stats import MENTAL, PHYSICAL, Stat


class Part(msgspec.Struct, frozen=True):
    amount: int
    source: str


class Sum(msgspec.Struct, frozen=True):
    parts: tuple[Part, ...]

    @property
    def value(self) -> int:
        return max(sum(part.amount for part in self.parts), 0)


_ADDED = {Total.HEALTH: PHYSICAL, Total.KARMA: MENTAL}
_CLIMBED = {Total.NEGATIVE_HEALTH: Stat.ENDURANCE, Total.MENTAL_HEALTH: Stat.PSYCHE}


def ladder_sum(rank: Rank) -> int:
    """The standard numbers of every rank up to this one."""
    return sum(step.standard for step in LADDER[: rank + 1])


def total_of(build: Build, total: Total) -> Sum:
    rank = build.rank(_CLIMBED[total]) if total in _CLIMBED else None
    if rank is None:
        parts = [Part(build.score(stat), stat.capitalize()) for stat in _ADDED[total]]
    else:
        parts = [Part(ladder_sum(rank), f"{rank.label} {_CLIMBED[total].capitalize()}")]
    base = sum(part.amount for part in parts)
    for item in build.items():
        for mechanic in item.mechanics:
            if isinstance(mechanic, Adjustment) and mechanic.total is total:
                amount = mechanic.amount + int(base * mechanic.percent / 100)
                if rank is not None:
                    amount += ladder_sum(rank.shifted(mechanic.columns)) - base
                parts.append(Part(amount, item.name))
    return Sum(tuple(parts))
