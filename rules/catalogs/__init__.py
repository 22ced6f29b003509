"""The talents, quirks, powers and gear that a character can be given, read from rules/data/."""

from typing import Any

from rules.catalogs.catalog import Catalog
from rules.catalogs.entries import (
    ContactEntry,
    Entry,
    GearEntry,
    LimitationEntry,
    PowerEntry,
    QuirkEntry,
    Source,
    TalentEntry,
    WeaknessEntry,
)

__all__ = [
    "CATALOGS",
    "CONTACTS",
    "GEAR",
    "LIMITATIONS",
    "POWERS",
    "QUIRKS",
    "TALENTS",
    "WEAKNESSES",
    "Catalog",
    "Entry",
    "Source",
]

TALENTS = Catalog.load("talents", TalentEntry)
QUIRKS = Catalog.load("quirks", QuirkEntry)
POWERS = Catalog.load("powers", PowerEntry)
GEAR = Catalog.load("gear", GearEntry)
CONTACTS = Catalog.load("contacts", ContactEntry)
LIMITATIONS = Catalog.load("limitations", LimitationEntry)
WEAKNESSES = Catalog.load("weaknesses", WeaknessEntry)

CATALOGS: dict[str, Catalog[Any]] = {
    catalog.key: catalog
    for catalog in (TALENTS, QUIRKS, POWERS, GEAR, CONTACTS, LIMITATIONS, WEAKNESSES)
}
