"""What a scene does by itself: after every action, and at the end of every turn."""

from rules.combat.play import Play
from rules.combat.props import Chase, Countdown, Hazard, Thing
from rules.combat.scene.chases import run_chase
from rules.combat.scene.countdowns import tick
from rules.combat.scene.crashes import run_vehicle
from rules.combat.scene.hazards import come_up_for_air, forget_the_spared, let_go, spread
from rules.combat.scene.things import keep_hold
from rules.combat.scene.vehicles import keep_together
from rules.combat.state import Fighter, Phase


def follow_props(play: Play) -> bool:
    """Keeps people, their states and their places in step with the props. Says if any changed."""
    fight, told = play.fight, len(play.events)
    props = list(fight.props.values())
    for thing in props:
        if isinstance(thing, Thing) and thing.vehicle and not thing.hidden:
            keep_together(play, thing)
    for fighter in fight.fighters.values():
        _follow_states(play, fighter)
    # A hazard that acted sooner would hurt the heroes while the Judge is still setting up.
    for hazard in props if fight.turn and fight.phase is not Phase.OVER else ():
        if isinstance(hazard, Hazard):
            spread(play, hazard)
    for fighter in fight.fighters.values():
        if fighter.turn.stifled:
            come_up_for_air(play, fighter)
    return len(play.events) > told


def _follow_states(play: Play, fighter: Fighter) -> None:
    for mark in (mark for mark in play.fight.states_on(fighter) if mark.prop):
        prop = play.fight.props.get(mark.prop)
        if prop is None or prop.hidden or prop.over:
            let_go(play, fighter, mark.prop)
        elif isinstance(prop, Thing):
            keep_hold(play, fighter, mark, prop)


def end_turn(play: Play) -> None:
    """Those in sight go first, so that the dice of the rest do not show a secret one."""
    suffix = play.suffix
    for prop in sorted(play.fight.props.values(), key=_place_in_turn):
        play.suffix = f".{prop.id}"
        if isinstance(prop, Thing) and prop.vehicle and not prop.hidden:
            run_vehicle(play, prop)
        elif isinstance(prop, Chase) and not (prop.over or prop.hidden):
            run_chase(play, prop)
        elif isinstance(prop, Hazard):
            forget_the_spared(play, prop)
        elif isinstance(prop, Countdown) and not prop.over:
            tick(play, prop)
    play.suffix = suffix


def _place_in_turn(prop: Thing | Hazard | Countdown | Chase) -> tuple[bool, bool]:
    return prop.hidden, not isinstance(prop, Thing)
