"""Sheets hold copies of their mechanics. This finds today's for a copy that nobody has changed."""

from functools import cache
from typing import Any

import msgspec

from rules.datafiles import read_catalog, read_json
from rules.mechanics import Mechanic

Mechanics = tuple[Mechanic, ...]


class _Released(msgspec.Struct):
    names: list[str]
    """Its name, then its aliases."""
    mechanics: Mechanics


@cache
def _successors(catalog: str) -> dict[tuple[str, Mechanics], dict[str, Any]]:
    # The catalogs make items, so they cannot be imported by the module that defines those.
    today = {name: fields for t in read_catalog(catalog).values() for name, fields in t.items()}
    released = msgspec.convert(read_json("catalogs/format_1.json")[catalog], list[_Released])
    return {
        (name.casefold(), entry.mechanics): today[entry.names[0]]
        for entry in released
        for name in entry.names
    }


def mechanics_today(catalog: str, name: str, mechanics: Mechanics, variant: str = "") -> Mechanics:
    fields = _successors(catalog).get((name.casefold(), mechanics))
    if fields is None:
        return mechanics
    today = fields.get("variants", {}).get(variant.casefold(), fields.get("mechanics", ()))
    return msgspec.convert(today, Mechanics)
