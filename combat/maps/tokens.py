"""Moving tokens: by hand, or where a slam throws them."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from uuid import UUID

from campaigns.errors import Refusal
from campaigns.journal.writing import Draft
from campaigns.seats import Seat
from characters.bodies import plain
from combat.access import fighter_for, require_play
from combat.changes import changing, report
from combat.maps.board import SetOut, Slam
from combat.maps.events import Step, TokenMoved
from combat.maps.models import Token
from combat.maps.services import board_at
from combat.settling import settle
from combat.table import Table
from rules.areas import Grid, Spot
from rules.combat.events import Attacked
from rules.combat.order import unit_of
from rules.combat.scene.events import Smashed
from rules.combat.scene.slams import heading_of
from rules.combat.state import Fighter
from rules.events import Event
from rules.harm.events import Check, Checked


def place_name(grid: Grid, spot: Spot) -> str:
    label = grid.area(spot.cell).label
    return f"{spot.cell.name} ({label})" if label else spot.cell.name


def may_move_now(seat: Seat, table: Table) -> bool:
    return seat.is_judge or table.encounter.status in ("ready", "running")


@contextmanager
def _handling(
    seat: Seat, encounter_id: UUID, combatant_id: UUID | str
) -> Iterator[tuple[Draft, Table, Fighter]]:
    with changing(seat, encounter_id) as (draft, table):
        fighter = fighter_for(seat, table, combatant_id)
        require_play(seat, table, fighter)
        if not may_move_now(seat, table):
            raise Refusal(f"This fight is {table.encounter.status}.")
        draft.uses(board_at(table).row)
        draft.entry.routine = True
        yield draft, table, fighter
        if table.fight.zones or table.props or table.fight.held_by(fighter):
            settle(draft, table.encounter)


def move_token(
    *,
    seat: Seat,
    encounter_id: UUID,
    combatant_id: UUID | str,
    area: str = "",
    x: float | None = None,
    y: float | None = None,
    height: int | None = None,
    whole_group: bool = False,
) -> None:
    """To a named area or to a point. What is left out stays, and no move is too far."""
    with _handling(seat, encounter_id, combatant_id) as (draft, table, fighter):
        board, movers = board_at(table), [fighter]
        if whole_group:
            seat.require_judge()
            movers += (f for f in unit_of(table.fight, fighter) if f.standing and f is not fighter)
        if (
            fighter.rooted
            and not seat.is_judge
            and table.encounter.running
            and not board.slam(fighter.id)
        ):
            raise Refusal(f"{fighter.who.name} cannot move just now.")
        aim = _aim(board.grid, area, x, y)
        for mover in movers:
            now = board.spot(mover.id)
            point = aim or now
            if point is None:
                raise Refusal("Choose an area first.", field="area")
            stories = height if height is not None else now.height if now else 0
            to = board.grid.settled(Spot(point.x, point.y, stories))
            if to != now:
                _put(draft, table, mover, to, Step.MOVED)


def _aim(grid: Grid, area: str, x: float | None, y: float | None) -> Spot | None:
    if area:
        return grid.named(area).middle()
    if x is None and y is None:
        return None
    if x is None or y is None:
        raise Refusal("Give both x and y.", field="x" if x is None else "y")
    if x > grid.columns or y > grid.rows:
        raise Refusal("That is off the map.", field="x" if x > grid.columns else "y")
    return Spot(x, y)


def _put(draft: Draft, table: Table, fighter: Fighter, to: Spot, step: Step) -> None:
    board = board_at(table)
    # Being placed or thrown is not movement of one's own.
    own = step is Step.MOVED and table.encounter.running and not board.slam(fighter.id)
    start = board.start(fighter.id) if own else None
    token = board.tokens.get(fighter.id)
    token = token or draft.create(Token(combatant=table.rows[fighter.id], spot=plain(to)))
    token.present, token.spot, token.slam = True, plain(to), None
    token.set_out = plain(SetOut(board.turn, start)) if start else None
    report(draft, table, TokenMoved(fighter.who, step, place_name(board.grid, to), to.height))


def lift_token(*, seat: Seat, encounter_id: UUID, combatant_id: UUID | str) -> None:
    """Takes it off the map. The combatant stays in the fight, with no distance to anyone."""
    with _handling(seat, encounter_id, combatant_id) as (draft, table, fighter):
        board = board_at(table)
        if board.spot(fighter.id):
            board.tokens[fighter.id].present = False
            report(draft, table, TokenMoved(fighter.who, Step.LIFTED))


def settle_slam(*, seat: Seat, encounter_id: UUID, combatant_id: UUID | str, accept: bool) -> None:
    with _handling(seat, encounter_id, combatant_id) as (draft, table, fighter):
        board = board_at(table)
        slam = board.slam(fighter.id, public=not seat.is_judge)
        if slam is None:
            raise Refusal("No slam is waiting to move this token.")
        if accept:
            _put(draft, table, fighter, slam.to, Step.SLAMMED)
            return
        board.tokens[fighter.id].slam = None
        stayed = TokenMoved(fighter.who, Step.STAYED)
        # A player's own choice goes in their journal, where they can undo it.
        draft.tell(stayed, players=None if seat.is_judge else stayed)
        draft.uses(table.rows[fighter.id])


def offer_slams(table: Table, events: Iterable[Event]) -> None:
    """Notes on each slammed token where it would land. The table's rows must be tracked."""
    board, attacker = table.board, None
    if board is None:
        return
    events = list(events)
    # The engine has already moved whoever met a thing.
    landed = {event.who.id for event in events if isinstance(event, Smashed)}
    for event in events:
        if isinstance(event, Attacked):
            attacker = event.attacker
        if not (isinstance(event, Checked) and event.check is Check.SLAM and event.amount):
            continue
        victim = table.fight.fighters.get(event.who.id)
        if victim is None or victim.id in landed or table.fight.vehicle_of(victim.id):
            continue
        if attacker and (spot := board.spot(victim.id)):
            heading = heading_of(table.fight, attacker.id, victim)
            to = board.grid.thrown(spot, heading, event.amount)
            slam = Slam(board.turn, event.amount, to, secret=attacker.hidden)
            board.tokens[event.who.id].slam = plain(slam)
