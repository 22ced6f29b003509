"""A character's build: what the player chose, apart from wounds, Karma and secrets.

It is stored as one JSON document. A new field needs a default, so that old documents still open.
"""

from collections.abc import Iterator
from enum import StrEnum
from secrets import token_hex
from typing import Any, TypeVar

import msgspec
from msgspec.structs import force_setattr, replace

from rules.errors import RuleError
from rules.mechanics import Mechanic
from rules.ranks import Rank, rank_of, shifted_score
from rules.stats import HALVES, Stat, in_sheet_order
from rules.upgrades import mechanics_today

FORMAT_VERSION = 2
"""A build of format 1 has the same shape, and the mechanics of an older catalog."""

_Kind = TypeVar("_Kind", bound=Mechanic)
_Item = TypeVar("_Item", bound="Item")


class Item(msgspec.Struct, frozen=True, kw_only=True, omit_defaults=True):
    id: str = msgspec.field(default_factory=lambda: token_hex(4))
    name: str
    note: str = ""
    mechanics: tuple[Mechanic, ...] = ()
    """Copied from the catalog, so that a change there never changes a character."""
    catalog_name: str = ""
    """The entry that it came from, where that is not its name."""

    @property
    def origin_name(self) -> str:
        return self.catalog_name or self.name


class Conditional(StrEnum):
    HYPEREXHAUSTIVE = "hyperexhaustive"
    HYPERKINETIC = "hyperkinetic"


class Reward(StrEnum):
    RANK = "rank"
    POINT = "point"


class Limitation(Item, frozen=True, kw_only=True):
    """On a finished sheet, any rank that it earned is already in its power's number."""

    earns: Reward | None = None
    """Chosen when building with points. None is a rank that even a draft's number holds."""


class Power(Item, frozen=True, kw_only=True):
    number: int
    ranged: bool = False
    """It reaches as far as the standard range of its rank."""
    limitations: tuple[Limitation, ...] = ()
    stunts: tuple[str, ...] = ()
    conditional: Conditional | None = None
    stimulus: str = ""
    """What sets it off, if it is hyperkinetic."""
    rankless: bool = False
    """It works or it does not, so its number is neither shown nor rolled."""

    @property
    def rank(self) -> Rank:
        return rank_of(self.number)


class Trait(Item, frozen=True, kw_only=True):
    specialty: str = ""
    level: int = 1
    """Each level after the first is one more column."""


class Talent(Trait, frozen=True, kw_only=True):
    pass


class Quirk(Trait, frozen=True, kw_only=True):
    points: int = 0
    """What each level costs. A bad quirk pays, so its points are negative."""


class Gear(Item, frozen=True, kw_only=True):
    price: int | None = None
    """A rank number, like Resources."""
    quantity: int = 1


class Identity(StrEnum):
    HERO = "hero"
    CIVILIAN = "civilian"
    BOTH = "both"


class Contact(Item, frozen=True, kw_only=True):
    person: str = ""
    """Who it is. The name says what kind of contact it is, and this may wait until play."""
    knows: Identity = Identity.BOTH
    resources: int | None = None


class Weakness(Item, frozen=True, kw_only=True):
    trigger: str = ""
    effect: str = ""
    duration: str = ""


ITEM_TYPES: dict[str, type[Item]] = {
    "powers": Power,
    "talents": Talent,
    "gear": Gear,
    "quirks": Quirk,
    "contacts": Contact,
    "weaknesses": Weakness,
    "limitations": Limitation,
}
"""By the key of each one's catalog."""


class Form(msgspec.Struct, frozen=True, kw_only=True, omit_defaults=True):
    """A battle suit or a transformation."""

    id: str = msgspec.field(default_factory=lambda: token_hex(4))
    name: str
    note: str = ""
    abilities: dict[Stat, int] = {}
    """Only those that differ from the usual form's."""
    secondaries: dict[Stat, int] = {}
    powers: tuple[Power, ...] = ()
    keeps_powers: bool = False
    """The usual form's powers work in this one too."""

    def __post_init__(self) -> None:
        for field in ("abilities", "secondaries"):
            force_setattr(self, field, in_sheet_order(getattr(self, field)))


