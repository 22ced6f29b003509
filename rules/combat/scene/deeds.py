"""The moves that a scene opens: when each is offered, on what, and what it does."""

from collections.abc import Callable
from typing import NamedTuple

import msgspec

from rules.combat.moves import SCENE_MOVES, Move, SceneMove
from rules.combat.play import Play
from rules.combat.props import Countdown, Hazard, Prop, Thing
from rules.combat.scene import bystanders, chases, countdowns, crashes, hazards, things, vehicles
from rules.combat.scene.doing import Doing, within
from rules.combat.scene.events import Gesture, Gestured
from rules.combat.state import Fight, Fighter, Side
from rules.errors import RuleError
from rules.feats import Feat
from rules.weapons import improvised


class _Deed(NamedTuple):
    check: Callable[[Doing], None]
    perform: Callable[[Play, Doing], None]
    feat: Callable[[Doing], Feat | None] | None = None


_DEEDS: dict[str, _Deed] = {
    SceneMove.RESCUE: _Deed(
        bystanders.check_rescue, bystanders.rescue_people, bystanders.rescue_feat
    ),
    SceneMove.HOSTAGE: _Deed(bystanders.check_hostage, bystanders.take_hostage),
    SceneMove.GUARD: _Deed(bystanders.check_guarding, bystanders.stand_guard),
    SceneMove.COVER: _Deed(things.check_cover, things.take_cover),
    SceneMove.LIFT: _Deed(things.check_lifting, things.hold_up),
    SceneMove.END_HAZARD: _Deed(hazards.check_ending, hazards.end_hazard, hazards.ending_feat),
    SceneMove.TASK: _Deed(countdowns.check_task, countdowns.work_on, countdowns.task_feat),
    SceneMove.BOARD: _Deed(vehicles.check_boarding, vehicles.board),
    SceneMove.GET_OUT: _Deed(
        vehicles.check_getting_out, lambda play, doing: vehicles.get_out(play, doing.actor)
    ),
    SceneMove.DRIVE: _Deed(vehicles.check_driving, vehicles.drive, vehicles.driving_feat),
    SceneMove.SWERVE: _Deed(chases.check_swerving, chases.swerve, chases.swerving_feat),
}
_GESTURES: dict[str, Gesture] = {
    SceneMove.HURL: Gesture.THROWS,
    SceneMove.SWING: Gesture.SWINGS,
    SceneMove.RAM: Gesture.AIMS,
}
ROLLED_DEEDS = frozenset(key for key, deed in _DEEDS.items() if deed.feat)


def is_deed(move: Move) -> bool:
    """It is a scene's move that strikes no blow."""
    return move.id in _DEEDS


def check_scene(doing: Doing, move: Move) -> None:
    """For a scene's move, or any attack on a thing."""
    if doing.act.wielded:
        doing.fight.prop(doing.act.wielded.id, Thing, field="with")
    if is_deed(move):
        _DEEDS[move.id].check(doing)
    elif move.id == SceneMove.RAM:
        crashes.check_ramming(doing)
    if doing.act.prop and not is_deed(move):
        things.check_breaking(doing, move)


def scene_feat(doing: Doing, move: Move) -> Feat | None:
    """The actor's roll for a deed, or against a thing. None where there is none."""
    if is_deed(move):
        feat_of = _DEEDS[move.id].feat
        return feat_of(doing) if feat_of else None
    if doing.prop(Thing).vehicle:
        return things.blow_on(doing, move).feat()
    return None if move.id == SceneMove.RAM else things.breaking_feat(doing, move)


def play_scene(play: Play, doing: Doing, move: Move) -> bool:
    """Does the scene's part of a move. Says whether that was the whole of it."""
    act = doing.act
    if is_deed(move):
        _DEEDS[move.id].perform(play, doing)
        return True
    if act.wielded:
        missile = play.fight.prop(act.wielded.id, Thing)
        play.events.append(Gestured(doing.actor.who, _GESTURES[move.id], (missile.who,)))
        if move.id == SceneMove.RAM:
            crashes.ram(play, doing, move)
            return True
        things.let_fly(play, act, doing.actor, doing.people)
        if missile.vehicle and move.weapon:
            crashes.shake_occupants(play, missile, improvised(move.weapon.form, act.wielded.damage))
    if act.prop and doing.prop(Thing).vehicle:
        crashes.shoot_at(play, doing, move)
    elif act.prop:
        things.try_to_break(play, doing, move)
    return False


def still_open(doing: Doing, move: Move) -> bool:
    """An earlier one of a group may have left nothing to do."""
    try:
        check_scene(doing, move)
    except RuleError:
        return False
    return True


class Opening(msgspec.Struct, frozen=True):
    """A move that the scene offers someone now."""

    move: Move
    targets: tuple[tuple[Fighter | Prop, ...], ...] = ()
    """Each is one choice of `Act.targets`, likeliest first. Empty where any target will do."""
    choices: dict[str, str] = {}
    """What `Act.choice` may be, with labels."""


