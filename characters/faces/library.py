"""The icons and colors in icons.toml and looks.toml, and which of them a name calls for."""

import re
import tomllib
from collections.abc import Mapping
from importlib.resources import files
from typing import Any, Literal

import msgspec
from django.utils.text import slugify

Shape = Literal["round", "square"]
Words = tuple[str, ...]

_SHORTEST_ROOT = 4
_SHORTEST_REST = 3


class Colors(msgspec.Struct, frozen=True):
    ground: str
    ink: str
    words: str = ""


class Scenery(msgspec.Struct, frozen=True):
    icon: str
    ground: str
    ink: str
    shape: Shape


class Looks(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    spare: tuple[str, ...]
    colors: dict[str, Colors]
    scenery: dict[str, Scenery]
    actions: dict[str, str]
    attack_forms: dict[str, str]
    conditions: dict[str, str]


def words_of(text: str) -> Words:
    return tuple(re.findall("[a-z]+", slugify(re.sub(r"\W", " ", text))))


class Keywords:
    """Finds the keys that a name calls for, given the phrases of each."""

    def __init__(self, phrases: Mapping[str, str]) -> None:
        self.keys: dict[Words, list[str]] = {}
        for key, listed in phrases.items():
            for phrase in filter(None, map(words_of, listed.split(","))):
                self.keys.setdefault(phrase, []).append(key)
        self.longest = max(map(len, self.keys))

    def find(self, name: str, *, whole_words: bool = False) -> list[str]:
        """The longest phrase wins, and then the last, which is the noun of `Guard dog`."""
        words = words_of(name)
        for length in range(min(self.longest, len(words)), 0, -1):
            for start in range(len(words) - length, -1, -1):
                *first, last = words[start : start + length]
                for form in (last, last.removesuffix("s"), last.removesuffix("es"), f"{last}s"):
                    if found := self.keys.get((*first, form)):
                        return found
        return [] if whole_words else next(filter(None, map(self._within, reversed(words))), [])

    def _within(self, word: str) -> list[str]:
        """Code names are often two words run together: Frostjaw, Nightowl."""
        for length in range(len(word) - _SHORTEST_REST, _SHORTEST_ROOT - 1, -1):
            if found := self.keys.get((word[:length],)) or self.keys.get((word[-length:],)):
                return found
        return []


def _read(name: str) -> dict[str, Any]:
    return tomllib.loads(files(__package__).joinpath(name).read_text("utf-8"))


GROUPS: dict[str, dict[str, str]] = _read("icons.toml")
ICONS = {key: phrases for group in GROUPS.values() for key, phrases in group.items()}
LOOKS = msgspec.convert(_read("looks.toml"), Looks)
ICON_WORDS = Keywords(ICONS)
COLOR_WORDS = Keywords({key: colors.words for key, colors in LOOKS.colors.items()})