class Nature(StrEnum):
    """What a body is made of. rules/data/natures.toml says what each is spared."""

    LIVING = "living"
    ROBOT = "robot"
    UNDEAD = "undead"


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
    origin: str = ""
    quirks: tuple[Quirk, ...] = ()
    contacts: tuple[Contact, ...] = ()
    weaknesses: tuple[Weakness, ...] = ()
    forms: tuple[Form, ...] = ()
    hyperkinetic: dict[Stat, str] = {}
    """The abilities that surge, each with what sets it off."""
    nature: Nature = Nature.LIVING

    def __post_init__(self) -> None:
        for field in ("abilities", "secondaries", "hyperkinetic"):
            force_setattr(self, field, in_sheet_order(getattr(self, field)))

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
        """Everything whose mechanics are in effect."""
        yield from (*self.powers, *self.talents, *self.gear, *self.quirks, *self.weaknesses)

    def has(self, name: str) -> bool:
        """Whether it has a talent or quirk of that name."""
        return any(
            name in (trait.name, trait.catalog_name) for trait in (*self.talents, *self.quirks)
        )

    def mechanics(self, kind: type[_Kind]) -> Iterator[tuple[Item, _Kind]]:
        """Every mechanic of one kind, with the item that carries it."""
        for item in self.items():
            yield from ((item, found) for found in item.mechanics if isinstance(found, kind))

    def all_powers(self) -> tuple[Power, ...]:
        """The powers of every form."""
        return (*self.powers, *(power for form in self.forms for power in form.powers))

    def changing_power(self, power_id: str, **fields: Any) -> "Build":
        """In whichever form has it."""

        def changed(powers: tuple[Power, ...]) -> tuple[Power, ...]:
            return tuple(replace(p, **fields) if p.id == power_id else p for p in powers)

        forms = tuple(replace(form, powers=changed(form.powers)) for form in self.forms)
        return replace(self, powers=changed(self.powers), forms=forms)

    def in_form(self, form_id: str | None) -> "Build":
        """The build in effect. No id, or that of a form since removed, gives the usual one."""
        form = next((form for form in self.forms if form.id == form_id), None)
        if form is None:
            return self
        kept = {
            half: n for half, n in self.secondaries.items() if half.primary not in form.abilities
        }
        return replace(
            self,
            abilities=self.abilities | form.abilities,
            secondaries=kept | form.secondaries,
            powers=(*self.powers, *form.powers) if form.keeps_powers else form.powers,
            forms=(),
        )


def number_of(item: Item, stated: int | None) -> int:
    """A mechanic's own figure, or else the number of the power that carries it."""
    if stated is not None:
        return stated
    return item.number if isinstance(item, Power) else 0


def load_build(document: dict[str, Any]) -> Build:
    if document.get("version", FORMAT_VERSION) > FORMAT_VERSION:
        raise RuleError("This character was saved by a newer uhweb. Upgrade to open it.")
    build = msgspec.convert(document, Build)
    return build if build.version == FORMAT_VERSION else _upgraded(build)


def upgraded_item(catalog: str, item: _Item) -> _Item:
    """An entry of format 1, with today's mechanics unless someone had changed its own."""
    variant = item.effect if isinstance(item, Weakness) else item.note
    item = replace(item, mechanics=mechanics_today(catalog, item.name, item.mechanics, variant))
    if isinstance(item, Power):
        return replace(item, limitations=_upgraded_all("limitations", item.limitations))
    return item


def _upgraded_all(catalog: str, items: tuple[_Item, ...]) -> tuple[_Item, ...]:
    return tuple(upgraded_item(catalog, item) for item in items)


def _upgraded(build: Build) -> Build:
    lists = ("powers", "talents", "gear", "quirks", "weaknesses")
    return replace(
        build,
        version=FORMAT_VERSION,
        forms=tuple(replace(f, powers=_upgraded_all("powers", f.powers)) for f in build.forms),
        **{key: _upgraded_all(key, getattr(build, key)) for key in lists},
    )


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
    return replace(after, secondaries=secondaries)
