"""Who is taken in by something aimed at an area, or at everyone around its user."""

from msgspec.structs import replace

from rules.combat.actions import Act
from rules.combat.blow import WIDE
from rules.combat.moves import Move, move_for
from rules.combat.scene.staging import staged
from rules.combat.state import Fight, Fighter
from rules.errors import RuleError
from rules.harm.vitals import State
from rules.mechanics import Fill, Spread

MAX_PLACES = 10


def aimed(fight: Fight, act: Act, *, public: bool = False) -> Act:
    """Done once, so that a token moved while the action waits on a question changes nothing.

    `public` leaves the hidden out, for showing a player whom it would reach.
    """
    if act.aimed or not act.actors or act.actors[0] not in fight.fighters:
        return act
    act = staged(fight, act)
    actor = fight.fighters[act.actors[0]]
    move = move_for(actor, act)
    if move.spread not in WIDE and not act.places:
        return act
    places = _places(fight, act, move)
    there = [
        fighter
        for fighter in fight.fighters.values()
        if fighter.id not in act.actors
        and not (fighter.withdrawn or fighter.vitals.state is State.DEAD)
        and not (public and fighter.who.hidden)
        and _taken_in(fight, act, actor, move, fighter, places)
    ]
    # The hidden come last, so that the dice and the order of the rest do not show them.
    there.sort(key=lambda fighter: fighter.who.hidden)
    ticked = (
        key for key in act.targets if move.spread is not Spread.AREA or key not in fight.spots
    )
    targets = tuple(dict.fromkeys((*ticked, *(fighter.id for fighter in there))))
    if move.spread is Spread.AREA and not places:
        targets = act.targets
    elif places and move.use and move.use.rule.result(Fill):
        targets = ()
    return replace(act, targets=targets, places=places, aimed=True)


def _places(fight: Fight, act: Act, move: Move) -> tuple[str, ...]:
    """Those that were named, or else where the first target stands."""
    if fight.grid is None:
        return ()
    places = tuple(dict.fromkeys(fight.grid.named(p, field="places").name for p in act.places))
    most = MAX_PLACES if move.use and move.use.rule.result(Fill) else 1
    if len(places) > most:
        raise RuleError(f"{move.name} takes {most} of the map’s areas at most.", field="places")
    if places or move.spread is not Spread.AREA:
        return places
    spot = next((fight.spots[key] for key in (*act.targets, act.prop) if key in fight.spots), None)
    return (spot.cell.name,) if spot else ()


def _taken_in(
    fight: Fight, act: Act, actor: Fighter, move: Move, other: Fighter, places: tuple[str, ...]
) -> bool:
    if move.spread is Spread.AREA:
        # Someone high above an area is caught only by being aimed at.
        over_it = other.id in fight.spots and fight.spots[other.id].cell.name in places
        return fight.area_of(other) in places or (over_it and other.id in act.targets)
    if move.spread is not Spread.AROUND:
        return False
    areas, reach = fight.range_between(actor, other), range_of(move)
    return not act.targets if areas is None else reach is None or areas <= reach


def range_of(move: Move) -> int | None:
    """In areas. 0 is touch, and None has no limit."""
    if move.use:
        return move.use.range
    if move.threat:
        return move.threat.range
    if move.weapon and (move.weapon.form.row.ranged or move.weapon.as_strength):
        return move.weapon.range
    return 0
