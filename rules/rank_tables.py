"""What a rank is worth: initiative, actions a turn, weight lifted and reach."""

from bisect import bisect_left
from functools import cache

from rules.datafiles import read_csv
from rules.editions import CORE, Edition
from rules.errors import RuleError
from rules.ranks import RANK_BY_LABEL, Rank, rank_of

POUNDS_IN_A_TON = 2000

_ROWS = {RANK_BY_LABEL[row["rank"]]: row for row in read_csv("rank_tables.csv")}


def _column(name: str) -> dict[Rank, int]:
    return {rank: int(row[name]) for rank, row in _ROWS.items() if row[name]}


INITIATIVE = _column("initiative")
ACTIONS = _column("actions")
"""Attacks that can be earned in a turn, and dodges made without a penalty."""
THROWING_RANGE = _column("throwing_range")

# Beyond has no limit, so it is missing from these two.
POUNDS = _column("pounds")
POWER_RANGE = _column("power_range")

MATERIALS = {
    name: RANK_BY_LABEL[row["rank"]]
    for row in read_csv("materials.csv")
    for name in row["materials"].split("|")
}


def initiative_bonus(intuition: int, edition: Edition) -> int:
    steps = edition.initiative_steps
    return bisect_left(steps, intuition) if steps else INITIATIVE[rank_of(intuition)]


@cache
def pounds_lifted(edition: Edition) -> dict[Rank, int]:
    tons = edition.tons_lifted.items()
    return POUNDS | {RANK_BY_LABEL[label]: n * POUNDS_IN_A_TON for label, n in tons}


def weight_intensity(pounds: float, edition: Edition = CORE) -> Rank:
    if pounds < 0:
        raise RuleError("A weight cannot be negative.", field="pounds")
    limits = pounds_lifted(edition).items()
    fitting = (rank for rank, most in limits if rank > Rank.SHIFT_0 and pounds <= most)
    return next(fitting, Rank.BEYOND)


def weight_text(rank: Rank, edition: Edition = CORE) -> str:
    """The most that a Strength of this rank can lift."""
    if rank not in POUNDS:
        return "any weight"
    return weight_in_words(pounds_lifted(edition)[rank])


def weight_in_words(pounds: int | None) -> str:
    """Of a thing."""
    if pounds is None:
        return "Fixed in place"
    if pounds < POUNDS_IN_A_TON:
        return f"{pounds} lb"
    tons = round(pounds / POUNDS_IN_A_TON, 1)
    return "1 ton" if tons == 1 else f"{tons:,.10g} tons"


def material_strength(material: Rank, inches: float) -> Rank:
    if inches <= 0:
        raise RuleError("A thickness must be more than 0.", field="inches")
    if inches < 2:
        return material.shifted(-1)
    if inches <= 12:
        return material
    return material.shifted(1 if inches < 24 else 2)
