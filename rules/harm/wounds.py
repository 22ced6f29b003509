"""Losing Health, and what happens at 0."""

from rules.harm.events import Check, Checked, Outcome, Pool, StateChanged, Turnabout, pool_in
from rules.harm.scene import Scene
from rules.harm.vitals import RECOVERING, SURPLUS, Body, Mending, State
from rules.mechanics import Flag, Tag
from rules.stats import Stat
from rules.table import Color

KILL_CHECK = frozenset({Tag.KILL_CHECK})


def harm(scene: Scene, body: Body, amount: int, pool: Pool, *, lethal: bool = False) -> None:
    """Takes damage that is already past all protection."""
    if amount:
        wound(scene, body, amount, pool)
        collapse_if_spent(scene, body, lethal=lethal)


def wound(scene: Scene, body: Body, amount: int, pool: Pool) -> None:
    """The first half of `harm`. An attack makes its own checks between the two."""
    vitals = body.vitals
    if not vitals.hurt:
        vitals.mending = Mending(scene.now)
    edition = body.usual.edition
    if pool_in(edition, pool) is Pool.MENTAL:
        was_shut_down = body.mind_shut_down
        room = max((body.profile.mental_health or 1) - vitals.mental_damage, 0)
        vitals.mental_damage += min(amount, room)
        if body.mind_shut_down and not was_shut_down:
            scene.events.append(StateChanged(body.who, Turnabout.MIND_SHUT_DOWN))
        return
    if vitals.tallies and (spare := min(amount, body.tally(SURPLUS))):
        body.count(SURPLUS, -spare)
        amount -= spare
    taken = min(amount, body.health)
    vitals.damage += taken
    if taken and (turns := edition.recovery_turns):
        body.count(RECOVERING, -1)
        body.count(RECOVERING, until=scene.after(turns))
    spills = amount > taken and (taken == 0 or scene.options.damage_spills_over)
    if spills and edition.negative_health:
        vitals.negative_damage += min(amount - taken, body.negative_health)
        if body.negative_health == 0:
            face_death(scene, body)


def collapse_if_spent(scene: Scene, body: Body, *, lethal: bool) -> None:
    vitals = body.vitals
    if body.health or vitals.state is not State.UP:
        return
    if body.lifeless or (body.is_npc and not lethal and not scene.options.strict_knockouts):
        knock_out(body, None)
        scene.events.append(StateChanged(body.who, Turnabout.OUT_OF_THE_FIGHT))
        return
    check_for_life(scene, body, Check.ZERO_HEALTH)


def check_for_life(scene: Scene, body: Body, check: Check) -> None:
    roll = scene.roll_for_life(
        body, "zero_health", body.unopposed_feat(Stat.RESISTANCE, KILL_CHECK)
    )
    if roll.color is Color.WHITE:
        start_dying(body)
        scene.events.append(Checked(body.who, check, roll, Outcome.DYING))
        return
    turns = scene.d10("out_for")
    knock_out(body, scene.after(turns))
    scene.events.append(Checked(body.who, check, roll, Outcome.KNOCKED_OUT, turns))


def stun(scene: Scene, body: Body, turns: int) -> None:
    body.vitals.stunned_until = max(body.vitals.stunned_until or 0, scene.after(turns))


def knock_out(body: Body, until: int | None) -> None:
    body.count(RECOVERING, -1)
    body.vitals.state = State.OUT
    body.vitals.wakes_at = until
    body.vitals.death_due = body.vitals.holding_on = False


def start_dying(body: Body) -> None:
    body.vitals.state = State.DYING
    body.vitals.wakes_at = body.vitals.stunned_until = None


def face_death(scene: Scene, body: Body) -> None:
    """Every death waits for the Judge."""
    if body.has(Flag.CANNOT_DIE):
        _cheat_death(scene, body)
    elif body.vitals.state is not State.DEAD and not body.vitals.death_due:
        start_dying(body)
        body.vitals.death_due = True
        scene.events.append(StateChanged(body.who, Turnabout.DEATH_DUE))


def _cheat_death(scene: Scene, body: Body) -> None:
    vitals = body.vitals
    if vitals.state is State.DYING or not body.deathless:
        vitals.endurance_lost += body.rank(Stat.ENDURANCE)
        vitals.mending = Mending(scene.now)
        # Awake as soon as there is both Health and a rank of Endurance.
        knock_out(body, scene.now if body.health else None)
        scene.events.append(StateChanged(body.who, Turnabout.CHEATED_DEATH))
