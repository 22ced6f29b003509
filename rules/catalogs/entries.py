"""What each catalog records of an entry, and the item that it becomes on a sheet."""

from enum import StrEnum
from typing import Any, Literal

import msgspec

from rules.build import Contact, Gear, Item, Limitation, Power, Quirk, Talent, Weakness
from rules.mechanics import Bonus, Mechanic, Mode, Movement, stunts_in
from rules.ranks import RANK_BY_LABEL
from rules.stats import Stat

_SPEED_TABLES = {Mode.FLY: "flight", Mode.GLIDE: "flight", Mode.LEAP: "leaping"}
_SPEED_TABLES[Mode.TELEPORT] = "teleportation"


class Source(StrEnum):
    BOOK = "book"
    CLASSIC = "classic"
    RULING = "ruling"
    FAN_LIST = "fan list"


def _number(label: str) -> int | None:
    return RANK_BY_LABEL[label].standard if label else None


class Entry(msgspec.Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    name: str
    summary: str
    category: str
    source: Source
    aliases: tuple[str, ...] = ()
    keywords: tuple[str, ...] = ()
    """More words that a search finds it by. Unlike an alias, none is taken for its name."""
    mechanics: tuple[Mechanic, ...] = ()
    specialty: str = ""
    """What the player must name on taking it, such as `weapon`. Blank if nothing."""
    examples: tuple[str, ...] = ()
    """Specialties to suggest."""
    variants: dict[str, tuple[Mechanic, ...]] = {}
    """Mechanics in place of the usual, by a power's note or a weakness's effect, in lower case."""

    def item(self, **fields: Any) -> Item:
        return Item(**self._filled(fields))

    def _filled(self, fields: dict[str, Any], **copied: Any) -> dict[str, Any]:
        renamed = fields.get("name", self.name) != self.name
        own = {"name": self.name, "catalog_name": self.name if renamed else ""}
        variant = fields.get("effect", fields.get("note", "")).casefold()
        return own | {"mechanics": self.variants.get(variant, self.mechanics)} | copied | fields


class TalentEntry(Entry, frozen=True, kw_only=True):
    cost: int = 1
    """In slots, or points."""
    builds_on: tuple[str, ...] = ()
    only_at_creation: bool = False
    alone: bool = False
    """A new character who takes it has no other talent."""
    least_resources: str = ""
    contacts: int = 0
    """How many more contacts it brings."""

    @property
    def doubles(self) -> bool:
        """Whether paying for it again gives one more column."""
        return any(isinstance(mechanic, Bonus) for mechanic in self.mechanics)

    def item(self, **fields: Any) -> Talent:
        return Talent(**self._filled(fields))


class QuirkEntry(Entry, frozen=True, kw_only=True):
    points: int
    """What it costs. A bad quirk pays, so its points are negative."""
    rolls: tuple[int, int]
    """Its first and last d100 roll, among the good or the bad quirks of its category."""
    repeats: bool = False
    ranks: int = 0
    """The ranks that it adds to a score when a character is made."""
    ranks_of: Literal["", "physical", "mental", "resources"] = ""

    @property
    def good(self) -> bool:
        return self.points > 0

    def item(self, **fields: Any) -> Quirk:
        return Quirk(**self._filled(fields, points=self.points))


class PowerEntry(Entry, frozen=True, kw_only=True):
    slots: int = 1
    ranged: bool = False
    beats: Stat | None = None
    """The ability that it starts at least one rank above."""
    needs_limitation: bool = False
    pick_only: bool = False
    """Chance never gives it, so that adding it changes no seed's hero. A player may pick it."""
    rankless: bool = False
    """It needs no rank, and starts without one."""
    stunts: tuple[str, ...] = ()
    """Usual stunts with no mechanics. What they achieve is the Judge's call."""

    @property
    def usual_stunts(self) -> tuple[str, ...]:
        """Those with an effect of their own, then the rest."""
        return (*stunts_in(self.mechanics), *self.stunts)

    @property
    def table(self) -> str:
        """Where its reach is read: range, ground, flight, leaping, teleportation or nowhere."""
        for mechanic in self.mechanics:
            if isinstance(mechanic, Movement):
                return _SPEED_TABLES.get(mechanic.mode, "ground")
        return "range" if self.ranged else ""

    def item(self, **fields: Any) -> Power:
        return Power(**self._filled(fields, ranged=self.ranged, rankless=self.rankless))


class VehicleFigures(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    medium: Literal["land", "water", "air", "space"]
    ranks: tuple[str, str, str, str]
    """The names of its Control, Speed, Body and Protection."""
    pounds: int

    def __str__(self) -> str:
        names = ("Control", "Speed", "Body", "Protection")
        return ", ".join(f"{name} {rank}" for name, rank in zip(names, self.ranks, strict=True))


class GearEntry(Entry, frozen=True, kw_only=True):
    price: str
    """A rank's name."""
    shots: int | None = None
    vehicle: VehicleFigures | None = None

    def item(self, **fields: Any) -> Gear:
        return Gear(**self._filled(fields, price=_number(self.price)))


class ContactEntry(Entry, frozen=True, kw_only=True):
    resources: str = ""
    """The name of the highest rank that it can reach, where that is known."""
    aliens_only: bool = False

    def item(self, **fields: Any) -> Contact:
        return Contact(**self._filled(fields, resources=_number(self.resources)))


class LimitationEntry(Entry, frozen=True, kw_only=True):
    severity: str = ""
    """A rank's name, from Excellent for a nuisance to Unearthly for a crippling one."""

    def item(self, **fields: Any) -> Limitation:
        return Limitation(**self._filled(fields))


class WeaknessEntry(Entry, frozen=True, kw_only=True):
    rolls: tuple[int, int]

    def item(self, **fields: Any) -> Weakness:
        return Weakness(**self._filled(fields))
