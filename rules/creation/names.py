"""Invented names that suit a character's strongest power."""

from random import Random

from rules.creation.sheet import Sheet
from rules.datafiles import read_toml

_PARTS = read_toml("names.toml")
_THEMES: dict[str, list[str]] = _PARTS["themes"]
_TITLED = 0.35
_LONGEST_JOINED = 6


def code_name(sheet: Sheet, random: Random, villain: bool) -> str:
    strongest = max(sheet.powers, key=lambda power: power.rank, default=None)
    clue = f"{strongest.entry.name} {strongest.entry.category}" if strongest else ""
    word = random.choice(next(words for key, words in _THEMES.items() if key in clue))
    parts = _PARTS["villain" if villain else "hero"]
    if len(word) > _LONGEST_JOINED or random.random() < _TITLED:
        return f"{random.choice(parts['titles'])} {word}"
    return f"{word}{random.choice(parts['endings'])}"


def civilian_name(random: Random) -> str:
    return f"{random.choice(_PARTS['given'])} {random.choice(_PARTS['family'])}"
