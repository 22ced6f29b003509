"""Drawing an encounter's map. All of it is the Judge's."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from math import ceil
from typing import IO
from uuid import UUID

import msgspec

from campaigns.errors import Refusal
from campaigns.journal.writing import Draft
from campaigns.seats import Seat
from characters.bodies import plain
from characters.portraits.pictures import aspect_of, digest_of, picture_from
from combat.changes import changing, report
from combat.maps.board import Board, grid_of, tokens_of
from combat.maps.events import MapChanged, Redrawn
from combat.maps.models import AreaMap, MapPicture, Token
from combat.models import Combatant, Encounter
from combat.settling import settle
from combat.table import Table
from rules.areas import MAX_SIDE, PLAIN, Area, Cell, Spot, Terrain
from rules.combat.props import Thing
from rules.combat.state import Side

PICTURE_SIDE = 2048
LABEL_LENGTH = 24
_SLIVER = 0.05
DRAWN = ("columns", "rows", "ruler", "areas", "picture", "aspect", "drawn")


def board_at(table: Table) -> Board:
    if table.board is None:
        raise Refusal("This fight has no map.")
    return table.board


def _drawing(row: AreaMap) -> dict[str, object]:
    return {field: getattr(row, field) for field in DRAWN}


def _tell(draft: Draft, table: Table, change: Redrawn) -> None:
    report(draft, table, MapChanged(table.encounter.name, change))
    draft.entry.routine = True


@contextmanager
def _redrawing(seat: Seat, encounter_id: UUID, change: Redrawn) -> Iterator[Board]:
    seat.require_judge()
    with changing(seat, encounter_id) as (draft, table):
        board = board_at(table)
        before = _drawing(board.row)
        yield board
        if _drawing(board.row) != before:
            _tell(draft, table, change)


def set_up_map(
    *,
    seat: Seat,
    encounter_id: UUID,
    columns: int | None = None,
    rows: int | None = None,
    ruler: bool | None = None,
) -> None:
    """Adds the map, brings back one that was put away, or adjusts it. What is left out stays."""
    seat.require_judge()
    with changing(seat, encounter_id) as (draft, table):
        kept = AreaMap.objects.filter(encounter=table.encounter).first()
        row = draft.track(kept) if kept else draft.create(AreaMap(encounter=table.encounter))
        tokens, before = tokens_of(table.encounter, draft), _drawing(row)
        row.present = True
        row.ruler = row.ruler if ruler is None else ruler
        if row.picture:
            _rescale(row, tokens, columns or row.columns, table)
        else:
            row.columns, row.rows = columns or row.columns, rows or row.rows
        if table.board is None:
            _line_up(draft, table, row, tokens)
            _set_things_down(table, row)
            _tell(draft, table, Redrawn.ADDED)
        elif _drawing(row) != before:
            _tell(draft, table, Redrawn.ADJUSTED)
        if table.encounter.zones or table.props:
            settle(draft, table.encounter)


def _line_up(draft: Draft, table: Table, row: AreaMap, tokens: Mapping[str, Token]) -> None:
    """The sides start an area in from either edge, with any bystanders between them."""
    inset = int(row.columns > 3)
    for key, combatant in table.rows.items():
        column = inset if combatant.side == Side.HEROES else row.columns - 1 - inset
        cell = Cell(column, (row.rows - 1) // 2)
        if combatant.side == Side.BYSTANDERS:
            cell = Cell(row.columns // 2, 0)
        spot = plain(cell.middle())
        if key not in tokens:
            draft.create(Token(combatant=combatant, spot=spot))
        elif not tokens[key].present:
            tokens[key].present, tokens[key].spot = True, spot


def _set_things_down(table: Table, row: AreaMap) -> None:
    """Along the bottom edge. The hidden come last, so that they leave no gap."""
    things = (prop for prop in table.fight.props.values() if isinstance(prop, Thing))
    rows = [table.props[thing.id] for thing in sorted(things, key=lambda thing: thing.hidden)]
    for place, stored in enumerate(each for each in rows if each.spot is None):
        stored.spot = plain(Cell(place % row.columns, row.rows - 1).middle())


def _fit_rows(row: AreaMap) -> None:
    row.rows = min(max(ceil(row.columns * row.aspect - _SLIVER), 1), MAX_SIDE)


def picture_width(row: AreaMap) -> float:
    """In areas. Only a picture too tall for the grid is narrower than it."""
    return min(row.columns, (MAX_SIDE + _SLIVER) / row.aspect)


def _rescale(row: AreaMap, tokens: Mapping[str, Token], columns: int, table: Table) -> None:
    """Tokens, things and marked areas stay on the same part of the picture."""
    if columns == row.columns:
        return
    old, width = grid_of(row), picture_width(row)
    row.columns = columns
    _fit_rows(row)
    factor = picture_width(row) / width

    def scaled(spot: Spot, by: float) -> Spot:
        return Spot(round(spot.x * by, 2), round(spot.y * by, 2), spot.height)

    under = {c.name: old.area(scaled(c.middle(), 1 / factor).cell) for c in grid_of(row).cells()}
    row.areas = plain({name: area for name, area in under.items() if area != PLAIN})
    for token in tokens.values():
        token.spot = plain(scaled(msgspec.convert(token.spot, Spot), factor))
        token.set_out = token.slam = None
    for prop in table.props.values():
        prop.spot = prop.spot and plain(scaled(msgspec.convert(prop.spot, Spot), factor))


def mark_areas(
    *, seat: Seat, encounter_id: UUID, areas: str, label: str = "", terrain: str = Terrain.OPEN
) -> None:
    """`areas` is one name or two corners. Open and with no label, they are plain again."""
    with _redrawing(seat, encounter_id, Redrawn.MARKED) as board:
        mark = Area(label, Terrain(terrain))
        marked = board.grid.areas | {cell.name: mark for cell in board.grid.block(areas)}
        board.row.areas = plain({name: area for name, area in marked.items() if area != PLAIN})


def set_picture(*, seat: Seat, encounter_id: UUID, upload: IO[bytes] | None) -> None:
    seat.require_judge()
    # Too slow to do under the lock.
    webp = None if upload is None else picture_from(upload, side=PICTURE_SIDE)
    with _redrawing(seat, encounter_id, Redrawn.PICTURE) as board:
        row = board.row
        row.picture = digest_of(webp) if webp else ""
        if webp:
            MapPicture.objects.get_or_create(
                campaign=seat.campaign, digest=row.picture, defaults={"webp": webp}
            )
            row.aspect = aspect_of(webp)
            _fit_rows(row)


def remove_map(*, seat: Seat, encounter_id: UUID) -> None:
    """The fight goes on without it. Setting it up again brings it back as it was drawn."""
    seat.require_judge()
    with changing(seat, encounter_id) as (draft, table):
        board_at(table).row.present = False
        _tell(draft, table, Redrawn.REMOVED)
        if table.fight.zones or table.props:
            settle(draft, table.encounter)


def copy_map(
    draft: Draft, original: Table, encounter: Encounter, twins: Mapping[str, Combatant]
) -> None:
    """`twins` has the new encounter's combatants, by the ids of those that they copy."""
    if board := original.board:
        draft.create(AreaMap(encounter=encounter, **_drawing(board.row)))
        for key, twin in twins.items():
            if spot := board.spot(key):
                draft.create(Token(combatant=twin, spot=plain(spot)))