def openings(fight: Fight, actor: Fighter) -> list[Opening]:
    """The most pressing first. In a fight with no bystanders and no props, there are none."""
    found = _with_people(fight, actor)
    if fight.props:
        found += (*_with_perils(fight, actor), *_with_vehicles(fight, actor))
        found += _with_things(fight, actor)
    return found


def _each(move: SceneMove, targets: list[Fighter] | list[Prop] | list[Thing]) -> list[Opening]:
    return [Opening(SCENE_MOVES[move], tuple((each,) for each in targets))] if targets else []


def _with_people(fight: Fight, actor: Fighter) -> list[Opening]:
    people = [each for each in bystanders.in_peril(fight) if each is not actor]
    if not people:
        return []
    near = [each for each in people if within(fight, actor, each.id)]
    if fight.side_of(actor) is Side.FOES:
        free = [each for each in near if not each.hold]
        busy = actor.who.hidden or fight.hostage_of(actor)
        return [] if busy else _each(SceneMove.HOSTAGE, free)
    crowds: dict[str, list[Fighter]] = {}
    for each in sorted(people, key=lambda each: each.hold is None):
        crowds.setdefault(each.id if each.hold else each.group or each.id, []).append(each)
    # Out of reach, a crowd is still offered, and the refusal says to move closer.
    saves = [(bystanders.most_saved(fight, actor, crowd)[1], crowd) for crowd in crowds.values()]
    saves.sort(key=lambda save: not save[0])
    rescues = tuple(tuple(saved or crowd[:1]) for saved, crowd in saves)
    wards = [tuple(each for each in crowd if each in near) for crowd in crowds.values()]
    friends = (f for f in fight.fighters.values() if f is not actor and fight.allied(f, actor))
    wards += ((f,) for f in friends if within(fight, actor, f.id) and not f.who.hidden)
    guarding = [Opening(SCENE_MOVES[SceneMove.GUARD], tuple(filter(None, wards)))]
    return [Opening(SCENE_MOVES[SceneMove.RESCUE], rescues), *guarding * any(wards)]


def _with_perils(fight: Fight, actor: Fighter) -> list[Opening]:
    if fight.side_of(actor) is not Side.HEROES:
        return []
    tasks: list[Prop] = [each for each in fight.in_play(Countdown) if each.task]
    endable = [each for each in fight.in_play(Hazard) if hazards.can_be_ended(actor, each)]
    means = {
        key: f"{name} · {rank.label}"
        for hazard in endable
        for key, (name, rank, _) in hazards.means_against(actor, hazard).items()
    }
    ending = Opening(SCENE_MOVES[SceneMove.END_HAZARD], tuple((h,) for h in endable), means)
    return [*_each(SceneMove.TASK, tasks), *[ending] * bool(endable)]


def _with_vehicles(fight: Fight, actor: Fighter) -> list[Opening]:
    own = fight.vehicle_of(actor.id)
    found = [Opening(SCENE_MOVES[SceneMove.SWERVE])] * bool(chases.fleeing_in(fight, actor))
    if own and own.vehicle and own.vehicle.driver == actor.id and not own.broken:
        maneuvers = {str(key): label for key, label in vehicles.MANEUVERS.items()}
        found += (
            Opening(SCENE_MOVES[SceneMove.DRIVE], choices=maneuvers),
            Opening(SCENE_MOVES[SceneMove.RAM]),
        )
    free = [
        thing
        for thing in fight.in_play(Thing)
        if thing.vehicle and within(fight, actor, thing.id)
        if not vehicles.held_against(fight, actor, thing)
        if thing is not own or vehicles.driver_of(fight, thing.vehicle) is None
    ]
    leaving = [Opening(SCENE_MOVES[SceneMove.GET_OUT])] * bool(own)
    return [*found, *_each(SceneMove.BOARD, free), *leaving]


def _with_things(fight: Fight, actor: Fighter) -> list[Opening]:
    if fight.vehicle_of(actor.id):
        return []
    whole = fight.in_play(Thing)
    missiles = filter(None, (things.wielded_by(fight, actor, thing) for thing in whole))
    hardest = sorted(missiles, key=lambda missile: -missile.damage)
    choices = {missile.id: f"{missile.name} · {missile.damage}" for missile in hardest}
    near = [thing for thing in whole if within(fight, actor, thing.id)]
    unused = [thing for thing in near if all(mark.prop != thing.id for mark in actor.marks)]
    wielding = (SceneMove.HURL, SceneMove.SWING) if choices else ()
    return [
        *(Opening(SCENE_MOVES[move], choices=choices) for move in wielding),
        *_each(SceneMove.COVER, unused),
        *_each(SceneMove.LIFT, [t for t in near if things.can_hold_up(fight, actor, t)]),
    ]
