"""Getting aboard, speed, and keeping control."""

from msgspec.structs import replace

from rules.combat.perils import Imperiled, Twist
from rules.combat.play import Play
from rules.combat.props import Thing, Vehicle
from rules.combat.scene.catalog import CRUISING_STORIES, PILOTS
from rules.combat.scene.doing import Doing
from rules.combat.scene.events import Gesture, Gestured, Maneuver, Steered
from rules.combat.state import Fall, Fight, Fighter
from rules.edges import strongest
from rules.errors import RuleError
from rules.feats import Feat, Need, Shift
from rules.harm.conditions import Kind
from rules.mechanics import Mode
from rules.movement import speed_of
from rules.ranks import LADDER, MAX_SCORE, Rank
from rules.stats import Stat
from rules.wording import counted

AREAS_GAINED = 2
RANKS_SHED = 2
MANEUVERS = {
    Maneuver.FASTER: "Drive on",
    Maneuver.SLOWER: "Slow down",
    Maneuver.STOP: "Sudden stop",
    Maneuver.TURN: "Sharp turn",
    Maneuver.STUNT: "Stunt",
    Maneuver.SPEED: "Past the limit",
}
"""What a driver can choose."""
_UNROLLED = (Maneuver.FASTER, Maneuver.SLOWER)


def areas_at(vehicle: Vehicle, speed: Rank) -> int:
    areas = speed_of(Mode.FLY if vehicle.medium.flies else Mode.RUN, speed.standard).areas
    return MAX_SCORE if areas is None else areas


def speed_now(vehicle: Vehicle) -> Rank:
    return next(rank for rank in LADDER if areas_at(vehicle, rank) >= vehicle.pace)


def top_pace(vehicle: Vehicle) -> int:
    return areas_at(vehicle, vehicle.now.speed)


def gained(fight: Fight, vehicle: Vehicle, top: int) -> int:
    """Its pace with this turn's gain, which comes once a turn."""
    gain = 0 if fight.turn and vehicle.paced == fight.turn else AREAS_GAINED
    return min(vehicle.pace + gain, top)


def shed(vehicle: Vehicle) -> int:
    return areas_at(vehicle, speed_now(vehicle).shifted(-RANKS_SHED))


def set_pace(fight: Fight, vehicle: Vehicle, pace: int) -> None:
    """An aircraft is up while it moves."""
    vehicle.pace, vehicle.paced = pace, fight.turn
    if vehicle.medium.flies:
        vehicle.stories = (vehicle.stories or CRUISING_STORIES) if pace else 0


def driver_of(fight: Fight, vehicle: Vehicle) -> Fighter | None:
    driver = fight.fighters.get(vehicle.driver)
    return driver if driver and driver.standing and not driver.fully_held else None


def driven_by(fight: Fight, actor: Fighter) -> tuple[Thing, Vehicle]:
    thing = fight.vehicle_of(actor.id)
    if thing is None or thing.vehicle is None or thing.vehicle.driver != actor.id:
        raise RuleError(f"{actor.who.name} is not driving anything.", field="move")
    if thing.broken:
        raise RuleError(f"{thing.name} is wrecked.", field="move")
    if thing.vehicle.out_of_control:
        raise RuleError(f"{thing.name} is out of control until the end of the turn.", field="move")
    return thing, thing.vehicle


def control_feat(driver: Fighter, vehicle: Vehicle, *shifts: Shift) -> Feat:
    talents = driver.profile.build.talents
    skilled = {talent.id for talent in talents if talent.origin_name == PILOTS[vehicle.medium]}
    edges = (edge for edge in driver.profile.edges if edge.id.partition(".")[0] in skilled)
    return driver.feat(
        Stat.AGILITY,
        frozenset(),
        *strongest(edge.shift for edge in edges),
        *shifts,
        rank_instead=min(driver.rank(Stat.AGILITY), vehicle.now.control),
    )


def roll_for_control(play: Play, thing: Thing, maneuver: Maneuver) -> bool:
    """One that the driver did not choose to make, and so spends no Karma on."""
    vehicle = thing.vehicle
    assert vehicle is not None
    driver, roll = driver_of(play.fight, vehicle), None
    if driver and not thing.broken and vehicle.now.control >= Rank.FEEBLE:
        roll = play.roll_for(driver, "control", control_feat(driver, vehicle))
    success = roll is not None and roll.success
    play.events.append(Steered(driver.who if driver else None, thing.who, maneuver, success, roll))
    return success


def _maneuver(doing: Doing) -> Maneuver:
    if doing.act.choice and doing.act.choice not in MANEUVERS:
        raise RuleError(f"The choices are {', '.join(MANEUVERS)}.", field="choice")
    return Maneuver(doing.act.choice or Maneuver.FASTER)


def pace_after(fight: Fight, vehicle: Vehicle, maneuver: Maneuver) -> int:
    paces = {
        Maneuver.FASTER: gained(fight, vehicle, top_pace(vehicle)),
        Maneuver.SPEED: gained(fight, vehicle, areas_at(vehicle, vehicle.now.speed.shifted(1))),
        Maneuver.SLOWER: shed(vehicle),
        Maneuver.STOP: 0,
    }
    return paces.get(maneuver, vehicle.pace)


