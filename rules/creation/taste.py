"""Makes a player's choices for them, leaning toward a character who is fun to play."""

from collections.abc import Callable
from copy import copy
from functools import cache
from random import Random

from rules.catalogs import POWERS
from rules.creation.draft import ChoiceLine, Topic
from rules.creation.sheet import Sheet
from rules.creation.steps.extras import QUIRK_POINTS
from rules.creation.steps.life import OPEN_SLOT
from rules.creation.steps.powers import UNLIMITED
from rules.datafiles import read_toml
from rules.mechanics import Tag
from rules.ranks import Rank
from rules.stats import Stat

Weigher = Callable[[str], float]

_LEANINGS = {name: frozenset(marks) for name, marks in read_toml("power_leanings.toml").items()}
_WANT_OF_ROLE = {"attack": 30, "defense": 8, "movement": 3}
_ELEMENTS = frozenset({Tag.FIRE, Tag.COLD, Tag.ELECTRICITY, Tag.SOUND, Tag.CORROSIVE, Tag.MAGIC})
_TALENT_NEEDS = {
    "Targeting": Tag.RANGED,
    "Natural Weapons": Tag.NATURAL_WEAPON,
    "Psychic Combat": Tag.MENTAL,
    "Sorcerous Combat": Tag.MAGIC,
    "Aerial Combat": "fly",
    "Underwater Combat": "swim",
}
_TALENT_WEIGHTS = {"Marksman": 0, "Student": 0, "Astral Combat": 0.2, "Spatial Combat": 0.2}
_MILD_LIMITATIONS = ("Three Uses a Day", "Fails Near Fire", "Needs Speech", "Needs Both Hands")
_FIGHTERS_FIRST = (Stat.FIGHTING, Stat.AGILITY, Stat.ENDURANCE)

# For each topic: the weights of particular answers, and the weight of any other.
_HABITS: dict[Topic, tuple[dict[str, float], float]] = {
    Topic.BAD_QUIRKS: ({"1": 4, "2": 4, "3": 1}, 0),
    Topic.GOOD_QUIRKS: ({"0": 0.3}, 1),
    Topic.SPLIT: ({"0": 12, "1": 1, "-1": 1}, 0),
    Topic.LIMITATION: ({UNLIMITED: 30} | dict.fromkeys(_MILD_LIMITATIONS, 1), 0),
    Topic.HEAVY_ARMOR: ({"no": 4}, 1),
    # In a suit, the powers would be missing from the form that the sheet opens in.
    Topic.SUIT: ({"no": 1}, 0),
    Topic.EXTRA: ({QUIRK_POINTS: 1, "no": 1e-9}, 0),
    Topic.CONTACT: ({OPEN_SLOT: 0, "Planetary Government": 10}, 1),
    Topic.IDENTITY: ({"secret": 2}, 1),
    Topic.REPUTATION: ({"none": 8, "disliked": 1}, 0),
}


def choose_for(line: ChoiceLine, sheet: Sheet, random: Random) -> str:
    values = [option.value for option in line.options]
    if line.topic is Topic.POWER:
        values = [name for name in values if not POWERS[name].pick_only]
    weigh = _weigher(line.topic, sheet)
    chosen = _draw(values, weigh, random)
    known = {contact.name for contact in sheet.contacts}
    if line.topic is Topic.CONTACT and chosen in known:
        # On a copy of the dice, so that the rest of the seed's hero stays the same.
        return _draw([name for name in values if name not in known], weigh, copy(random))
    return chosen


def _draw(values: list[str], weigh: Weigher, random: Random) -> str:
    return random.choices(values, list(map(weigh, values)))[0]


def _weigher(topic: Topic, sheet: Sheet) -> Weigher:
    if topic is Topic.POWER:
        return _power_weigher(sheet)
    if topic is Topic.TALENT:
        return _talent_weigher(sheet)
    if topic is Topic.RAISE:
        weak = {stat.value for stat in _FIGHTERS_FIRST if sheet.ranks[stat] < Rank.GOOD}
        return lambda value: 20 if value in weak else 1
    weights, otherwise = _HABITS.get(topic, ({}, 1))
    return lambda value: weights.get(value, otherwise)


def _marks(name: str) -> frozenset[str]:
    return _LEANINGS.get(name, frozenset())


@cache
def _liking(name: str, had: frozenset[str], first: bool) -> float:
    marks = _marks(name)
    # A first power of two slots could be the only one.
    if first and POWERS[name].slots > 1:
        return 0
    weight: float = 2 if marks else 1
    for role in marks - had:
        weight *= _WANT_OF_ROLE.get(role, 1)
    if had & _ELEMENTS and marks & _ELEMENTS:
        weight *= 10 if had & marks & _ELEMENTS else 0.2
    return weight


def _marks_of(sheet: Sheet) -> frozenset[str]:
    return frozenset().union(*(_marks(power.entry.name) for power in sheet.powers))


def _power_weigher(sheet: Sheet) -> Weigher:
    had = _marks_of(sheet) & {*_WANT_OF_ROLE, *_ELEMENTS}
    return lambda name: _liking(name, had, not sheet.powers)


def _talent_weigher(sheet: Sheet) -> Weigher:
    had = _marks_of(sheet)
    weights = _TALENT_WEIGHTS | {name: 8 * (need in had) for name, need in _TALENT_NEEDS.items()}
    weights["Martial Arts B"] = 6 if sheet.ranks[Stat.STRENGTH] >= Rank.EXCELLENT else 1
    weights |= {talent.name: 0 for talent in sheet.talents}
    return lambda name: weights.get(name, 1)
