"""The Universal Table as paper shows it: the least roll for each color."""

from dataclasses import dataclass

from rules.attack_forms import AttackForm
from rules.ranks import LADDER, Rank
from rules.table import BANDS, Color

COLORS = (Color.GREEN, Color.YELLOW, Color.RED)

SHIFTING_RANKS = tuple(rank for rank in LADDER if rank <= Rank.SHIFT_Z)
"""Every column that a shift can reach."""


@dataclass(frozen=True)
class Threshold:
    color: Color
    roll: int
    result: str


def thresholds(column: Rank, form: AttackForm | None = None) -> list[Threshold]:
    return [
        Threshold(color, BANDS[column][color].start, form.effect(color) if form else "")
        for color in COLORS
    ]


def universal_table() -> dict[str, list[int]]:
    return {color: [BANDS[rank][color].start for rank in SHIFTING_RANKS] for color in COLORS}
