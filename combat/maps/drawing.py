"""The map laid out for SVG, at 100 units to an area."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from math import ceil, hypot, sqrt
from string import ascii_uppercase

from campaigns.seats import Seat
from combat.maps.ground import UNIT, Danger, Ground, dangers_in, ground_of, squares
from combat.maps.selectors import Piece, Reach, pieces_for, reach_for, things_for
from combat.maps.services import picture_width
from combat.props import Shown
from combat.table import Table
from rules.areas import Cell, Grid, Spot, Terrain
from rules.combat.state import Zone
from rules.reach import within_reach

_LARGEST_RADIUS = 27
_HUDDLE = 92
_LABEL_HEIGHT = 24


@dataclass(frozen=True)
class Marker:
    piece: Piece
    x: int
    y: int
    radius: int
    slam_to: tuple[int, int] | None
    under: tuple[Piece, ...] = ()
    """Copies that look the same and stand on the same spot."""

    @property
    def count(self) -> int:
        return len(self.under) + 1 if self.under else 0

    @property
    def name(self) -> str:
        return f"{self.piece.group_name} ×{self.count}" if self.under else self.piece.name

    @property
    def keys(self) -> str:
        return " ".join(piece.id for piece in (self.piece, *self.under))

    @property
    def is_whole_group(self) -> bool:
        return bool(self.under) and self.count == self.piece.group_size and not self.piece.down


@dataclass(frozen=True)
class Label:
    x: int
    y: int
    lines: list[str]
    areas_across: int = 1

    @property
    def text(self) -> str:
        return " ".join(self.lines)


@dataclass(frozen=True)
class Shape:
    """Two SVG paths."""

    inside: str
    border: str


@dataclass(frozen=True)
class Filling:
    """An area full of smoke, darkness or the like."""

    area: str
    names: list[str]
    x: int
    y: int


@dataclass(frozen=True)
class Drawing:
    grid: Grid
    width: int
    height: int
    picture: str
    picture_size: tuple[int, int]
    lines: str
    terrains: dict[Terrain, str]
    labels: list[Label]
    letters: list[tuple[int, str]]
    numbers: list[tuple[int, int]]
    markers: list[Marker]
    pieces: list[Piece]
    reach: Reach | None
    reach_text: str
    reach_shapes: list[Shape]
    filled: tuple[Filling, ...] = ()
    ground: Ground | None = None
    dangers: tuple[Danger, ...] = ()
    captions: tuple[Filling, ...] = ()

    @property
    def movable(self) -> list[Piece]:
        return [piece for piece in self.pieces if piece.movable]

    @property
    def off_map(self) -> list[Piece]:
        return [piece for piece in self.movable if piece.spot is None and not piece.is_wreck]


def drawing_for(
    seat: Seat, table: Table, link: str = "", scene: Sequence[Shown] = ()
) -> Drawing | None:
    """`scene` is the things and hazards that the seat may see."""
    board = table.board
    if board is None:
        return None
    grid, reach = board.grid, reach_for(seat, table, board)
    pieces = pieces_for(seat, table, board, link)
    width, height, across = grid.columns * UNIT, grid.rows * UNIT, picture_width(board.row) * UNIT
    terrains = {grid.area(cell).terrain for cell in grid.cells()}
    ground = ground_of(grid, "" if board.row.picture else board.row.drawn)
    pieces = [p for p in pieces if not p.rescued] + things_for(seat, board, scene)
    filled, dangers = _fillings(grid, table.fight.zones), dangers_in(table.fight, grid, scene)
    labels = _labels(grid)
    return Drawing(
        grid=grid,
        width=width,
        height=height,
        picture=board.row.picture,
        picture_size=(round(across), round(across * board.row.aspect)),
        lines="".join(f"M{x} 0V{height}" for x in range(UNIT, width, UNIT))
        + "".join(f"M0 {y}H{width}" for y in range(UNIT, height, UNIT)),
        terrains=ground.terrains,
        labels=labels,
        letters=[(n * UNIT + UNIT // 2, ascii_uppercase[n]) for n in range(grid.columns)],
        numbers=[(n * UNIT + UNIT // 2, n + 1) for n in range(grid.rows)],
        markers=_markers(grid, pieces, labels),
        pieces=pieces,
        reach=reach,
        reach_text=", or ".join(pace.text(terrains) for pace in reach.paces) if reach else "",
        reach_shapes=_reach_shapes(grid, reach) if reach else [],
        filled=filled,
        ground=ground,
        dangers=dangers,
        captions=_captions(filled, dangers),
    )


def _captions(filled: tuple[Filling, ...], dangers: tuple[Danger, ...]) -> tuple[Filling, ...]:
    """One for each area, so that none is written over another."""
    names = {Cell(each.x // UNIT, each.y // UNIT): list(each.names) for each in filled}
    for danger in dangers:
        names.setdefault(danger.corner, []).append(danger.caption)
    return tuple(
        Filling(c.name, words, c.column * UNIT, c.row * UNIT) for c, words in names.items()
    )


def _fillings(grid: Grid, zones: tuple[Zone, ...]) -> tuple[Filling, ...]:
    return tuple(
        Filling(cell.name, names, cell.column * UNIT, cell.row * UNIT)
        for cell in (grid.cells() if zones else ())
        if (names := [zone.mark.name for zone in zones if zone.area == cell.name])
    )


def _point(spot: Spot) -> tuple[int, int]:
    return round(spot.x * UNIT), round(spot.y * UNIT)


def _border(cells: set[Cell]) -> str:
    return "".join(
        f"M{(column + max(across, 0)) * UNIT} {(row + max(down, 0)) * UNIT}{line}{UNIT}"
        for column, row in sorted(cells)
        for across, down, line in ((-1, 0, "v"), (1, 0, "v"), (0, -1, "h"), (0, 1, "h"))
        if (column + across, row + down) not in cells
    )


def _circle(grid: Grid, center: Spot, areas: float) -> str:
    (x, y), r = _point(center), round(min(areas, hypot(grid.columns, grid.rows)) * UNIT)
    return f"M{x - r} {y}a{r} {r} 0 1 0 {2 * r} 0a{r} {r} 0 1 0 -{2 * r} 0z"


def _reach_shapes(grid: Grid, reach: Reach) -> list[Shape]:
    """On foot, and by any power. A ruler's circle is for open ground."""
    starts = list(dict.fromkeys(reach.starts.values()))
    shapes = []
    for paces in (reach.paces[:1], reach.paces[1:]):
        ways = [(start, pace) for start in starts for pace in paces]
        if grid.ruler:
            circles = "".join(_circle(grid, start, pace.open) for start, pace in ways)
            shapes.append(Shape(circles, circles))
        else:
            cells = {cell for way in ways for cell in within_reach(grid, *way)}
            shapes.append(Shape(squares(cells), _border(cells)))
    return shapes


