"""Asking a favor: table 4 shifts Popularity, and the other side's disposition sets the color."""

from collections.abc import Collection
from enum import StrEnum

import msgspec

from rules.build import Contact, Identity
from rules.datafiles import read_toml
from rules.editions import Edition
from rules.errors import RuleError
from rules.feats import Need, Shift
from rules.stats import Stat

POPULARITY_AS = {Identity.HERO: Stat.PRIMARY_IDENTITY, Identity.CIVILIAN: Stat.SECONDARY_IDENTITY}


class Disposition(StrEnum):
    FRIENDLY = "friendly"
    NEUTRAL = "neutral"
    UNFRIENDLY = "unfriendly"
    HOSTILE = "hostile"


_DATA = read_toml("favors.toml")

NEEDS = msgspec.convert(_DATA["needs"], dict[str, Need])
"""By how the one who is asked feels about the asker."""
SHIFTS = {key: Shift(row["columns"], row["label"]) for key, row in _DATA["shifts"].items()}
_OUTWEIGHED_BY = {"some_gain": "great_gain", "good_value": "high_value"}


def shifts_for(modifiers: Collection[str]) -> tuple[Shift, ...]:
    """Of two degrees of one thing, only the greater counts."""
    return tuple(
        shift
        for key, shift in SHIFTS.items()
        if key in modifiers and _OUTWEIGHED_BY.get(key) not in modifiers
    )


def knows(contact: Contact, identity: Identity) -> bool:
    return contact.knows in (identity, Identity.BOTH)


def disposition_of(stated: Disposition, *, contact: bool, opposite: bool) -> Disposition:
    if contact:
        return Disposition.FRIENDLY
    return Disposition.UNFRIENDLY if opposite and stated is not Disposition.HOSTILE else stated


def need_to_ask(disposition: Disposition, edition: Edition, *, allowed: bool = False) -> Need:
    """`allowed` is the Judge's call to let someone hostile be asked."""
    if disposition is not Disposition.HOSTILE or not allowed:
        return NEEDS[disposition]
    if not edition.may_ask_hostiles:
        raise RuleError(f"In {edition.name}, no roll sways someone hostile.", field="override")
    return Need.RED
