"""The maps that come with the app, read from drawn.toml."""

import tomllib
from importlib.resources import files

import msgspec

from rules.areas import Area, Cell, Grid, Terrain
from rules.combat.state import Side


class Block(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    at: str
    label: str = ""
    terrain: Terrain = Terrain.OPEN
    tint: str = ""


class Fixture(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    what: str
    at: str
    name: str = ""


class DrawnMap(msgspec.Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    name: str
    columns: int
    rows: int
    areas: tuple[Block, ...]
    walls: tuple[str, ...] = ()
    stripes: tuple[str, ...] = ()
    things: tuple[Fixture, ...] = ()
    starts: dict[Side, tuple[str, ...]]

    @property
    def blocks(self) -> dict[Cell, Block]:
        bare = Grid(self.columns, self.rows)
        return {cell: block for block in self.areas for cell in bare.block(block.at)}

    @property
    def grid(self) -> Grid:
        areas = {cell.name: Area(each.label, each.terrain) for cell, each in self.blocks.items()}
        return Grid(self.columns, self.rows, areas=areas)


_TEXT = files("combat.maps").joinpath("drawn.toml").read_text(encoding="utf-8")
DRAWN_MAPS = msgspec.convert(tomllib.loads(_TEXT), dict[str, DrawnMap])
