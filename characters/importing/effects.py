"""What each imported power and piece of gear will do, and which names want a second look."""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Any, NamedTuple, Protocol

import msgspec

from campaigns.jobs.progress import report
from characters.editing.sections import MAX_ITEMS
from characters.faces.icons import icon_for_power
from characters.importing.matching import as_rankless
from characters.importing.reading import Fields, Reading
from rules import mechanics as kinds
from rules.build import ITEM_TYPES, Item
from rules.catalogs import CATALOGS
from rules.descriptions import describe_item
from rules.editions import CORE, Edition

KEYS = ("powers", "gear")


class Spot(NamedTuple):
    """One entry of a reading."""

    reading: Reading
    catalog: str
    at: int

    @property
    def fields(self) -> Fields:
        return self.reading.items[self.catalog][self.at]

    @property
    def name(self) -> str:
        return str(self.fields["name"])

    @property
    def key(self) -> str:
        return name_key(self.name)

    @property
    def unranked(self) -> bool:
        return self.catalog == "powers" and self.fields["number"] is None

    @property
    def left_out(self) -> bool:
        return (self.catalog, self.at) in self.reading.left_out

    @property
    def words(self) -> str:
        """What the sheet said of it."""
        match = self.reading.match_of(self.catalog, self.at)
        own = None if self.fields.get("rankless") else self.fields.get("number")
        number = match.number if match else own
        name = self.name if number is None else f"{self.name} ({number})"
        return f"{name}: {self.fields['note']}" if self.fields["note"] else name

    @property
    def works_as(self) -> str:
        match = self.reading.match_of(self.catalog, self.at)
        return match.like if match else str(self.fields.get("catalog_name", ""))

    @property
    def guess(self) -> bool:
        match = self.reading.match_of(self.catalog, self.at)
        return bool(match and match.guess)

    @property
    def unknown(self) -> bool:
        """It does nothing, and not because the catalog's entry does nothing."""
        known = self.fields["mechanics"] or self.works_as
        return not (known or CATALOGS[self.catalog].find(self.name))


def name_key(name: str) -> str:
    return " ".join(name.casefold().split())


def spots_in(reading: Reading) -> Iterator[Spot]:
    """Those that will be imported."""
    return (spot for spot in every_spot_in(reading) if not spot.left_out)


def every_spot_in(reading: Reading) -> Iterator[Spot]:
    for catalog in KEYS:
        count = min(len(reading.items.get(catalog, ())), MAX_ITEMS)
        yield from (Spot(reading, catalog, at) for at in range(count))


@dataclass(frozen=True)
class Effect:
    spot: Spot
    item: Item
    """As it will be saved."""
    sentences: list[str]
    fights: bool

    @property
    def icon(self) -> str:
        return icon_for_power(msgspec.structs.replace(self.item, catalog_name=self.spot.works_as))

    @property
    def borrowed(self) -> str:
        """The catalog entry that it works as, where its name does not say so."""
        return "" if name_key(self.spot.works_as) == self.spot.key else self.spot.works_as

    @property
    def waits_for_a_rank(self) -> bool:
        return self.spot.unranked and len(self.item.mechanics) < len(self.spot.fields["mechanics"])

    def plain(self) -> dict[str, Any]:
        spot = self.spot
        return {
            "list": spot.catalog,
            "name": spot.name,
            "sentences": self.sentences,
            "fights": self.fights,
            "works_as": spot.works_as or None,
            "guess": spot.guess,
        }


def effect_of(spot: Spot, edition: Edition = CORE) -> Effect:
    fields = as_rankless(spot.fields) if spot.unranked else spot.fields
    item = msgspec.convert(fields | {"id": ""}, ITEM_TYPES[spot.catalog])
    lines = describe_item(item, edition) if item.mechanics else []
    fights = any(_counts_in_a_fight(mechanic) for mechanic in item.mechanics)
    return Effect(spot, item, [f"{line.rstrip('.')}." for line in lines], fights and bool(lines))


def _counts_in_a_fight(mechanic: kinds.Mechanic) -> bool:
    if any(kinds.stunts_in([mechanic])) or isinstance(mechanic, kinds.Limit | kinds.Basis):
        return False
    return not (isinstance(mechanic, kinds.Use) and mechanic.only_asks)


class Doubt(NamedTuple):
    """A name that is unknown or guessed at, and the first place where it is."""

    spot: Spot
    position: int
    entries: int

    def plain(self) -> dict[str, Any]:
        spot = self.spot
        guess = {"guess": spot.guess, "works_as": spot.works_as or None}
        return {"name": spot.name, "count": self.entries} | guess


class Considered(Protocol):
    reading: Reading
    ticked: bool
    left_alone: list[str]


def doubts_in(rows: Iterable[Considered]) -> list[Doubt]:
    """Among the ticked rows, the commonest first."""
    counts: Counter[str] = Counter()
    first: dict[str, tuple[Spot, int]] = {}
    for position, row in enumerate(rows):
        report("Checking", position)
        for spot in spots_in(row.reading) if row.ticked else ():
            if spot.guess or (spot.unknown and spot.key not in row.left_alone):
                counts[spot.key] += 1
                first.setdefault(spot.key, (spot, position))
    return [Doubt(*first[key], count) for key, count in counts.most_common()]
