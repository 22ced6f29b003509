"""The Universal Table laid out in rows, as it is printed."""

from itertools import pairwise

from rules.editions import Edition
from rules.ranks import LADDER, Rank
from rules.table import BANDS

_STARTS = sorted({rolls.start for bands in BANDS.values() for rolls in bands.values()})

ROWS = tuple(range(start, end) for start, end in pairwise([*_STARTS, 101]))
"""Runs of rolls within which no column changes color."""


def columns_of(edition: Edition) -> tuple[Rank, ...]:
    return tuple(Rank) if edition.lettered_shifts else LADDER


def rolls_text(rolls: range) -> str:
    return f"{rolls[0]:02}" if len(rolls) == 1 else f"{rolls[0]:02}–{rolls[-1]:02}"
