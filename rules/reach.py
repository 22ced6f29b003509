"""How far a character can get across a map in one turn."""

from itertools import product
from math import floor, inf

import msgspec

from rules.areas import STORIES_IN_AN_AREA, Cell, Grid, Spot, Terrain
from rules.editions import Edition
from rules.harm.vitals import Body
from rules.mechanics import Mode
from rules.movement import speed_of
from rules.ranks import shifted_score
from rules.wording import counted

_SWIMMING = 1


class Pace(msgspec.Struct, frozen=True):
    """The areas safely crossed in a turn, on a way that enters each kind of terrain."""

    how: str
    open: float
    clutter: float
    water: float

    def through(self, terrain: Terrain) -> float:
        speed: float = getattr(self, terrain)
        return speed

    @property
    def best(self) -> float:
        return max(self.open, self.water)

    def halved(self) -> "Pace":
        speeds = (self.open, self.clutter, self.water)
        return Pace(self.how, *(speed if speed == inf else speed // 2 for speed in speeds))

    def text(self, terrains: set[Terrain]) -> str:
        """`3 areas on foot (2 in clutter)`, naming only the terrains given."""
        usual = self.open or self.water
        others = [
            f"{self.through(terrain):g} in {terrain}"
            for terrain in Terrain
            if terrain in terrains and self.through(terrain) not in (0, usual)
        ]
        far = "any distance" if usual == inf else counted(usual, "area")
        return f"{far} {self.how}" + (f" ({', '.join(others)})" if others else "")


def paces_of(body: Body, edition: Edition) -> list[Pace]:
    """On foot, then each power that crosses the map."""
    if body.rooted:
        return [Pace("on foot", 0, 0, 0)]
    legs = body.rank(edition.runs_with)
    run, slowed = (edition.running_speed(rank) for rank in (legs, legs.shifted(-1)))
    powers = (
        _by_power(f"by {movement.source}", movement.rule.mode, movement.number)
        for movement in body.profile.kit.movements
    )
    on_foot = Pace("on foot", run, slowed, min(run, _SWIMMING))
    paces = [on_foot, *(pace for pace in powers if pace.best)]
    return [pace.halved() for pace in paces] if body.dodging else paces


def _areas(mode: Mode, number: int) -> float:
    areas = speed_of(mode, number).areas
    return inf if areas is None else areas


def _by_power(how: str, mode: Mode, number: int) -> Pace:
    """Clutter holds a flier to land speed, and slows the ground-bound by a rank."""
    top = _areas(mode, number)
    if mode in (Mode.FLY, Mode.GLIDE):
        return Pace(how, top, _areas(Mode.RUN, number), top)
    if mode in (Mode.RUN, Mode.SWING):
        return Pace(how, top, _areas(mode, shifted_score(number, -1)), 0)
    if mode is Mode.SWIM:
        return Pace(how, 0, 0, top)
    return Pace(how, top, top, top)


def within_reach(grid: Grid, start: Spot, pace: Pace) -> set[Cell]:
    """The slowest terrain entered sets the whole turn's speed, so going around can be quicker."""
    aloft = start.height >= STORIES_IN_AN_AREA
    limits = {
        cell: pace.through(Terrain.OPEN if aloft else grid.area(cell).terrain)
        for cell in grid.cells()
    }
    reached = {start.cell}
    for speed in set(limits.values()):
        passable = {cell for cell, limit in limits.items() if limit >= speed}
        edge = {start.cell}
        for _ in range(floor(min(speed, len(limits)))):
            edge = {near for cell in edge for near in _around(cell)} & passable
            if not edge:
                break
            passable -= edge
            reached |= edge
    return reached


def _around(cell: Cell) -> list[Cell]:
    steps = product((-1, 0, 1), repeat=2)
    return [Cell(cell.column + across, cell.row + down) for across, down in steps]
