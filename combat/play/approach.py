"""Moving in on a target who is too far away, as part of the action."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from math import dist
from uuid import UUID

from msgspec.structs import replace

from campaigns.seats import Seat
from combat.access import table_for
from combat.maps.ranges import melee_reach, pairs_in
from combat.maps.tokens import move_token
from combat.play import services
from combat.play.permissions import authorize
from combat.play.series import Series, series
from combat.table import Table
from rules.areas import Spot
from rules.attack_forms import AttackForm
from rules.combat.actions import Act, Pass
from rules.combat.aiming import range_of
from rules.combat.allowing import UNTARGETED, obstacle
from rules.combat.blow import WIDE
from rules.combat.moves import AID, FREE_ANOTHER, SCENE_MOVES, Move, SceneMove, move_for
from rules.combat.order import has_action
from rules.combat.scene.bystanders import most_saved
from rules.combat.scene.staging import staged
from rules.combat.state import Fight, Fighter, Phase
from rules.mechanics import Aim, Carry, Mode, Restriction, Tag
from rules.reach import paces_of, within_reach

_STEPS_BY_RULER = 20
_BY_HAND = (
    AID.id,
    FREE_ANOTHER.id,
    SceneMove.RESCUE,
    SceneMove.HOSTAGE,
    SceneMove.GUARD,
    SceneMove.COVER,
    SceneMove.LIFT,
    SceneMove.BOARD,
)


def reach_of(actor: Fighter, move: Move) -> int | None:
    """How near the target must be, in areas. None where no distance bars the move."""
    kit, weapon = actor.profile.kit, move.weapon
    if move.id in _BY_HAND:
        return kit.reach
    if move.id in UNTARGETED or move.id in SCENE_MOVES or move.spread in WIDE:
        return None
    if kit.limit(move.item, Restriction.TOUCH):
        return kit.reach
    if weapon and weapon.form in (AttackForm.CHARGE, AttackForm.ESCAPE):
        return None
    if weapon and weapon.form.row.ranged:
        return None if Tag.POWER in weapon.tags else weapon.range
    if weapon:
        return melee_reach(actor, weapon)
    if move.use is None or move.use.rule.aim is Aim.SELF or move.use.rule.result(Carry):
        return None
    areas = range_of(move)
    return None if areas is None else areas or kit.reach


@dataclass(frozen=True)
class Mover:
    """Where one fighter can still get to this turn."""

    table: Table
    actor: Fighter

    @cached_property
    def _start(self) -> Spot | None:
        actor, board, fight = self.actor, self.table.board, self.table.fight
        held = actor.rooted or actor.hold or actor.fully_held or fight.held_by(actor)
        stuck = held or fight.vehicle_of(actor.id)
        return board.start(actor.id) if board and not stuck else None

    @cached_property
    def _middles(self) -> list[Spot]:
        grid, start = self.table.fight.grid, self._start
        assert grid is not None
        assert start is not None
        paces = paces_of(self.actor, self.table.fight.edition)
        cells = set().union(*(within_reach(grid, start, pace) for pace in paces))
        return [cell.middle() for cell in sorted(cells)]

    def _on_the_way(self, here: Spot, there: Spot) -> list[Spot]:
        assert self._start is not None
        pace = max(each.best for each in paces_of(self.actor, self.table.fight.edition))
        parts = (step / _STEPS_BY_RULER for step in range(_STEPS_BY_RULER + 1))
        across, down = there.x - here.x, there.y - here.y
        line = (Spot(here.x + across * part, here.y + down * part) for part in parts)
        return [spot for spot in line if _flat(self._start, spot) <= pace]

    def toward(self, target: str, reach: int) -> Spot | None:
        """The shortest move that gets within `reach`, or else the one that gets nearest."""
        fight = self.table.fight
        grid, here, there = fight.grid, fight.spots.get(self.actor.id), fight.spots.get(target)
        if not (grid and here and there and self._start):
            return None
        if fight.gap_between(self.actor.id, target) is not None:
            return None
        flies = any(way.rule.mode is Mode.FLY for way in self.actor.profile.kit.movements)
        height = there.height if flies else here.height
        # The usual case, which spares a search of the whole map.
        if not (grid.ruler or reach) and there.cell.middle() in self._middles:
            spot = there.cell.middle(height)
            return None if spot == here else spot
        places = self._on_the_way(here, there) if grid.ruler else self._middles
        spots = [here, *(grid.settled(Spot(spot.x, spot.y, height)) for spot in places)]

        def cost(spot: Spot) -> tuple[float, float]:
            near = grid.range_between(spot, there) <= reach
            return 0 if near else grid.distance(spot, there), _flat(here, spot)

        best = min(spots, key=cost)
        return None if best == here else best


def _flat(one: Spot, other: Spot) -> float:
    return dist((one.x, one.y), (other.x, other.y))


@dataclass(frozen=True)
class Approach:
    spots: dict[str, Spot]
    """Where each actor who is too far would go."""
    short: tuple[str, ...]
    """Those who would still be out of reach."""


def approach_for(table: Table, act: Act) -> Approach | None:
    """None if nobody needs to move, or can. A typed range overrules the map."""
    fight = table.fight
    if fight.grid is None or act.areas is not None or act.force:
        return None
    spots, short = {}, []
    for actor, target in _pairs(fight, staged(fight, act)):
        reach, areas = reach_of(actor, move_for(actor, act)), fight.areas_between(actor.id, target)
        if reach is None or areas is None or areas <= reach:
            continue
        if spot := Mover(table, actor).toward(target, reach):
            spots[actor.id] = spot
        if spot is None or fight.grid.range_between(spot, fight.spots[target]) > reach:
            short.append(actor.id)
    # A rescue is often the default, and from too far would only be refused.
    waits = short and act.move == SceneMove.RESCUE
    return Approach(spots, tuple(short)) if spots or waits else None


def _pairs(fight: Fight, act: Act) -> list[tuple[Fighter, str]]:
    """One actor with several targets goes to the first."""
    actors = [fight.fighter(key, field="attacker") for key in act.actors]
    if act.prop:
        return [] if fight.props[act.prop].hidden else [(actor, act.prop) for actor in actors]
    pairs = pairs_in(fight, act)
    people = [target for _, target in pairs]
    # A power may bring them out from where the rescuer stands.
    if act.move == SceneMove.RESCUE and people and most_saved(fight, actors[0], people)[1]:
        return []
    return [(actor, target.id) for actor, target in (pairs if actors[1:] else pairs[:1])]


def as_if_there(table: Table, act: Act, approach: Approach) -> tuple[Table, Act]:
    """For the odds of the action after the move."""
    fight = replace(table.fight, spots=table.fight.spots | approach.spots)
    distances: dict[str, dict[str, int]] = {}
    for actor, target in pairs_in(fight, act):
        if (areas := fight.range_between(actor, target)) is not None:
            distances.setdefault(actor.id, {})[target.id] = areas
    return Table(table.encounter, table.rows, fight), replace(act, distances=distances)


def move_in_and_act(
    *, seat: Seat, encounter_id: UUID, action: Act, dice: Mapping[str, int | None] | None = None
) -> None:
    """One undo. Whoever cannot get there spends the turn on the way."""
    with series(seat) as steps:
        approach_and_act(steps, encounter_id, action, dice)
    services.follow_up(seat, encounter_id)


def approach_and_act(
    steps: Series, encounter_id: UUID, action: Act, dice: Mapping[str, int | None] | None = None
) -> None:
    seat = steps.seat
    with steps.step():
        table = table_for(seat, encounter_id)
        authorize(seat, table, action, dice or {})
        fight = table.fight
        actors = [fight.fighter(key, field="attacker") for key in action.actors]
        # The action's own refusal then says why.
        barred = table.encounter.pending or any(
            obstacle(fight, actor, move_for(actor, action), by_judge=seat.is_judge)
            for actor in actors
        )
        approach = None if barred else approach_for(table, action)
        for key, spot in approach.spots.items() if approach else ():
            move_token(
                seat=seat,
                encounter_id=encounter_id,
                combatant_id=key,
                x=spot.x,
                y=spot.y,
                height=spot.height,
            )
    with steps.step():
        if approach is None or not approach.short:
            services.perform(seat=seat, encounter_id=encounter_id, action=action, dice=dice)
            return
        # Those of a group who did get there are still up, and choose again.
        spent = tuple(key for key in approach.short if has_action(fight, fight.fighters[key]))
        if spent and fight.phase is Phase.ACT:
            services.perform(seat=seat, encounter_id=encounter_id, action=Pass(spent))