def check_driving(doing: Doing) -> None:
    fight, (thing, vehicle) = doing.fight, driven_by(doing.fight, doing.actor)
    if vehicle.now.speed < Rank.FEEBLE:
        raise RuleError(f"{thing.name} will not go until it is repaired.", field="move")
    pace, here = pace_after(fight, vehicle, _maneuver(doing)), fight.spots.get(thing.id)
    if fight.grid and here and doing.act.places and not doing.act.force:
        there = fight.grid.named(doing.act.places[0]).middle(here.height)
        if fight.grid.range_between(here, there) > pace:
            raise RuleError(f"{thing.name} goes {counted(pace, 'area')} this turn.", field="places")


def driving_feat(doing: Doing) -> Feat | None:
    vehicle, maneuver = driven_by(doing.fight, doing.actor)[1], _maneuver(doing)
    if maneuver in _UNROLLED:
        return None
    feat = control_feat(doing.actor, vehicle, Shift(doing.act.shift))
    speeding = maneuver is Maneuver.SPEED or vehicle.pace > top_pace(vehicle)
    return replace(feat, need=Need.YELLOW) if speeding else feat


def drive(play: Play, doing: Doing) -> None:
    fight, (thing, vehicle) = play.fight, driven_by(play.fight, doing.actor)
    maneuver, feat = _maneuver(doing), driving_feat(doing)
    roll, success = doing.roll(play, feat) if feat else (None, True)
    if success or maneuver is Maneuver.SPEED:
        set_pace(fight, vehicle, pace_after(fight, vehicle, maneuver))
    vehicle.out_of_control = not success and vehicle.pace > 0
    play.events.append(Steered(doing.actor.who, thing.who, maneuver, success, roll, vehicle.pace))
    if success and fight.grid and doing.act.places:
        fight.move_to(thing.id, fight.grid.named(doing.act.places[0]).middle())


def held_against(fight: Fight, actor: Fighter, thing: Thing) -> bool:
    """Opponents are in it, and the actor is not."""
    aboard = thing.vehicle.aboard if thing.vehicle else ()
    crew = (fight.fighters[key] for key in aboard if key in fight.fighters)
    guarded = any(f.standing and not f.who.hidden and fight.opposed(actor, f) for f in crew)
    return guarded and actor.id not in aboard


def check_boarding(doing: Doing) -> None:
    thing, actor = doing.prop(Thing), doing.actor
    vehicle = thing.vehicle
    if vehicle is None:
        raise RuleError(f"{thing.name} is no vehicle.", field="target")
    if actor.id in vehicle.aboard and driver_of(doing.fight, vehicle):
        raise RuleError(f"{actor.who.name} is already aboard.", field="target")
    if held_against(doing.fight, actor, thing) and not doing.act.force:
        raise RuleError(f"{thing.name} has foes in it. Ask the Judge for a way in.", field="target")
    if actor.rooted or actor.hold:
        raise RuleError(f"{actor.who.name} cannot move just now.", field="move")
    doing.require_within(thing.id, thing.name)


def board(play: Play, doing: Doing) -> None:
    """Whoever finds the wheel free takes it. A hostage is brought along."""
    fight, thing, actor = play.fight, doing.prop(Thing), doing.actor
    assert thing.vehicle is not None
    drives = driver_of(fight, thing.vehicle) is None
    for rider in (actor, *fight.held_by(actor)):
        seat(fight, thing, rider.id)
    if drives:
        thing.vehicle.driver = actor.id
    gesture = Gesture.TAKES_THE_WHEEL if drives else Gesture.BOARDS
    play.events.append(Gestured(actor.who, gesture, (thing.who,)))


def seat(fight: Fight, thing: Thing, key: str) -> None:
    assert thing.vehicle is not None
    if key not in thing.vehicle.aboard:
        fight.put_ashore(key)
        thing.vehicle.aboard += (key,)
    if spot := fight.spots.get(thing.id):
        fight.move_to(key, spot)


def check_getting_out(doing: Doing) -> None:
    if doing.fight.vehicle_of(doing.actor.id) is None:
        raise RuleError(f"{doing.actor.who.name} is not aboard anything.", field="move")


def get_out(play: Play, rider: Fighter) -> None:
    if thing := play.fight.vehicle_of(rider.id):
        play.fight.put_ashore(rider.id)
        play.events.append(Gestured(rider.who, Gesture.GETS_OUT, (thing.who,)))
        if thing.vehicle and (stories := thing.vehicle.stories) and rider.turn.fall is None:
            rider.turn.fall = Fall(stories, Rank.GOOD)
            play.events.append(Imperiled(rider.who, Twist.FALLS, stories))


def keep_together(play: Play, thing: Thing) -> None:
    """A driver who is moved on the map takes the vehicle along. A passenger has got out."""
    fight, vehicle = play.fight, thing.vehicle
    assert vehicle is not None
    for key in vehicle.aboard:
        rider = fight.fighters.get(key)
        if rider is None or rider.withdrawn is Kind.RESCUED:
            fight.put_ashore(key)
    here = fight.spots.get(thing.id)
    placed = (fight.spots.get(key) for key in (vehicle.driver, thing.id, *vehicle.aboard))
    spot = next(filter(None, placed), None)
    for key in vehicle.aboard if here else ():
        if key != vehicle.driver and fight.spots.get(key, here) not in (here, spot):
            get_out(play, fight.fighters[key])
    if spot:
        fight.move_to(thing.id, spot)
