"""Giving an encounter one of the drawn maps, with its things and everyone in place."""

from itertools import cycle
from uuid import UUID, uuid4

from campaigns.errors import Refusal
from campaigns.seats import Seat
from characters.bodies import plain
from combat.changes import changing, check_not_over, report
from combat.maps.drawn import DRAWN_MAPS, DrawnMap
from combat.maps.events import MapChanged, Redrawn
from combat.maps.services import board_at, set_up_map
from combat.scenes.services import add_props, remove_prop
from combat.table import Table
from rules.combat.order import units
from rules.combat.props import Prop, Thing
from rules.combat.scene.catalog import new_thing
from rules.combat.state import Fight


def use_drawn_map(*, seat: Seat, encounter_id: UUID, drawn: str) -> None:
    """One entry. It takes the place of any map there was, and of that map's own things."""
    seat.require_judge()
    if (plan := DRAWN_MAPS.get(drawn)) is None:
        raise Refusal("There is no such map.", field="drawn")
    with changing(seat, encounter_id) as (draft, before):
        check_not_over(before.encounter)
        if before.board is None:
            set_up_map(seat=seat, encounter_id=encounter_id)
        else:
            report(draft, before, MapChanged(before.encounter.name, Redrawn.ADJUSTED))
        with changing(seat, encounter_id) as (_, table):
            leftovers = _things_of_its_map(table)
            _lay_out(table, drawn, plan)
        for prop_id in leftovers:
            remove_prop(seat=seat, encounter_id=encounter_id, prop_id=prop_id)
        add_props(seat=seat, encounter_id=encounter_id, make=lambda fight: _things(fight, plan))
        draft.entry.routine = True


def _things_of_its_map(table: Table) -> list[str]:
    """Known by name, so the Judge keeps one by renaming it."""
    plan = DRAWN_MAPS.get(board_at(table).row.drawn)
    things = {p.name: p.id for p in reversed(table.fight.props.values()) if isinstance(p, Thing)}
    names = [fixture.name or fixture.what for fixture in plan.things] if plan else []
    return [things[name] for name in names if name in things]


def _lay_out(table: Table, key: str, plan: DrawnMap) -> None:
    board, grid = board_at(table), plan.grid
    row = board.row
    row.drawn, row.picture, row.ruler, row.entrances = key, "", False, []
    row.columns, row.rows, row.areas = grid.columns, grid.rows, plain(grid.areas)
    starts = {side: cycle(areas) for side, areas in plan.starts.items()}
    # The hidden come last, so that they leave no gap.
    groups = units(table.fight.fighters.values())
    for unit in sorted(groups, key=lambda unit: (unit[0].who.hidden, unit[0].position)):
        spot = plain(grid.named(next(starts[unit[0].side])).middle())
        for token in filter(None, (board.tokens.get(fighter.id) for fighter in unit)):
            token.present, token.spot, token.set_out, token.slam = True, spot, None, None


def _things(fight: Fight, plan: DrawnMap) -> list[Prop]:
    things: list[Prop] = []
    for fixture in plan.things:
        thing = new_thing(fixture.what)
        thing.id, thing.name = str(uuid4()), fixture.name or fixture.what
        fight.move_to(thing.id, plan.grid.named(fixture.at).middle())
        things.append(thing)
    return things
