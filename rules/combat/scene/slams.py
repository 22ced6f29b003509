"""Where a slam sends someone, and what they meet on the way."""

from math import hypot

from rules.areas import Spot
from rules.combat.blow import Blow, charge_bonus
from rules.combat.moves import armor_of
from rules.combat.play import NOBODY, Play, Question, Topic
from rules.combat.props import Thing
from rules.combat.scene.doing import break_thing, path
from rules.combat.scene.events import Smashed
from rules.combat.state import Fight, Fighter, Side
from rules.harm.events import Pool
from rules.harm.wounds import harm
from rules.hazards import Impact
from rules.ranks import Rank

_AREAS_TO_GO_THROUGH = ((Rank.POOR, 1), (Rank.EXCELLENT, 2), (Rank.INCREDIBLE, 3))

Heading = tuple[float, float]


def heading_of(fight: Fight, attacker: str, victim: Fighter) -> Heading:
    """Away from the attacker, or from where the attacker came, or else toward the side's edge."""
    spot = fight.spots[victim.id]
    for origin in filter(None, (fight.spots.get(attacker), fight.came_from.get(attacker))):
        if (origin.x, origin.y) != (spot.x, spot.y):
            return spot.x - origin.x, spot.y - origin.y
    return (-1 if victim.side is Side.HEROES else 1), 0


def fly(play: Play, blow: Blow, areas: int) -> None:
    """With nothing in the way, nobody is moved: the map offers that to the Judge."""
    fight, victim = play.fight, blow.target
    if fight.vehicle_of(victim.id) or victim.who.hidden:
        return
    start = fight.spots.get(victim.id) if fight.grid else None
    ahead = heading_of(fight, blow.actor.id, victim) if start else (1, 0)
    chosen = _chosen(play, blow, areas, _first_in_line(fight, start, ahead, areas))
    if chosen is None:
        return
    there = fight.spots.get(chosen.id)
    if start is None or there is None:
        _meet(play, blow, chosen, areas, areas)
        return
    toward = (there.x - start.x, there.y - start.y)
    if there.cell == start.cell:
        areas, toward = _meet(play, blow, chosen, areas, areas), ahead
    _follow(play, blow, start, toward if hypot(*toward) else ahead, areas, chosen)


def _first_in_line(fight: Fight, start: Spot | None, heading: Heading, areas: int) -> Thing | None:
    way = path(fight, start, heading, areas) if start else ()
    return next((things[0] for _, things in way if things), None)


def _chosen(play: Play, blow: Blow, areas: int, usual: Thing | None) -> Thing | None:
    """The attacker picks the direction. Only a hero is asked, and only about a blow."""
    fight, attacker = play.fight, blow.actor
    near = {
        thing.id: thing
        for thing in fight.in_play(Thing)
        if (fight.areas_between(blow.target.id, thing.id) or 0) <= areas
        and not (blow.act.wielded and blow.act.wielded.id == thing.id)
    }
    if blow.act.into:
        return near.get(blow.act.into)
    if not (near and attacker.habits.ask_karma and blow.move.weapon) or attacker.who.hidden:
        return usual
    question = Question(
        key=f"slam:{blow.target.id}{play.suffix}",
        topic=Topic.SLAM_INTO,
        fighter=attacker.id,
        choices=tuple(dict.fromkeys((usual.id if usual else NOBODY, *near, NOBODY))),
    )
    return near.get(play.ask(question).choice)


def _follow(play: Play, blow: Blow, start: Spot, heading: Heading, areas: int, aim: Thing) -> None:
    left, landing = areas, start
    for spot, things in path(play.fight, start, heading, areas):
        if not left:
            break
        force, left, landing = left, left - 1, spot
        if things:
            left = _meet(play, blow, aim if aim in things else things[0], force, left)
    play.fight.move_to(blow.target.id, landing)


def _meet(play: Play, blow: Blow, thing: Thing, speed: int, left: int) -> int:
    """A charge into the thing. Gives the areas still to fly."""
    victim, armor = blow.target, armor_of(blow.target.profile)
    cost = next((cost for most, cost in _AREAS_TO_GO_THROUGH if thing.strength <= most), None)
    through = cost is not None and cost <= left
    mass, bonus = max(victim.endurance_number, armor), charge_bonus(speed, play.edition)
    damage = Impact(mass, bonus, thing.strength, armor).damage
    play.events.append(Smashed(victim.who, thing.who, through, damage))
    if through:
        break_thing(play, thing, blow.actor)
    # It is all one blow, so it passes 0 Health only where one blow can.
    taken = damage if play.options.damage_spills_over else min(damage, victim.health)
    harm(play, victim, taken, Pool.HEALTH)
    return left - cost if through and cost else 0
