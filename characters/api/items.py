"""These names live in `characters.custom.shapes`."""

from characters.custom.shapes import (
    ITEM_SHAPES,
    ContactItem,
    GearItem,
    Mechanics,
    Member,
    Named,
    NamedItem,
    PowerItem,
    QuirkItem,
    TalentItem,
    Text,
    WeaknessItem,
    item_reply,
    items_from,
    many,
)

__all__ = [
    "ITEM_SHAPES",
    "ContactItem",
    "GearItem",
    "Mechanics",
    "Member",
    "Named",
    "NamedItem",
    "PowerItem",
    "QuirkItem",
    "TalentItem",
    "Text",
    "WeaknessItem",
    "item_reply",
    "items_from",
    "many",
]