def _labels(grid: Grid) -> list[Label]:
    """A block of areas with one label shows it once, in its corner."""
    labels = []
    for cell in grid.cells():
        label, (column, row) = grid.area(cell).label, cell
        before = (grid.area(Cell(column - 1, row)), grid.area(Cell(column, row - 1)))
        if label and all(area.label != label for area in before):
            room = 2 if grid.area(Cell(column + 1, row)).label == label else 1
            labels.append(Label(column * UNIT, row * UNIT, [label], room))
    return labels


def _stacks(pieces: list[Piece]) -> list[list[Piece]]:
    """Copies share a token, unless something sets one apart."""
    stacks: dict[object, list[Piece]] = defaultdict(list)
    for piece in pieces:
        looks = (
            piece.group,
            piece.spot,
            piece.side,
            piece.down,
            piece.hidden,
            piece.states,
            piece.face,
        )
        stacks[looks if piece.group and not piece.slam else piece.id].append(piece)
    return list(stacks.values())


def _markers(grid: Grid, pieces: list[Piece], labels: list[Label]) -> list[Marker]:
    """Tokens on one spot huddle around it. Only those in view count, so none leaves a gap."""
    huddles: dict[tuple[int, int], list[list[Piece]]] = defaultdict(list)
    for stack in _stacks(pieces):
        if spot := stack[0].spot:
            huddles[_point(spot)].append(stack)
    markers = {}
    labeled = {(label.x + UNIT // 2, label.y + UNIT // 2) for label in labels}
    for (x, y), huddle in huddles.items():
        across = ceil(sqrt(len(huddle)))
        down = ceil(len(huddle) / across)
        headroom = _LABEL_HEIGHT if down > 1 and (x, y) in labeled else 0
        radius = min(_LARGEST_RADIUS, _HUDDLE // across // 2, (_HUDDLE - headroom) // down // 2)
        y += headroom // 2
        x = min(max(x, across * radius), grid.columns * UNIT - across * radius)
        y = min(max(y, down * radius), grid.rows * UNIT - down * radius)
        for index, (piece, *under) in enumerate(huddle):
            row, column = divmod(index, across)
            at = x + (2 * column + 1 - across) * radius, y + (2 * row + 1 - down) * radius
            slam_to = _point(piece.slam.to) if piece.slam else None
            markers[piece.id] = Marker(piece, *at, radius, slam_to, tuple(under))
    return [markers[piece.id] for piece in pieces if piece.id in markers]
