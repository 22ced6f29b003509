"""Dice are always passed in, and every die has a name, so that a real one can stand in for it."""

from collections.abc import Mapping
from random import Random, SystemRandom

from rules.errors import RuleError


class Dice:
    """Rolls dice. A name found in `given` is answered from there, once."""

    def __init__(self, random: Random | None = None, given: Mapping[str, int] | None = None):
        self._random = random or SystemRandom()
        self._given = dict(given or {})
        self._rolled: dict[str, int] = {}

    def roll(self, sides: int, name: str) -> int:
        if name in self._given:
            die = self._given.pop(name)
            if not 1 <= die <= sides:
                raise RuleError(f"A d{sides} shows 1 to {sides}.", field=name)
        else:
            die = self._random.randint(1, sides)
        self._rolled[name] = die
        return die

    def has(self, name: str) -> bool:
        return name in self._given

    def d100(self, name: str) -> int:
        return self.roll(100, name)

    def d10(self, name: str) -> int:
        return self.roll(10, name)

    @property
    def used(self) -> bool:
        return bool(self._rolled)

    def so_far(self) -> dict[str, int]:
        """What to give new dice so that an interrupted action replays as it went."""
        return self._given | self._rolled


def parse_die(text: str, sides: int = 100) -> int:
    """Reads a real die. Its all-zero face (`00`, or a d10's `0`) is its highest."""
    text = text.strip()
    if text == str(sides)[1:]:
        return sides
    if text.isascii() and text.isdigit() and len(text) <= 3 and 1 <= int(text) <= sides:
        return int(text)
    raise RuleError(f"A d{sides} shows 1 to {sides}.")
