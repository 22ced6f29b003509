"""A chase: each pursuer's gap changes, turn by turn, by the difference in speed."""

from rules.combat.events import Deed, Did
from rules.combat.play import Play
from rules.combat.props import MAX_GAP, Chase, ChaseEnd, Thing
from rules.combat.scene.doing import Doing
from rules.combat.scene.events import Chased, Maneuver, Staged, Staging, Steered
from rules.combat.scene.vehicles import (
    control_feat,
    driver_of,
    gained,
    roll_for_control,
    set_pace,
    top_pace,
)
from rules.combat.state import Fight, Fighter, Side
from rules.errors import RuleError
from rules.events import Who
from rules.feats import Feat, Shift
from rules.harm.conditions import Kind
from rules.reach import paces_of
from rules.stats import Stat


def taking_part(fight: Fight, key: str) -> Fighter | Thing | None:
    """Someone aboard a vehicle goes at its speed."""
    found = fight.vehicle_of(key) or fight.fighters.get(key) or fight.props.get(key)
    return found if isinstance(found, Fighter | Thing) and not found.who.hidden else None


def gaps_in(fight: Fight, chase: Chase) -> dict[str, int]:
    """Of those who take part, in the fight's order, since PostgreSQL does not keep their own."""
    keys = (key for key in (*fight.fighters, *fight.props) if key in chase.gaps)
    return {key: chase.gaps[key] for key in keys if taking_part(fight, key)}


def speed_in_chase(fight: Fight, racer: Fighter | Thing) -> int:
    """A vehicle's is with this turn's gain."""
    if isinstance(racer, Fighter):
        if not racer.standing or racer.hold:
            return 0
        return int(min(max(pace.best for pace in paces_of(racer, fight.edition)), MAX_GAP))
    vehicle = racer.vehicle
    if vehicle is None or racer.broken:
        return 0
    if vehicle.out_of_control or driver_of(fight, vehicle) is None:
        return vehicle.pace
    if vehicle.paced == fight.turn:
        return vehicle.pace
    return gained(fight, vehicle, top_pace(vehicle))


def _move(play: Play, chase: Chase, key: str) -> int:
    racer = taking_part(play.fight, key)
    if racer is None or racer.id in chase.stalled:
        return 0
    speed = speed_in_chase(play.fight, racer)
    if isinstance(racer, Thing) and racer.vehicle and speed != racer.vehicle.pace:
        set_pace(play.fight, racer.vehicle, speed)
    return speed


def run_chase(play: Play, chase: Chase) -> None:
    """The end of a turn."""
    fight, quarry = play.fight, taking_part(play.fight, chase.quarry)
    if quarry is None or not any(taking_part(fight, key) for key in chase.gaps):
        chase.end = ChaseEnd.CALLED_OFF
        play.events.append(Staged(chase.who, Staging.ENDED))
        return
    lead = _move(play, chase, chase.quarry)
    chase.gaps = {
        key: min(max(gap + lead - _move(play, chase, key), 0), MAX_GAP + 1)
        for key, gap in gaps_in(fight, chase).items()
    }
    chase.stalled = ()
    nearest = taking_part(fight, min(chase.gaps, key=chase.gaps.__getitem__, default=""))
    if lead and chase.gap > chase.escape_past:
        chase.end = ChaseEnd.ESCAPED
    elif chase.gap == 0:
        chase.end = ChaseEnd.CAUGHT
    pursuer: Who | None = nearest.who if nearest else None
    play.events.append(Chased(chase.who, quarry.who, chase.gap, chase.end, pursuer))
    if chase.end is ChaseEnd.ESCAPED:
        _get_away(play, quarry)
    elif chase.end and nearest and (spot := fight.spots.get(quarry.id)):
        fight.move_to(nearest.id, spot)


def _get_away(play: Play, quarry: Fighter | Thing) -> None:
    """A hero who was aboard a foe's vehicle is left to the Judge."""
    fight = play.fight
    keys = quarry.vehicle.aboard if isinstance(quarry, Thing) and quarry.vehicle else (quarry.id,)
    riders = [fight.fighters[key] for key in keys if key in fight.fighters]
    riders += (held for rider in riders[:] for held in fight.held_by(rider) if held not in riders)
    with_foes = any(rider.side is Side.FOES for rider in riders)
    for rider in riders:
        if rider.withdrawn or (with_foes and rider.side is Side.HEROES):
            continue
        taken = with_foes and rider.side is Side.BYSTANDERS
        rider.withdrawn, rider.hold = Kind.CARRIED_OFF if taken else Kind.FLED, None
        play.events.append(Did((rider.who,), Deed(rider.withdrawn)))
    if isinstance(quarry, Thing) and quarry.vehicle:
        quarry.vehicle.pace = quarry.vehicle.stories = 0
        quarry.away = all(rider.withdrawn for rider in riders)


def fleeing_in(fight: Fight, actor: Fighter) -> Chase | None:
    """The chase in which this one is the quarry, or drives it."""
    own = taking_part(fight, actor.id)
    if isinstance(own, Thing) and (own.vehicle is None or own.vehicle.driver != actor.id):
        return None
    chases = fight.in_play(Chase)
    return next((c for c in chases if own and taking_part(fight, c.quarry) is own), None)


def check_swerving(doing: Doing) -> None:
    if fleeing_in(doing.fight, doing.actor) is None:
        raise RuleError(f"Nobody is chasing {doing.actor.who.name}.", field="move")


def swerving_feat(doing: Doing) -> Feat:
    thing = doing.fight.vehicle_of(doing.actor.id)
    if thing and thing.vehicle:
        return control_feat(doing.actor, thing.vehicle, Shift(doing.act.shift))
    return doing.feat(Stat.BALANCE, None)


def swerve(play: Play, doing: Doing) -> None:
    """Everyone rolls for control, or on foot or wing for balance. Failing loses the turn's move."""
    fight, actor, chase = play.fight, doing.actor, fleeing_in(play.fight, doing.actor)
    assert chase is not None
    roll, success = doing.roll(play, swerving_feat(doing))
    thing = fight.vehicle_of(actor.id)
    play.events.append(
        Steered(actor.who, thing.who if thing else None, Maneuver.KEEP_UP, success, roll)
    )
    chase.stalled += () if success else ((thing or actor).id,)
    pursuers = {each.id: each for key in gaps_in(fight, chase) if (each := taking_part(fight, key))}
    for number, pursuer in enumerate(pursuers.values()):
        play.suffix = f".{number + 1}" if number else ""
        if not _keeps_up(play, pursuer):
            chase.stalled += (pursuer.id,)


def _keeps_up(play: Play, pursuer: Fighter | Thing) -> bool:
    if isinstance(pursuer, Thing):
        return roll_for_control(play, pursuer, Maneuver.KEEP_UP)
    roll = play.roll_for(pursuer, "control", pursuer.feat(Stat.BALANCE))
    play.events.append(Steered(pursuer.who, None, Maneuver.KEEP_UP, roll.success, roll))
    return roll.success
