"""A map of areas: their names, and the book's two ways of telling a distance."""

import re
from collections.abc import Iterator
from enum import StrEnum
from math import ceil, dist, floor, hypot
from string import ascii_uppercase
from typing import NamedTuple

import msgspec

from rules.errors import RuleError
from rules.wording import counted

MAX_SIDE = len(ascii_uppercase)
MAX_STORIES = 1000
# An area is a cube of 132 feet, and a story about 13.
STORIES_IN_AN_AREA = 10
# By ruler: about what two people sharing an area are apart.
_ADJACENT = 0.5

_NAME = re.compile(r"([A-Z])\s*([0-9]{1,2})")
_THROUGH = re.compile("[-–:]")


class Terrain(StrEnum):
    OPEN = "open"
    CLUTTER = "clutter"
    WATER = "water"


class Cell(NamedTuple):
    """An area, counted from 0 at the top left."""

    column: int
    row: int

    @property
    def name(self) -> str:
        return f"{ascii_uppercase[self.column]}{self.row + 1}"

    def middle(self, height: int = 0) -> "Spot":
        return Spot(self.column + 0.5, self.row + 0.5, height)


class Spot(msgspec.Struct, frozen=True):
    """In areas from the top left corner, and stories from the ground."""

    x: float
    y: float
    height: int = 0

    @property
    def cell(self) -> Cell:
        return Cell(floor(self.x), floor(self.y))


class Area(msgspec.Struct, frozen=True, omit_defaults=True):
    label: str = ""
    terrain: Terrain = Terrain.OPEN


PLAIN = Area()


class Grid(msgspec.Struct, frozen=True):
    columns: int
    rows: int
    ruler: bool = False
    """Distance is measured from point to point, not counted in areas."""
    areas: dict[str, Area] = {}
    """Those that are not plain, by name."""

    def cells(self) -> Iterator[Cell]:
        return (Cell(column, row) for row in range(self.rows) for column in range(self.columns))

    def holds(self, cell: Cell) -> bool:
        return 0 <= cell.column < self.columns and 0 <= cell.row < self.rows

    def area(self, cell: Cell) -> Area:
        return self.areas.get(cell.name, PLAIN) if self.holds(cell) else PLAIN

    def named(self, name: str, *, field: str = "area") -> Cell:
        found = _NAME.fullmatch(name.strip().upper())
        cell = Cell(ascii_uppercase.index(found[1]), int(found[2]) - 1) if found else None
        if cell is None or not self.holds(cell):
            last = Cell(self.columns - 1, self.rows - 1)
            raise RuleError(f"Name an area from A1 to {last.name}.", field=field)
        return cell

    def block(self, names: str) -> list[Cell]:
        """`B2`, or the rectangle between two corners: `A3-F4`."""
        corners = [self.named(name, field="areas") for name in _THROUGH.split(names, maxsplit=1)]
        columns, rows = (range(min(side), max(side) + 1) for side in zip(*corners, strict=True))
        return [Cell(column, row) for row in rows for column in columns]

    def settled(self, spot: Spot) -> Spot:
        """The nearest place where a token can stand."""
        x, y = (
            round(min(max(along, 0), side - 0.01), 2)
            for along, side in ((spot.x, self.columns), (spot.y, self.rows))
        )
        inside = Spot(x, y, spot.height)
        return inside if self.ruler else inside.cell.middle(spot.height)

    def distance(self, one: Spot, other: Spot) -> float:
        """Counting, a step to any neighboring area is 1: across a corner, and up, too."""
        ends = [(spot.x, spot.y, spot.height / STORIES_IN_AN_AREA) for spot in (one, other)]
        if self.ruler:
            return round(dist(*ends), 1)
        return max(abs(floor(a) - floor(b)) for a, b in zip(ends[0], ends[1], strict=True))

    def range_between(self, one: Spot, other: Spot) -> int:
        """0 is close enough to touch. Past that, part of an area counts as a whole one."""
        areas = self.distance(one, other)
        return 0 if areas <= _ADJACENT else ceil(areas)

    def charge_between(self, one: Spot, other: Spot) -> int:
        """Only whole areas add to a charge, but the shortest still counts as one."""
        return max(floor(self.distance(one, other)), 1)

    def distance_text(self, one: Spot, other: Spot) -> str:
        if self.range_between(one, other):
            return counted(self.distance(one, other), "area")
        return "adjacent" if self.ruler else "same area"

    def thrown(self, spot: Spot, heading: tuple[float, float], areas: int) -> Spot:
        """Where a slam ends: straight along the heading, or at the edge of the map."""
        step = hypot(*heading) if self.ruler else max(map(abs, heading))
        across, down = (part / step for part in heading)
        room = (
            (side - 0.01 - along if part > 0 else along) / abs(part)
            for along, part, side in ((spot.x, across, self.columns), (spot.y, down, self.rows))
            if part
        )
        length = min(areas, *room)
        length = length if self.ruler else floor(length)
        return self.settled(Spot(spot.x + across * length, spot.y + down * length, spot.height))
