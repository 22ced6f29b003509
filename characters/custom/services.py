"""Entries that a Judge keeps for the whole campaign."""

from uuid import UUID

from django.shortcuts import get_object_or_404

from campaigns.errors import Refusal
from campaigns.journal.lines import Line, Name, describes
from campaigns.journal.writing import writing
from campaigns.seats import Seat
from characters.bodies import plain
from characters.custom.selectors import shelves_of
from characters.models import CustomEntry
from rules.build import Item
from rules.editions import Edition
from rules.events import Event

MAX_ENTRIES = 500


class EntryKept(Event, frozen=True, tag="campaign.entry_kept"):
    name: str
    catalog: str
    removed: bool = False


@describes(EntryKept)
def _entry_kept(event: EntryKept, edition: Edition) -> Line:
    pattern = "{} leaves the campaign’s {}." if event.removed else "{} joins the campaign’s {}."
    return Line(pattern, (Name(event.name), event.catalog))


def keep_entry(*, seat: Seat, catalog: str, item: Item) -> CustomEntry:
    """Replaces an entry of the same name. Sheets that already hold a copy keep theirs."""
    seat.require_judge()
    with writing(seat) as draft:
        entries = draft.campaign.custom_entries.filter(present=True)
        if twin := shelves_of(seat)[catalog].own.find(item.name):
            entry = draft.track(entries.get(pk=twin.id))
            entry.item = plain(item)
        elif entries.count() >= MAX_ENTRIES:
            raise Refusal(f"A campaign keeps {MAX_ENTRIES} entries at most.")
        else:
            entry = CustomEntry(campaign=draft.campaign, catalog=catalog, item=plain(item))
            draft.create(entry)
        draft.announce(EntryKept(item.name, catalog))
    return entry


def remove_entry(*, seat: Seat, entry_id: UUID) -> None:
    seat.require_judge()
    with writing(seat) as draft:
        entries = draft.campaign.custom_entries.filter(present=True)
        entry = draft.track(get_object_or_404(entries, pk=entry_id))
        entry.present = False
        draft.announce(EntryKept(str(entry), entry.catalog, removed=True))
