"""The ranked abilities and their halves. Health and Karma, the other two, are in `totals`."""

from enum import StrEnum
from functools import cached_property
from typing import TypeVar

_Value = TypeVar("_Value")


class Stat(StrEnum):
    FIGHTING = "fighting"
    AGILITY = "agility"
    STRENGTH = "strength"
    ENDURANCE = "endurance"
    REASON = "reason"
    INTUITION = "intuition"
    PSYCHE = "psyche"
    RESOURCES = "resources"
    POPULARITY = "popularity"

    OFFENSE = "off"
    DEFENSE = "def"
    DEXTERITY = "dex"
    BALANCE = "bal"
    # The half of Strength that hits and the half that runs, whatever an edition calls them.
    UPPER = "upr"
    LOWER = "lwr"
    RESISTANCE = "res"
    STAMINA = "sta"
    LOGIC = "log"
    MEMORY = "mem"
    ALERTNESS = "alt"
    AWARENESS = "awr"
    WILLPOWER = "will"
    PRESENCE = "pre"
    MATERIALS = "mat"
    CASH = "cash"
    PRIMARY_IDENTITY = "pri"
    SECONDARY_IDENTITY = "sec"

    @cached_property
    def primary(self) -> "Stat":
        """The ability that this is a half of, or the ability itself."""
        return _PRIMARY_OF.get(self, self)

    @property
    def is_half(self) -> bool:
        return self in _PRIMARY_OF


HALVES = {
    Stat.FIGHTING: (Stat.OFFENSE, Stat.DEFENSE),
    Stat.AGILITY: (Stat.DEXTERITY, Stat.BALANCE),
    Stat.STRENGTH: (Stat.UPPER, Stat.LOWER),
    Stat.ENDURANCE: (Stat.RESISTANCE, Stat.STAMINA),
    Stat.REASON: (Stat.LOGIC, Stat.MEMORY),
    Stat.INTUITION: (Stat.ALERTNESS, Stat.AWARENESS),
    Stat.PSYCHE: (Stat.WILLPOWER, Stat.PRESENCE),
    Stat.RESOURCES: (Stat.MATERIALS, Stat.CASH),
    Stat.POPULARITY: (Stat.PRIMARY_IDENTITY, Stat.SECONDARY_IDENTITY),
}
_PRIMARY_OF = {half: primary for primary, halves in HALVES.items() for half in halves}

PRIMARIES = tuple(HALVES)
SECONDARIES = tuple(_PRIMARY_OF)
PHYSICAL = (Stat.FIGHTING, Stat.AGILITY, Stat.STRENGTH, Stat.ENDURANCE)
MENTAL = (Stat.REASON, Stat.INTUITION, Stat.PSYCHE)
ABILITIES = PHYSICAL + MENTAL

ABBREVIATIONS = dict(
    zip(PRIMARIES, ("Ftg", "Agy", "Str", "End", "Rsn", "Int", "Psc", "Res", "Pop"), strict=True)
)


_PLACES = {stat: place for place, stat in enumerate(Stat)}


def in_sheet_order(by_stat: dict[Stat, _Value]) -> dict[Stat, _Value]:
    """PostgreSQL gives a JSON object's keys back shortest first, whatever order they went in."""
    return {stat: by_stat[stat] for stat in sorted(by_stat, key=_PLACES.__getitem__)}
