"""Reading an action against the scene, before anything else looks at it."""

from msgspec.structs import replace

from rules.combat.actions import Act
from rules.combat.moves import WIELDING, SceneMove
from rules.combat.props import Chase
from rules.combat.scene.crashes import to_ram_with
from rules.combat.scene.things import to_wield
from rules.combat.state import Fight

_ONE_AT_A_TIME = (*WIELDING, SceneMove.LIFT, SceneMove.DRIVE, SceneMove.SWERVE)


def staged(fight: Fight, act: Act) -> Act:
    """Tells a prop among the targets from the people, and weighs whatever is wielded."""
    if not (fight.props or act.move in WIELDING) or not act.actors:
        return act
    props = [key for key in act.targets if key in fight.props]
    if props:
        act = replace(act, prop=props[0], targets=tuple(k for k in act.targets if k not in props))
    if act.move in _ONE_AT_A_TIME:
        drivers = (key for key in act.actors if _drives(fight, key))
        act = replace(act, actors=(next(drivers, act.actors[0]),))
    if act.move in WIELDING and act.wielded is None:
        actor = fight.fighter(act.actors[0], field="attacker")
        if act.move == SceneMove.RAM:
            ram = to_ram_with(fight, actor)
            return replace(act, wielded=ram, areas=ram.range if act.areas is None else act.areas)
        act = replace(act, wielded=to_wield(fight, act, actor))
    return _measured(fight, act) if act.prop or fight.in_play(Chase) else act


def _drives(fight: Fight, key: str) -> bool:
    thing = fight.vehicle_of(key)
    return bool(thing and thing.vehicle and thing.vehicle.driver == key)


def _measured(fight: Fight, act: Act) -> Act:
    """The range to a prop, or across the gap of a chase."""
    keys = (*act.targets, *filter(None, [act.prop]))
    chasing = any(fight.gap_between(actor, key) for actor in act.actors for key in keys)
    if act.distances or not (act.prop or chasing):
        return act
    distances = {
        actor: {k: areas for k in keys if (areas := fight.areas_between(actor, k)) is not None}
        for actor in act.actors
    }
    return replace(act, distances=distances) if any(distances.values()) else act
