"""Vehicles that are hit, that ram, that crash or that nobody controls."""

from msgspec.structs import replace

from rules.attack_forms import AttackForm, Effect
from rules.combat.actions import Act, Crash
from rules.combat.attacks import attack, roll_to_hit
from rules.combat.blow import Blow
from rules.combat.defenses import UNDEFENDED
from rules.combat.events import Attacked
from rules.combat.moves import Move, armor_of
from rules.combat.play import Play
from rules.combat.props import Ratings, Thing, Vehicle, Wielded
from rules.combat.scene.doing import Doing, break_thing, path, stand_in_for
from rules.combat.scene.events import Careered, Crashed, Dented, Maneuver
from rules.combat.scene.things import blow_on, strike_something_hard
from rules.combat.scene.vehicles import (
    driven_by,
    driver_of,
    gained,
    roll_for_control,
    set_pace,
    shed,
    speed_now,
    top_pace,
)
from rules.combat.state import Defense, Fight, Fighter
from rules.combat.wards import withstand
from rules.errors import RuleError
from rules.events import Who
from rules.feats import Need, prepare
from rules.harm.events import HealthChanged, Pool
from rules.harm.vitals import State
from rules.harm.wounds import harm
from rules.hazards import GROUND_INCHES, falling_speed
from rules.rank_tables import material_strength
from rules.ranks import Rank, rank_of
from rules.weapons import Weapon, improvised

_ALL = Ratings.__struct_fields__
# By how the damage compares with Body, then for white, green, yellow and red.
DAMAGE_RESULTS = {
    1: ((*_ALL, "lost"), ("control", "roll"), ("speed", "roll"), ("body", "pass")),
    0: (("control", "roll"), ("speed", "roll"), ("body", "pass"), ("pass",)),
    -1: (("control", "pass", "roll"), ("body", "roll"), (), ()),
}
_GROUND = material_strength(Rank.GOOD, GROUND_INCHES)


def occupants(fight: Fight, vehicle: Vehicle) -> list[Fighter]:
    """The hidden come last, so that the dice of the rest do not show them."""
    aboard = (fight.fighters[key] for key in vehicle.aboard if key in fight.fighters)
    living = (f for f in aboard if f.vitals.state is not State.DEAD)
    return sorted(living, key=lambda fighter: fighter.who.hidden)


def shoot_at(play: Play, doing: Doing, move: Move) -> bool:
    """Any attack on a vehicle. Says whether it hit."""
    thing, blow = doing.prop(Thing), blow_on(doing, move)
    event = roll_to_hit(play, blow, UNDEFENDED)
    if event.effect is Effect.MISS:
        play.events.append(event)
        return False
    play.events.append(replace(event, effect=Effect.HIT, deals=blow.weapon.deals))
    body = thing.strength
    damage_vehicle(play, thing, replace(blow.weapon, damage=blow.damage), doing.actor)
    strike_something_hard(play, doing.actor, doing.act, body.standard)
    return True


def damage_vehicle(play: Play, thing: Thing, weapon: Weapon, by: Fighter) -> None:
    vehicle = thing.vehicle
    assert vehicle is not None
    force, body = rank_of(weapon.damage), vehicle.now.body
    roll = play.roll("body", prepare(body, edition=play.edition))
    results = DAMAGE_RESULTS[(force > body) - (force < body)][roll.color.level]
    lost = tuple(name for name in _ALL if name in results)
    play.events.append(Dented(thing.who, roll, lost, "pass" in results))
    if "pass" in results:
        shake_occupants(play, thing, weapon)
    vehicle.now = replace(vehicle.now, **{n: getattr(vehicle.now, n).shifted(-1) for n in lost})
    vehicle.pace = min(vehicle.pace, top_pace(vehicle)) if "speed" in lost else vehicle.pace
    if vehicle.now.body < Rank.FEEBLE:
        break_thing(play, thing, by)
    elif vehicle.pace or vehicle.stories:
        adrift = "lost" in results or min(vehicle.now.control, vehicle.now.speed) < Rank.FEEBLE
        rolled = "roll" in results and not (adrift or vehicle.out_of_control)
        if adrift or (rolled and not roll_for_control(play, thing, Maneuver.KEEP_CONTROL)):
            vehicle.out_of_control = True


def shake_occupants(play: Play, thing: Thing, weapon: Weapon) -> None:
    assert thing.vehicle is not None
    suffix = play.suffix
    for number, rider in enumerate(occupants(play.fight, thing.vehicle)):
        play.suffix = f"{suffix}.aboard{number + 1}"
        if amount := withstand(play, rider, weapon, *play.fight.covers_around(rider)):
            play.events.append(HealthChanged(rider.who, False, amount))
            harm(play, rider, amount, Pool.HEALTH)
    play.suffix = suffix


def to_ram_with(fight: Fight, actor: Fighter) -> Wielded:
    thing, vehicle = driven_by(fight, actor)
    pace = max(gained(fight, vehicle, top_pace(vehicle)), vehicle.pace)
    if not pace:
        raise RuleError(f"{thing.name} will not go until it is repaired.", field="move")
    force = min(vehicle.now.body, speed_now(replace(vehicle, pace=pace)))
    return Wielded(thing.id, thing.name, force.standard, pace)


def check_ramming(doing: Doing) -> None:
    thing, vehicle = driven_by(doing.fight, doing.actor)
    keys = [*filter(None, [doing.act.prop]), *(each.id for each in doing.people)]
    if len(keys) != 1 or keys[0] in (thing.id, *vehicle.aboard):
        raise RuleError("Choose one thing or person to ram.", field="target")
    assert doing.act.wielded is not None
    if doing.fight.gap_between(thing.id, keys[0]) and not doing.act.force:
        raise RuleError("Catch up first.", field="target")
    doing.require_within(keys[0], "That", doing.act.wielded.range)


