"""The Karma that it costs to raise a score or to gain something new."""

from enum import StrEnum

from rules.build import Build
from rules.errors import RuleError
from rules.ranks import rank_of


class Raised(StrEnum):
    ABILITY = "ability"
    POWER = "power"
    RESOURCES = "resources"
    POPULARITY = "popularity"


_TIMES_THE_NUMBER = dict.fromkeys(Raised, 10) | {Raised.POWER: 20}
_FOR_A_NEW_RANK = {Raised.ABILITY: 400, Raised.POWER: 500, Raised.RESOURCES: 200}


def cost_to_raise(kind: Raised, start: int, end: int) -> int:
    """Each point is priced on the number that it is raised from."""
    if end < start:
        raise RuleError("Advancement only raises a number.", field="to")
    rate = _TIMES_THE_NUMBER[kind]
    if kind is Raised.POPULARITY:
        # A point costs at least as much as the one from 1 to 2.
        points_below_one = min(end, 1) - min(start, 1)
        return rate * (points_below_one + _sum_between(max(start, 1), max(end, 1)))
    if start < 0:
        raise RuleError("Only Popularity can be negative.", field="from")
    new_ranks = rank_of(end) - rank_of(start)
    return rate * _sum_between(start, end) + _FOR_A_NEW_RANK[kind] * new_ranks


def _sum_between(start: int, end: int) -> int:
    return (end - start) * (start + end - 1) // 2


def cost_of_power(number: int) -> int:
    return 3000 + 40 * number


def cost_of_contact(resources: int) -> int:
    return 500 + 10 * resources


def cost_of_talent(learner: Build, name: str, *, from_hero: bool) -> int:
    if name == "Languages" and learner.has("Languages"):
        cost = 500
    elif learner.has("Student"):
        cost = 1000 if from_hero else 800
    else:
        cost = 2000 if from_hero else 1000
    if learner.has("Quick Learning"):
        cost = cost * 3 // 4
    return cost * 3 // 2 if learner.has("Reading Difficulty") else cost
