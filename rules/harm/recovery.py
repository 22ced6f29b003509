"""Healing, waking, aid, and the timers that run as turns pass."""

from msgspec.structs import replace

from rules.errors import RuleError
from rules.harm.events import (
    Check,
    Checked,
    HealthChanged,
    Outcome,
    Pool,
    Slipped,
    StateChanged,
    Turnabout,
    pool_in,
)
from rules.harm.scene import Scene
from rules.harm.states import run_out
from rules.harm.vitals import HOUR, RECOVERING, TURN, Body, State
from rules.harm.wounds import face_death, knock_out
from rules.hyper.exhaustive import finish_resting
from rules.hyper.kinetic import subside
from rules.loans import DAY
from rules.profile import Profile
from rules.ranks import Rank
from rules.stats import Stat

_REGENERATION_TURNS = 10
_TEN_MINUTES = 100
_RECOVERED = "recovered"


def heal(scene: Scene, body: Body, amount: int, pool: Pool) -> None:
    """Negative health heals first. Any healing is aid to the dying."""
    vitals, pool = body.vitals, pool_in(body.edition, pool)
    if vitals.state is State.DEAD or vitals.death_due:
        raise RuleError(f"{body.who.name} is past healing, unless the Judge rules otherwise.")
    if pool is Pool.MENTAL:
        healed = min(amount, vitals.mental_damage)
        vitals.mental_damage -= healed
    else:
        deep = min(amount, body.deep_damage)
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


def regained(profile: Profile, from_turn: int, to_turn: int) -> int:
    """By regeneration of either pace."""
    slowly = profile.slow_regeneration * to_turn // _TEN_MINUTES
    slowly -= profile.slow_regeneration * from_turn // _TEN_MINUTES
    return regenerated(profile.regeneration, from_turn, to_turn) + slowly


def regenerate(scene: Scene, body: Body, turn: int) -> None:
    """The end of a fight's nth turn."""
    profile, vitals = body.profile, body.vitals
    if not (profile.regeneration or profile.slow_regeneration):
        return
    if vitals.mending:
        # So that the clock does not count this turn again.
        vitals.mending = replace(vitals.mending, since=scene.now + TURN)
    due = regained(profile, turn - 1, turn)
    if due and vitals.state is State.UP and (vitals.damage or body.deep_damage):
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
    if body.health and not (vitals.endurance_lost and body.deathless):
        scene.events.append(StateChanged(body.who, Turnabout.WOKE))


def roll_to_wake(scene: Scene, body: Body) -> None:
    """Each failure puts off the time set for waking, until one passes or that time is ahead."""
    vitals, failures = body.vitals, 0
    if not body.edition.waking_takes_a_roll or body.health:
        return
    while vitals.wakes_at is not None and vitals.wakes_at <= scene.now:
        name = f"{body.who.id}.{failures}" if failures else body.who.id
        roll = scene.roll(f"waking.{name}", body.feat(Stat.RESISTANCE))
        if roll.success:
            scene.events.append(Checked(body.who, Check.WAKING, roll, Outcome.UNAFFECTED))
            return
        turns, failures = scene.d10(f"out_for.{name}"), failures + 1
        vitals.wakes_at += turns * TURN
        scene.events.append(Checked(body.who, Check.WAKING, roll, Outcome.KNOCKED_OUT, turns))


def recover(scene: Scene, body: Body) -> None:
    """The Endurance number comes back a while after the last damage, once a day."""
    ends = {tally.key: tally.until or 0 for tally in body.vitals.tallies}
    due = ends.get(RECOVERING)
    if due is None or due > scene.now:
        return
    body.count(RECOVERING, -1)
    amount = min(body.endurance_number, body.vitals.damage)
    if amount and body.conscious and body.edition.recovery_turns and ends.get(_RECOVERED, 0) <= due:
        body.count(_RECOVERED, -1)
        body.count(_RECOVERED, until=due + DAY)
        body.vitals.damage -= amount
        scene.events.append(StateChanged(body.who, Turnabout.DAILY_RECOVERY))
        scene.events.append(HealthChanged(body.who, True, amount))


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
    if vitals.wakes_at is not None:
        roll_to_wake(scene, body)
        if vitals.wakes_at <= scene.now:
            wake(scene, body)
    if vitals.stunned_until is not None and vitals.stunned_until <= scene.now:
        vitals.stunned_until = None
        if body.conscious:
            scene.events.append(StateChanged(body.who, Turnabout.RECOVERED))
    if vitals.marks or vitals.settings or vitals.tallies:
        recover(scene, body)
        run_out(scene, body)
    if vitals.hyper:
        finish_resting(scene, body)
        subside(scene, body)
