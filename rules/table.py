"""The Universal Table: a column and a d100 give a color."""

from enum import StrEnum
from functools import cached_property

from rules.datafiles import read_csv
from rules.errors import RuleError
from rules.ranks import RANK_BY_LABEL, Rank


class Color(StrEnum):
    WHITE = "white"
    GREEN = "green"
    YELLOW = "yellow"
    RED = "red"

    @cached_property
    def level(self) -> int:
        """0 for white up to 3 for red. Compare these: the colors themselves sort as text."""
        return list(Color).index(self)


def _bands(row: dict[str, str]) -> dict[Color, range]:
    starts = [1, int(row["green_from"]), int(row["yellow_from"]), int(row["red_from"]), 101]
    return {color: range(starts[color.level], starts[color.level + 1]) for color in Color}


BANDS = {RANK_BY_LABEL[row["column"]]: _bands(row) for row in read_csv("universal_table.csv")}
"""For each column, the rolls that give each color."""


class _Column(dict[int, Color]):
    def __missing__(self, roll: int) -> Color:
        raise RuleError("A d100 shows 1 to 100.")


COLORS = {
    column: _Column({roll: color for color, rolls in bands.items() for roll in rolls})
    for column, bands in BANDS.items()
}
"""By column, and then by roll."""


def color_of(column: Rank, roll: int) -> Color:
    return COLORS[column][roll]
