"""Healing, waking, aid, and the timers that run as turns pass."""

from msgspec.structs import replace

from rules.errors import RuleError
from rules.harm.events import HealthChanged, Pool, Slipped, StateChanged, Turnabout
from rules.harm.scene import Scene
from rules.harm.vitals import HOUR, TURN, Body, State
from rules.harm.wounds import face_death, knock_out
from rules.hyper.exhaustive import finish_resting
from rules.hyper.kinetic import subside
from rules.ranks import Rank
from rules.stats import Stat

_REGENERATION_TURNS = 10


def heal(scene: Scene, body: Body, amount: int, pool: Pool) -> None:
    """Negative health heals first. Any healing is aid to the dying."""
    vitals = body.vitals
    if vitals.state is State.DEAD or vitals.death_due:
        raise RuleError(f"{body.who.name} is past healing, unless the Judge rules otherwise.")
    if pool is Pool.MENTAL:
        healed = min(amount, vitals.mental_damage)
        vitals.mental_damage -= healed
    else:
        deep = min(amount, vitals.negative_damage)
        vitals.negative_damage -= deep
        healed = deep + min(amount - deep, vitals.damage)
        vitals.damage -= healed - deep
    if not healed:
        raise RuleError(f"{body.who.name} has nothing to heal.", field="amount")
    scene.events.append(HealthChanged(body.who, True, healed, pool))
    if pool is Pool.HEALTH and vitals.state is State.DYING:
        stabilize(scene, body)
    elif pool is Pool.HEALTH and vitals.state is State.OUT and body.health:
        wake(scene, body)


def regenerated(rate: int, from_turn: int, to_turn: int) -> int:
    """Any ten turns in a row add up to the power's number."""
    return rate * to_turn // _REGENERATION_TURNS - rate * from_turn // _REGENERATION_TURNS


def regenerate(scene: Scene, body: Body, turn: int) -> None:
    """The end of a fight's nth turn."""
    rate, vitals = body.profile.regeneration, body.vitals
    if not rate:
        return
    if vitals.mending:
        # So that the clock does not count this turn again.
        vitals.mending = replace(vitals.mending, since=scene.now + TURN)
    due = regenerated(rate, turn - 1, turn)
    if due and vitals.state is State.UP and (vitals.damage or vitals.negative_damage):
        heal(scene, body, due, Pool.HEALTH)


def wake(scene: Scene, body: Body) -> None:
    vitals = body.vitals
    if body.health == 0:
        # A surge in Endurance adds nothing to Health.
        rested = Body(body.who, body.resting_profile, replace(vitals, hyper=None))
        vitals.damage = max(vitals.damage - max(rested.endurance_number, 1), 0)
    vitals.state = State.UP
    vitals.wakes_at = None
    vitals.death_due = vitals.holding_on = False
    if body.health:
        scene.events.append(StateChanged(body.who, Turnabout.WOKE))


def stabilize(scene: Scene, body: Body) -> None:
    hours = scene.d10("hours")
    knock_out(body, scene.now + hours * HOUR)
    scene.events.append(StateChanged(body.who, Turnabout.STABILIZED, hours))


def slip(scene: Scene, body: Body) -> None:
    """The end of a turn for someone dying."""
    vitals = body.vitals
    if vitals.state is not State.DYING or vitals.death_due:
        return
    if vitals.holding_on:
        vitals.holding_on = False
    elif body.rank(Stat.ENDURANCE) is Rank.SHIFT_0:
        face_death(scene, body)
    else:
        vitals.endurance_lost += 1
        scene.events.append(Slipped(body.who, body.rank(Stat.ENDURANCE)))


def run_timers(scene: Scene, body: Body) -> None:
    """Ends whatever has run out by `scene.now`."""
    vitals = body.vitals
    if vitals.wakes_at is not None and vitals.wakes_at <= scene.now:
        wake(scene, body)
    if vitals.stunned_until is not None and vitals.stunned_until <= scene.now:
        vitals.stunned_until = None
        if body.conscious:
            scene.events.append(StateChanged(body.who, Turnabout.RECOVERED))
    for mark in vitals.marks:
        if mark.until is not None and mark.until <= scene.now:
            vitals.marks = tuple(other for other in vitals.marks if other is not mark)
            scene.events.append(StateChanged(body.who, Turnabout.UNMARKED, name=mark.name))
    if vitals.hyper:
        finish_resting(scene, body)
        subside(scene, body)
