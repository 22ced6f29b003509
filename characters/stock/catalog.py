"""The stock NPCs, read from npcs.toml."""

import tomllib
from functools import cache
from importlib.resources import files
from typing import Any

from django.utils.text import slugify

from campaigns.api.support import valid
from characters.api.shapes import NewCharacter, build_from
from rules.build import Build
from rules.catalogs import Catalog, Entry, Source


class StockNpc(Entry, frozen=True, kw_only=True):
    """Its summary is its line of flavor, and its category is its group."""

    key: str
    advice: str
    """How to use any NPC of its group."""
    tactics: str
    unique: bool
    build: Build


@cache
def stock() -> Catalog[StockNpc]:
    written = tomllib.loads(files(__package__).joinpath("npcs.toml").read_text("utf-8"))
    npcs = (_read(npc, group) for group in written["groups"] for npc in group["npcs"])
    return Catalog("stock", npcs)


def stock_npc(key: str) -> StockNpc | None:
    return next((npc for npc in stock() if npc.key == key), None)


def _read(npc: dict[str, Any], group: dict[str, Any]) -> StockNpc:
    sheet = valid(NewCharacter, npc["sheet"])
    build = build_from(sheet)
    return StockNpc(
        key=slugify(sheet["name"]),
        name=sheet["name"],
        summary=npc["flavor"],
        category=group["name"],
        source=Source.RULING,
        aliases=(*npc.get("keywords", ()), *(item.name for item in build.items())),
        advice=group["advice"],
        tactics=npc.get("tactics", ""),
        unique=group.get("unique", False),
        build=build,
    )
