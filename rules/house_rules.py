"""Single rules that a table takes from another edition, and the options that an edition can use."""

from msgspec.structs import replace

from rules.editions import EDITIONS, HOUSE_RULES, Edition
from rules.options import Options
from rules.phrasing import applies

_NEEDS = {
    "damage_spills_over": "if negative_health",
    "kill_by_intensity": "if may_kill_by_intensity",
    "classic_healing": "unless heals_by_the_hour",
    "lowest_numbers": "unless lowest_numbers",
    "rank_conditionals": "if rank_conditionals",
}
"""What an option asks of the edition, if it is to mean anything."""

_READ_AFRESH = {
    *("key", "name", "summary", "source", "one_source", "borrowed"),
    *("roll_name", "lettered_shifts", "bands", "half_names", "lowest_numbers"),
    *("stunt_attempts", "unskilled_shift", "similar_skill_shift", "loan_months"),
    *("override_karma_rates", "override_moves_die", "may_ask_hostiles"),
    *("lifts_with", "running", "walking", "burnout_risks_endurance"),
    *(field for field in Edition.__struct_fields__ if field.startswith("hyper")),
}
"""Words and figures that leave nothing in a turn, so that they may change in the middle of one."""


def idle_options(edition: Edition) -> list[str]:
    """Those that change nothing in this edition."""
    return [name for name, need in _NEEDS.items() if not applies(f" [{need}]", edition)]


def house_rule_name(rule: str, lender: str) -> str:
    """`extra attacks from Classic FASERIP`"""
    return f"{rule.replace('_', ' ')} from {EDITIONS[lender].name}"


def other_ways(rule: str, own: str) -> list[list[Edition]]:
    """The editions that play one of `HOUSE_RULES` otherwise, with those that agree together."""
    ways: dict[str, list[Edition]] = {}
    for edition in EDITIONS.values():
        values = [getattr(edition, field) for field in HOUSE_RULES[rule]]
        ways.setdefault(repr(values), []).append(edition)
    return [way for way in ways.values() if EDITIONS[own] not in way]


def fight_alike(one: Edition, other: Edition) -> bool:
    """Whether a fight that has begun under one can go on under the other."""
    fields = set(Edition.__struct_fields__) - _READ_AFRESH
    return all(getattr(one, field) == getattr(other, field) for field in fields)


def as_played(edition: Edition, options: Options) -> Edition:
    """For reading: with the option for the hourly rate shown as the house rule that it is."""
    if not options.classic_healing or edition.heals_by_the_hour:
        return edition
    lender = next(key for key, each in EDITIONS.items() if each.heals_by_the_hour)
    borrowed = dict(edition.borrowed) | {"healing": lender}
    return replace(edition, heals_by_the_hour=True, borrowed=tuple(borrowed.items()))
