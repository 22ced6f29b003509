"""What lies under the tokens, as SVG paths: terrain, a drawn map's tints and walls, and hazards."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass

from combat.maps.drawn import DRAWN_MAPS
from combat.props import Shown
from rules.areas import Cell, Grid, Terrain
from rules.combat.props import Hazard
from rules.combat.state import Fight

UNIT = 100


@dataclass(frozen=True)
class Ground:
    name: str
    width: int
    height: int
    terrains: dict[Terrain, str]
    tints: dict[str, str]
    walls: str
    stripes: str


@dataclass(frozen=True)
class Danger:
    """A hazard, over the areas that it fills."""

    caption: str
    corner: Cell
    shape: str
    middles: list[tuple[int, int]]
    """Where its icon goes."""
    icon: str
    nature: str
    hidden: bool
    everywhere: bool


def squares(cells: Iterable[Cell]) -> str:
    return "".join(
        f"M{c.column * UNIT} {c.row * UNIT}h{UNIT}v{UNIT}h-{UNIT}z" for c in sorted(cells)
    )


def _path(lines: Iterable[str]) -> str:
    """Each line is points in areas: `0,1 2.5,1`."""
    numbers = (line.replace(",", " ").split() for line in lines)
    return "".join("M" + " ".join(str(round(float(n) * UNIT)) for n in line) for line in numbers)


def ground_of(grid: Grid, drawn: str) -> Ground:
    plan = DRAWN_MAPS.get(drawn)
    terrains: dict[Terrain, list[Cell]] = defaultdict(list)
    for cell in grid.cells():
        terrains[grid.area(cell).terrain].append(cell)
    tints: dict[str, list[Cell]] = defaultdict(list)
    for cell, block in plan.blocks.items() if plan else ():
        tints[block.tint].append(cell)
    return Ground(
        name=plan.name if plan else "",
        width=grid.columns * UNIT,
        height=grid.rows * UNIT,
        terrains={kind: squares(cells) for kind, cells in terrains.items() if kind != Terrain.OPEN},
        tints={tint: squares(cells) for tint, cells in tints.items() if tint},
        walls=_path(plan.walls) if plan else "",
        stripes=_path(plan.stripes) if plan else "",
    )


SKETCHES = {key: ground_of(plan.grid, key) for key, plan in DRAWN_MAPS.items()}
"""Each drawn map's picture, for choosing one."""


def dangers_in(fight: Fight, grid: Grid, scene: Iterable[Shown]) -> tuple[Danger, ...]:
    """`scene` is what the reader may see. A hazard on people, not on areas, is not drawn."""
    dangers = []
    for shown in scene:
        hazard = fight.props[shown.id]
        if not isinstance(hazard, Hazard) or hazard.over:
            continue
        everywhere = not (hazard.areas or hazard.on)
        if cells := [cell for cell in grid.cells() if everywhere or cell.name in hazard.areas]:
            middles = [(c.column * UNIT + UNIT // 2, c.row * UNIT + UNIT // 2) for c in cells]
            dangers.append(
                Danger(
                    caption=f"{shown.name} · {shown.figure}",
                    corner=cells[0],
                    shape=squares(cells),
                    middles=[] if everywhere else middles,
                    icon=shown.face.icon,
                    nature=hazard.nature,
                    hidden=shown.hidden,
                    everywhere=everywhere,
                )
            )
    return tuple(dangers)
