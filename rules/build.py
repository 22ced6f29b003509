"""A character's build: what the player chose, apart from wounds, Karma and secrets.

It is stored as one JSON document. A new field needs a default, so that old documents still open.
"""

from collections.abc import Iterator
from secrets import token_hex
from typing import Any

import msgspec

from rules.errors import RuleError
from rules.mechanics import Mechanic
from rules.ranks import Rank, rank_of, shifted_score
from rules.stats import HALVES, Stat

FORMAT_VERSION = 1


class Item(msgspec.Struct, frozen=True, kw_only=True, omit_defaults=True):
    id: str = msgspec.field(default_factory=lambda: token_hex(4))
    name: str
    note: str = ""
    mechanics: tuple[Mechanic, ...] = ()
    """Copied from the catalog, so that a change there never changes a character."""


class Power(Item, frozen=True, kw_only=True):
    number: int

    @property
    def rank(self) -> Rank:
        return rank_of(self.number)


class Talent(Item, frozen=True, kw_only=True):
    specialty: str = ""
    level: int = 1
    """Each level after the first is one more column."""


class Gear(Item, frozen=True, kw_only=True):
    pass


class Build(msgspec.Struct, frozen=True, kw_only=True):
    version: int = FORMAT_VERSION
    abilities: dict[Stat, int]
    """Fighting to Psyche."""
    secondaries: dict[Stat, int] = {}
    """Only the halves that were split off. The others equal their primary."""
    resources: int = Rank.TYPICAL.standard
    popularity: int = 0
    powers: tuple[Power, ...] = ()
    talents: tuple[Talent, ...] = ()
    gear: tuple[Gear, ...] = ()

    def score(self, stat: Stat) -> int:
        if stat in self.secondaries:
            return self.secondaries[stat]
        if stat.primary is Stat.RESOURCES:
            return self.resources
        if stat.primary is Stat.POPULARITY:
            return self.popularity
        return self.abilities[stat.primary]

    def rank(self, stat: Stat) -> Rank:
        """Popularity may be negative, and is then rolled on its size."""
        return rank_of(abs(self.score(stat)))

    def is_split(self, primary: Stat) -> bool:
        return any(self.score(half) != self.score(primary) for half in HALVES[primary])

    def items(self) -> Iterator[Item]:
        yield from (*self.powers, *self.talents, *self.gear)


def load_build(document: dict[str, Any]) -> Build:
    if document.get("version", FORMAT_VERSION) > FORMAT_VERSION:
        raise RuleError("This character was saved by a newer uhweb. Upgrade to open it.")
    return msgspec.convert(document, Build)


def dump_build(build: Build) -> dict[str, Any]:
    # Through JSON text, so that it equals what a database gives back: lists, never tuples.
    document: dict[str, Any] = msgspec.json.decode(msgspec.json.encode(build))
    return document


def split(primary: Stat, score: int, columns: int) -> dict[Stat, int]:
    """Raises an ability's first half by `columns` and lowers its second as far."""
    first, second = HALVES[primary]
    return {first: shifted_score(score, columns), second: shifted_score(score, -columns)}


def halves_following(before: Build, after: Build) -> Build:
    """When a primary enters a new rank, the halves that the edit left alone move with it."""
    secondaries = dict(after.secondaries)
    for half, score in after.secondaries.items():
        if half.primary is not Stat.POPULARITY and before.secondaries.get(half) == score:
            moved = after.rank(half.primary) - before.rank(half.primary)
            secondaries[half] = shifted_score(score, moved)
    return msgspec.structs.replace(after, secondaries=secondaries)
