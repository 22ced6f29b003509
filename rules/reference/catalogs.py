"""The catalogs as an edition has them."""

from functools import cache
from typing import Any

from rules.catalogs import CATALOGS, Catalog, Entry
from rules.catalogs.entries import QuirkEntry
from rules.editions import Edition
from rules.playable import plays_limitation


def _is_played(entry: Entry, edition: Edition) -> bool:
    if isinstance(entry, QuirkEntry):
        return edition.quirks
    return plays_limitation(entry.name, edition)


@cache
def catalogs_in(edition: Edition) -> dict[str, Catalog[Any]]:
    """One with nothing left in it is left out."""
    played = {key: [e for e in all_ if _is_played(e, edition)] for key, all_ in CATALOGS.items()}
    return {key: Catalog(key, entries) for key, entries in played.items() if entries}
