"""Sheets hold copies of their mechanics. This finds today's for a copy that nobody has changed."""

from functools import cache

import msgspec

from rules.datafiles import read_json, read_toml
from rules.mechanics import Mechanic

Mechanics = tuple[Mechanic, ...]


class _Released(msgspec.Struct):
    names: list[str]
    """Its name, then its aliases."""
    mechanics: Mechanics


@cache
def _successors(catalog: str) -> dict[tuple[str, Mechanics], Mechanics]:
    # The catalogs make items, so they cannot be imported by the module that defines those.
    tables = read_toml(f"catalogs/{catalog}.toml").values()
    today = {name: fields.get("mechanics", ()) for t in tables for name, fields in t.items()}
    released = msgspec.convert(read_json("catalogs/format_1.json")[catalog], list[_Released])
    return {
        (name.casefold(), entry.mechanics): msgspec.convert(today[entry.names[0]], Mechanics)
        for entry in released
        for name in entry.names
    }


def mechanics_today(catalog: str, name: str, mechanics: Mechanics) -> Mechanics:
    return _successors(catalog).get((name.casefold(), mechanics), mechanics)
