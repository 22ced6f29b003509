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


def idle_options(edition: Edition) -> list[str]:
    """Those that change nothing in this edition."""
    return [name for name, need in _NEEDS.items() if not applies(f" [{need}]", edition)]


def house_rule_name(rule: str, lender: str) -> str:
    """`extra attacks from Classic FASERIP`"""
    return f"{rule.replace('_', ' ')} from {EDITIONS[lender].name}"


def ways_to_play(rule: str) -> list[list[Edition]]:
    """The editions, with those that play one of `HOUSE_RULES` alike together."""
    ways: dict[str, list[Edition]] = {}
    for edition in EDITIONS.values():
        values = [getattr(edition, field) for field in HOUSE_RULES[rule]]
        ways.setdefault(repr(values), []).append(edition)
    return list(ways.values())


def as_played(edition: Edition, options: Options) -> Edition:
    """For reading: with the option for the hourly rate shown as the house rule that it is."""
    if not options.classic_healing or edition.heals_by_the_hour:
        return edition
    lender = next(key for key, each in EDITIONS.items() if each.heals_by_the_hour)
    borrowed = dict(edition.borrowed) | {"healing": lender}
    return replace(edition, heals_by_the_hour=True, borrowed=tuple(borrowed.items()))
