"""What can be put on a sheet in a campaign: its own entries, then the catalogs'."""

from dataclasses import dataclass
from typing import Any
from uuid import UUID

import msgspec

from campaigns.seats import Seat
from characters.editing.sections import has_list
from rules.build import ITEM_TYPES, Item
from rules.catalogs import CATALOGS, Catalog, Entry, Source
from rules.editions import CORE, Edition
from rules.folding import folded, name_order
from rules.playable import playable_item, plays_limitation
from rules.ranks import Rank

CAMPAIGN = "This campaign"
NEW_POWER = Rank.GOOD.standard


class OwnEntry(Entry, frozen=True, kw_only=True):
    """A campaign's entry, in the shape of a catalog's."""

    id: UUID
    model: Item

    def item(self, **fields: Any) -> Item:
        copied = msgspec.structs.asdict(self.model)
        del copied["id"]
        return type(self.model)(**copied | fields)


@dataclass(frozen=True)
class Shelf:
    """One kind of entry."""

    own: Catalog[OwnEntry]
    printed: Catalog[Entry]
    edition: Edition = CORE
    """What it lacks is not offered, but is still found by name, so that a file comes in whole."""

    def offers(self, name: str) -> bool:
        key = self.own.key
        played = key != "limitations" or plays_limitation(name, self.edition)
        return played and has_list(key, self.edition)

    def own_offered(self) -> list[OwnEntry]:
        """The campaign's entries, as the edition plays them."""
        return [
            msgspec.structs.replace(entry, model=playable_item(entry.model, self.edition))
            for entry in self.own
            if self.offers(entry.name)
        ]

    def find(self, name: str) -> Entry | None:
        return self.own.find(name) or self.printed.find(name)

    def search(self, text: str) -> list[Entry]:
        printed = (entry for entry in self.printed if not self.own.find(entry.name))
        offered = (entry for entry in (*self.own, *printed) if self.offers(entry.name))
        found = Catalog[Entry](self.own.key, offered).search(text)
        # A name that shows the text goes before an alias that holds it.
        exact, typed = self.find(text), folded(text)
        return sorted(found, key=lambda e: (e is not exact, typed not in folded(e.name)))

    def meant_by(self, text: str) -> Entry | None:
        """The entry of that name, or else the only one whose name begins so."""
        typed = folded(text)
        begun = [entry for entry in self.search(text) if folded(entry.name).startswith(typed)]
        return self.find(text) or (begun[0] if len(begun) == 1 else None)

    def item(self, name: str, **fields: Any) -> Item:
        """A known name brings its mechanics. Any other is a custom entry."""
        entry = self.find(name)
        if self.own.key == "powers" and not isinstance(entry, OwnEntry):
            fields.setdefault("number", NEW_POWER)
        return entry.item(**fields) if entry else ITEM_TYPES[self.own.key](name=name, **fields)


def shelves_of(seat: Seat | None) -> dict[str, Shelf]:
    """With no seat, the catalogs alone."""
    own: dict[str, list[OwnEntry]] = {key: [] for key in ITEM_TYPES}
    for row in seat.campaign.custom_entries.filter(present=True) if seat else ():
        item = msgspec.convert(row.item, ITEM_TYPES[row.catalog])
        own[row.catalog].append(
            OwnEntry(
                id=row.pk,
                model=item,
                name=item.name,
                summary=item.note,
                category=CAMPAIGN,
                source=Source.RULING,
                mechanics=item.mechanics,
            )
        )
    edition = seat.campaign.edition if seat else CORE
    return {
        key: Shelf(
            Catalog(key, sorted(entries, key=lambda e: name_order(e.name))),
            CATALOGS[key],
            edition=edition,
        )
        for key, entries in own.items()
    }