def ram(play: Play, doing: Doing, move: Move) -> None:
    """A thing that stands still cannot be missed, so that is only a crash."""
    fight, (thing, vehicle) = play.fight, driven_by(play.fight, doing.actor)
    assert doing.act.wielded is not None
    set_pace(fight, vehicle, doing.act.wielded.range or 0)
    key = doing.act.prop or doing.people[0].id
    if spot := fight.spots.get(key):
        fight.move_to(thing.id, spot)
    if doing.act.prop:
        obstacle = doing.prop(Thing)
        material = obstacle.strength
        if obstacle.vehicle is None or shoot_at(play, doing, move):
            through = crash(play, thing, obstacle.who, material)
            if through and obstacle.vehicle is None:
                break_thing(play, obstacle, doing.actor)
        return
    (victim,), told = doing.people, len(play.events)
    attack(play, Blow(fight, doing.act, doing.actor, victim, move, doing.changed))
    hits = (e for e in play.events[told:] if isinstance(e, Attacked) and e.effect != Effect.MISS)
    if (hit := next(hits, None)) and not hit.immune:
        struck = fight.fighters[hit.target.id]
        crash(play, thing, struck.who, rank_of(armor_of(struck.profile)))


def crash(
    play: Play, thing: Thing, obstacle: Who | None, material: Rank, *, fell: bool = False
) -> bool:
    """Says whether it went through. Nothing goes through the ground."""
    vehicle = thing.vehicle
    assert vehicle is not None
    speed = speed_now(vehicle)
    feat = prepare(min(vehicle.now.body, speed), intensity=material, edition=play.edition)
    roll = play.roll("crash", feat) if feat.need.color and not fell else None
    through = roll.success if roll else feat.need is Need.AUTOMATIC and not fell
    someone = obstacle is not None and obstacle.id in play.fight.fighters
    play.events.append(Crashed(thing.who, obstacle, material, through, roll, someone))
    if through:
        return True
    vehicle.pace = vehicle.stories = vehicle.falling = 0
    vehicle.out_of_control = False
    force = max(material, speed)
    weapon = replace(improvised(AttackForm.BLUNT, force.standard), name="Crash", column=force)
    act, suffix = Act(actors=(thing.id,), defense=Defense.NONE), play.suffix
    for number, rider in enumerate(occupants(play.fight, vehicle)):
        play.suffix, play.sweep = f"{suffix}.aboard{number + 1}", None
        move = Move("crash", weapon.name, weapon)
        attack(
            play,
            Blow(play.fight, act, stand_in_for(thing, play.edition), rider, move, unbidden=True),
        )
    play.suffix = suffix
    return False


def crash_into(play: Play, thing: Thing, obstacle: Thing) -> bool:
    assert thing.vehicle is not None
    driver = play.fight.fighters.get(thing.vehicle.driver)
    through = crash(play, thing, obstacle.who, obstacle.strength)
    if through:
        break_thing(play, obstacle, driver)
    return through


def call_a_crash(play: Play, action: Crash) -> None:
    thing = play.fight.prop(action.vehicle, Thing, field="vehicle", even_over=True)
    if thing.vehicle is None or not thing.vehicle.pace:
        raise RuleError(f"{thing.name} is not moving.", field="vehicle")
    if action.into == thing.id:
        raise RuleError("Choose something else for it to hit.", field="into")
    if action.into:
        crash_into(play, thing, play.fight.prop(action.into, Thing, field="into"))
    else:
        crash(play, thing, None, action.material)


def run_vehicle(play: Play, thing: Thing) -> None:
    """The end of a turn. One with nobody at the wheel is out of control too."""
    fight, vehicle = play.fight, thing.vehicle
    assert vehicle is not None
    if not (vehicle.pace or vehicle.stories):
        vehicle.out_of_control = False
        return
    driver = driver_of(fight, vehicle)
    if driver and not vehicle.out_of_control:
        return
    can_recover = driver and (vehicle.pace or not vehicle.medium.flies)
    vehicle.out_of_control = not (
        can_recover and roll_for_control(play, thing, Maneuver.REGAIN_CONTROL)
    )
    if not vehicle.out_of_control:
        vehicle.falling = 0
    elif vehicle.medium.flies:
        _fall(play, thing, vehicle)
    else:
        _career(play, thing, vehicle)
        if driver is None or vehicle.now.control < Rank.FEEBLE:
            vehicle.pace = shed(vehicle)
            vehicle.out_of_control = vehicle.pace > 0


def _fall(play: Play, thing: Thing, vehicle: Vehicle) -> None:
    vehicle.falling += 1
    vehicle.stories = max(vehicle.stories - falling_speed(vehicle.falling), 0)
    play.events.append(Careered(thing.who, vehicle.stories))
    if not vehicle.stories:
        crash(play, thing, None, _GROUND, fell=True)
        break_thing(play, thing, None)


def _career(play: Play, thing: Thing, vehicle: Vehicle) -> None:
    fight, start = play.fight, play.fight.spots.get(thing.id)
    play.events.append(Careered(thing.who))
    for spot, things in path(fight, start, vehicle.heading, vehicle.pace) if start else ():
        fight.move_to(thing.id, spot)
        obstacle = next((each for each in things if each is not thing), None)
        if obstacle and not crash_into(play, thing, obstacle):
            return
