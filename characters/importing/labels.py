"""What sheets call things, in a stat block or at the head of a column."""

import re
from functools import lru_cache

from characters.importing.values import nearest
from rules.editions import EDITIONS, HALF_BY_CODE
from rules.playable import played_stats
from rules.stats import ABILITIES, SECONDARIES, Stat

HEALTH, KARMA, NAME = "health", "karma", "name"
SAVINGS = "advancement_pool"

_SCORES = {
    "fighting": "f ftg fgt fight",
    "agility": "a agy agi agl",
    "strength": "s str",
    "endurance": "e end",
    "reason": "r rsn rea reas reasoning",
    "intuition": "i int",
    "psyche": "p psc psy psych",
    "resources": "res resource",
    "popularity": "pop",
    HEALTH: "h hlth hp",
    KARMA: "k",
}
SCORE_BY_LABEL = {label: key for key, more in _SCORES.items() for label in (key, *more.split())}
HALF_BY_LABEL = HALF_BY_CODE | {
    edition.word(half): half
    for edition in EDITIONS.values()
    for half in played_stats(edition, SECONDARIES)
}
ABILITY_KEYS = tuple(stat.value for stat in ABILITIES)
LISTS = ("powers", "talents", "gear", "quirks", "contacts", "weaknesses")

_OTHERS = {
    NAME: "character, character name, hero name, code name, codename, npc name, villain name",
    "civilian_name": "real name, identity, secret id, true name, secret identity",
    "origin": "origin of power, origin of powers, physical form",
    "kind": "",
    "biography": "history, background, bio, backstory, story",
    "private_notes": "notes, note, comments",
    "judge_notes": "judge's notes, gm notes",
    "powers": "known powers, super powers, superpowers, power, special abilities, "
    "powers and abilities, abilities and powers, special powers, superhuman powers, "
    "mutant powers, known superhuman powers, known super powers, powers and equipment, spells, "
    "attacks",
    "talents": "talent, skills, known talents, talents and skills, skills and talents",
    "gear": "equipment, weapons, weapon, items, possessions, weapons and equipment, "
    "equipment and weapons, weaponry, special equipment, gadgets, devices, paraphernalia, "
    "known equipment, weapons and gear, gear and weapons",
    "quirks": "",
    "contacts": "contact, known contacts",
    "weaknesses": "weakness, limitations, limitation, limitations and enhancements, drawbacks, "
    "weaknesses and limitations, limitations and weaknesses, known weaknesses, vulnerabilities",
}
_KEY_BY_LABEL = {
    label: key
    for key, more in _OTHERS.items()
    for label in (key.replace("_", " "), *filter(None, more.split(", ")))
}
_HALF = re.compile(r"(\w+) ?\( ?([\w ]+?) ?\)")


def half_of(primary: str, code: str) -> Stat | None:
    half = HALF_BY_LABEL.get(code.lower())
    return half if half is not None and half.primary == primary else None


def key_of(label: str) -> str | None:
    """A stat's value, `health`, `karma`, a list's key, or the name of a field in the API."""
    return _key_of(label.lower()) if len(label) < 40 else None


@lru_cache(maxsize=4096)
def _key_of(label: str) -> str | None:
    words = label.replace("_", " ").replace("&", " and ").strip(" :.*#=-/").replace("/", " and ")
    tidy = " ".join(words.split())
    if key := SCORE_BY_LABEL.get(tidy) or _KEY_BY_LABEL.get(tidy):
        return key
    if match := _HALF.fullmatch(tidy):
        primary = SCORE_BY_LABEL.get(match[1], "")
        if half := half_of(primary, match[2]):
            return half.value
        return primary if SCORE_BY_LABEL.get(match[2]) == primary != "" else None
    return nearest(tidy, ABILITY_KEYS) if len(tidy) > 4 else None


def is_score(key: str | None) -> bool:
    return key in _SCORES or key in SECONDARIES
