"""The tiles that a scene opens, each with its own picker of people or things."""

from dataclasses import replace

from characters.faces import icon_for_action
from combat.maps.ranges import how_far
from combat.order_view import names_for
from combat.scenes.selectors import show
from combat.tracker.aiming import FACES_IN_VIEW, Aiming
from combat.tracker.controls import Offer, Option, Picker
from rules.combat.allowing import hindrance
from rules.combat.moves import WIELDING, SceneMove
from rules.combat.props import Countdown, Hazard, Prop, Thing
from rules.combat.scene.bystanders import in_peril, means_of, most_saved
from rules.combat.scene.catalog import HAZARDS
from rules.combat.scene.deeds import ROLLED_DEEDS, Opening
from rules.combat.state import Fighter
from rules.wording import counted

Aim = tuple[Fighter | Prop, ...]

UP_FRONT = (
    SceneMove.RESCUE,
    SceneMove.TASK,
    SceneMove.END_HAZARD,
    SceneMove.SWERVE,
    SceneMove.DRIVE,
)
"""In the order in which they are the default, once no foe is left."""
_MOST_BUTTONS = 2


def errand_for(prop: Prop) -> str:
    """`Put out Fire`, or what the Judge has called a countdown's task."""
    if isinstance(prop, Hazard):
        return f"{HAZARDS[prop.nature].ending} {prop.name}"
    task = prop.task if isinstance(prop, Countdown) else None
    return task.name[0].upper() + task.name[1:] if task and task.name else f"Stop {prop.name}"


def prop_option(aiming: Aiming, prop: Prop, *, chosen: bool = False) -> Option:
    fight = aiming.fight
    shown = show(fight, prop, public=not aiming.seat.is_judge)
    areas = fight.areas_between(aiming.actor.id, prop.id)
    detail = counted(areas, "area") if areas else shown.figure
    if isinstance(prop, Countdown):
        detail = f"{counted(prop.left, 'turn')} left"
    return Option(prop.id, prop.name, chosen, detail, shown.face)


def things_to_hit(aiming: Aiming, picked: str = "") -> list[Option]:
    """Nearest first."""
    fight, key = aiming.fight, aiming.actor.id
    things = [thing for thing in fight.in_play(Thing) if thing is not fight.vehicle_of(key)]
    things.sort(key=lambda thing: (thing.id != picked, fight.areas_between(key, thing.id) or 0))
    return [prop_option(aiming, thing, chosen=thing.id == picked) for thing in things]


def scene_offer(aiming: Aiming, opening: Opening, *, chosen: bool) -> Offer:
    move, aims = opening.move, _aims(aiming, opening)
    whom = _whom(aiming, move.id, aims) if aims else None
    what = _what(aiming, opening)
    label, detail = move.name, whom.options[0].label if whom else ""
    if move.id in (SceneMove.TASK, SceneMove.END_HAZARD) and len(aims) == 1:
        assert whom is not None
        assert not isinstance(aims[0][0], Fighter)
        label, detail = errand_for(aims[0][0]), whom.options[0].detail
        whom = replace(whom, settled=what is not None)
    elif move.id in WIELDING and what:
        first, *others = what.options
        label = f"{move.name.split()[0]} {first.label}"
        detail = f"or {len(others)} more" if others else first.detail
    people = [each for aim in aims for each in aim if isinstance(each, Fighter)]
    unrolled = move.id == SceneMove.RESCUE and not any(each.plight for each in people)
    return Offer(
        value=move.id,
        label=label,
        chosen=chosen,
        detail=detail,
        icon=icon_for_action(move),
        pickers=tuple(filter(None, (whom, what, _where(aiming, move.id)))),
        aims_itself=move.id not in WIELDING,
        rolled=move.id in (*ROLLED_DEEDS, *WIELDING) and not unrolled,
        barred=bool(hindrance(aiming.fight, aiming.actor, move)),
    )


def _aims(aiming: Aiming, opening: Opening) -> list[Aim]:
    if opening.move.id == SceneMove.RESCUE:
        return [_after_moving_in(aiming, aim) for aim in opening.targets]
    crowds: dict[str, Aim] = {}
    for aim in opening.targets:
        first = aim[0]
        crowds.setdefault((isinstance(first, Fighter) and first.group) or first.id, aim)
    return list(crowds.values())


def _after_moving_in(aiming: Aiming, aim: Aim) -> Aim:
    """Of a crowd that is out of reach, as many as the rescuer could carry once there."""
    fight, first = aiming.fight, aim[0]
    assert isinstance(first, Fighter)
    if first.hold or not first.group or most_saved(fight, aiming.actor, [first])[1]:
        return aim
    crowd = (each for each in in_peril(fight) if each.group == first.group and not each.hold)
    together = [each for each in crowd if not fight.range_between(first, each)]
    return tuple(together[: next(means_of(aiming.actor)).most])


def _whom(aiming: Aiming, move: str, aims: list[Aim]) -> Picker:
    declared = aiming.actor.turn.declared
    meant = declared.target if declared and declared.move == move else ""
    aims = sorted(aims, key=lambda aim: all(each.id != meant for each in aim))
    options = [replace(_option(aiming, aim), chosen=aim is aims[0]) for aim in aims]
    return Picker("target", "On", tuple(options[:FACES_IN_VIEW]), tuple(options[FACES_IN_VIEW:]))


def _option(aiming: Aiming, aim: Aim) -> Option:
    first = aim[0]
    if not isinstance(first, Fighter):
        return prop_option(aiming, first)
    option = aiming.option(first, [])
    if first.hold and first.hold.shield:
        return replace(option, detail=f"Hostage{how_far(aiming.table, aiming.unit, first)}")
    label = str(names_for(aim, public=not aiming.seat.is_judge))
    return replace(option, value=",".join(each.id for each in aim), label=label)


def _what(aiming: Aiming, opening: Opening) -> Picker | None:
    choices, props = opening.choices, aiming.fight.props
    if not choices:
        return None
    if opening.move.id in WIELDING:
        things = (
            replace(
                prop_option(aiming, props[key], chosen=not index),
                detail=f"{label.rpartition(' · ')[2]} blunt",
            )
            for index, (key, label) in enumerate(choices.items())
        )
        return Picker("choice", "With", tuple(things), settled=len(choices) == 1)
    if len(opening.targets) > 1:
        choices = {"": "Whatever suits it best"} | choices
    options = (Option(key, label, not index) for index, (key, label) in enumerate(choices.items()))
    label = "How" if opening.move.id == SceneMove.DRIVE else "With"
    return Picker("choice", label, tuple(options), listed=len(choices) > _MOST_BUTTONS)


def _where(aiming: Aiming, move: str) -> Picker | None:
    if move != SceneMove.DRIVE or not aiming.on_the_map:
        return None
    areas = (Option(area, label) for area, label in aiming.areas_within(None).items())
    return Picker("places", "Go to", (Option("", "Stay on this spot", True), *areas), listed=True)
