"""The rank ladder. A score is a number, and its rank follows from the range it falls in."""

from bisect import bisect_right
from enum import IntEnum

from rules.datafiles import read_csv
from rules.errors import RuleError


class Rank(IntEnum):
    """A rank's value is its position on the ladder, so subtracting two counts the columns."""

    SHIFT_C = -3
    SHIFT_B = -2
    SHIFT_A = -1
    SHIFT_0 = 0
    FEEBLE = 1
    POOR = 2
    TYPICAL = 3
    GOOD = 4
    EXCELLENT = 5
    REMARKABLE = 6
    INCREDIBLE = 7
    AMAZING = 8
    MONSTROUS = 9
    UNEARTHLY = 10
    SHIFT_X = 11
    SHIFT_Y = 12
    SHIFT_Z = 13
    CLASS_1000 = 14
    CLASS_3000 = 15
    CLASS_5000 = 16
    BEYOND = 17

    @property
    def label(self) -> str:
        return _ROWS[self]["name"]

    @property
    def abbreviation(self) -> str:
        return _ROWS[self]["abbreviation"]

    @property
    def spellings(self) -> tuple[str, ...]:
        others = filter(None, _ROWS[self]["other_spellings"].split("|"))
        return (self.label, self.abbreviation, *others)

    @property
    def standard(self) -> int:
        return _STANDARD[self]

    @property
    def numbers(self) -> range:
        """The scores that have this rank: none for Shift A, B and C."""
        if self < Rank.SHIFT_0:
            return range(0)
        end = MAX_SCORE + 1 if self is Rank.BEYOND else _LOWEST[self + 1]
        return range(_LOWEST[self], end)

    def shifted(self, columns: int) -> "Rank":
        """Shifts stop at Shift 0 and Shift Z, and the ranks outside those two never move."""
        if not Rank.SHIFT_0 <= self <= Rank.SHIFT_Z:
            return self
        return LADDER[min(max(self + columns, Rank.SHIFT_0), Rank.SHIFT_Z)]


_ROWS = {Rank[row["key"]]: row for row in read_csv("ranks.csv")}
_STANDARD = {rank: int(row["standard"]) for rank, row in _ROWS.items()}

LADDER = tuple(rank for rank in Rank if rank >= Rank.SHIFT_0)
"""The ranks that a score can have, indexed by position."""

_LOWEST = tuple(int(_ROWS[rank]["lowest"]) for rank in LADDER)

MAX_SCORE = Rank.BEYOND.standard
"""Beyond has no number in the books. A sheet stores it as this one."""

RANK_BY_LABEL = {rank.label: rank for rank in Rank}


def rank_of(score: int) -> Rank:
    if score < 0:
        raise RuleError("A rank number cannot be negative.")
    return LADDER[bisect_right(_LOWEST, score) - 1]


def rank_word(score: int) -> str:
    """A negative Popularity rolls on its size, but `Good` would read as praise."""
    return "Infamous" if score < 0 else rank_of(score).label


def shifted_score(score: int, columns: int) -> int:
    """A score moved to another rank takes that rank's standard number."""
    rank = rank_of(score)
    moved = rank.shifted(columns)
    return score if moved is rank else moved.standard
