"""Mending as game time passes. Remainders are kept, so the size of the steps never matters."""

from msgspec.structs import replace

from rules.feats import prepare
from rules.harm.events import Mended, Slipped
from rules.harm.recovery import recover, regained, roll_to_wake, run_timers, slip, wake
from rules.harm.scene import Scene
from rules.harm.vitals import HOUR, TURN, Body, Mending, State
from rules.hyper.kinetic import climb
from rules.loans import DAY, WEEK
from rules.mechanics import Aim, Mend
from rules.options import Options
from rules.ranks import Rank, rank_of, shifted_score
from rules.stats import Stat

_TURNS_FOR_A_POINT = (700, 600, 500, 400, 300, 200, 100)
"""From Shift 0 to Remarkable."""


def turns_for_a_point(rank: Rank) -> int:
    if rank <= Rank.REMARKABLE:
        return _TURNS_FOR_A_POINT[rank]
    return -(-_TURNS_FOR_A_POINT[-1] // (1 << (rank - Rank.REMARKABLE)))


Rate = tuple[int, int]
"""So many points in so many seconds."""


def _by_the_hour(body: Body, options: Options) -> bool:
    return options.classic_healing or body.edition.heals_by_the_hour


def _rate(score: int, body: Body, options: Options) -> Rate:
    times = 2 if body.vitals.under_care else 1
    if _by_the_hour(body, options):
        return max(score, 1) * times, HOUR
    return times, turns_for_a_point(rank_of(score)) * TURN


def health_rate(body: Body, options: Options) -> Rate:
    profile = body.resting_profile
    score = profile.build.score(Stat.ENDURANCE if _by_the_hour(body, options) else Stat.STAMINA)
    shifted = shifted_score(score, profile.healing_columns)
    return _rate(shifted, body, options)


def mental_rate(body: Body, options: Options) -> Rate:
    score = body.resting_profile.build.score(Stat.WILLPOWER)
    return _rate(score, body, options)


def pass_time(scene: Scene, body: Body, until: int) -> None:
    """Takes a body from `scene.now` to `until`. The scene's own time stays as it is."""
    vitals = body.vitals
    if vitals.state is State.DEAD:
        return
    later = Scene(scene.dice, scene.options, until, scene.edition)
    if vitals.state is State.DYING:
        _fade(later, body, (until - scene.now) // TURN)
        vitals.mending = Mending(until)
    elif vitals.hurt:
        vitals.mending = vitals.mending or Mending(scene.now)
        recover(later, body)
        _convalesce(later, body)
    if not vitals.hurt:
        vitals.mending = None
    run_timers(later, body)
    climb(later, body)
    scene.events += later.events


def _fade(scene: Scene, body: Body, turns: int) -> None:
    for _ in range(turns):
        if body.vitals.death_due:
            break
        slip(scene, body)
    # Only the lowest point is news.
    scene.events[:-1] = [event for event in scene.events[:-1] if not isinstance(event, Slipped)]


def _convalesce(scene: Scene, body: Body) -> None:
    vitals = body.vitals
    before, mind_was_out = replace(vitals), body.mind_shut_down
    _regain_endurance(scene, body)
    if vitals.state is State.OUT and vitals.wakes_at is None and body.health == 0:
        vitals.wakes_at = _first_point_at(body, scene.options)
    roll_to_wake(scene, body)
    if vitals.wakes_at is not None and vitals.wakes_at <= scene.now:
        _mend(body, scene.options, vitals.wakes_at)
        wake(scene, body)
    _mend(body, scene.options, scene.now)
    mended = Mended(
        body.who,
        health=before.damage - vitals.damage,
        negative=(before.negative_damage - vitals.negative_damage) * body.edition.negative_health,
        mental=(before.mental_damage - vitals.mental_damage) * body.edition.mental_health,
        ranks=before.endurance_lost - vitals.endurance_lost,
        reached=body.health,
        most=body.profile.health,
        came_to=mind_was_out and body.conscious,
    )
    if mended.health or mended.negative or mended.mental or mended.ranks:
        scene.events.append(mended)


def _regain_endurance(scene: Scene, body: Body) -> None:
    """A power that wins its own user's Endurance back is tried at each midnight."""
    vitals = body.vitals
    assert vitals.mending is not None
    for use in body.profile.kit.uses:
        mend = use.rule.result(Mend)
        if mend and mend.endurance and use.rule.aim is Aim.SELF and not use.rule.stunt:
            for day in range(vitals.mending.since // DAY, scene.now // DAY):
                if not vitals.endurance_lost:
                    return
                feat = prepare(use.rank, edition=scene.edition)
                vitals.endurance_lost -= scene.roll(f"recovery.{day}", feat).success


def _first_point_at(body: Body, options: Options) -> int:
    """When someone who is out with no time set would have a point of Health again."""
    points, seconds = health_rate(body, options)
    assert body.vitals.mending is not None
    work = (body.deep_damage + body.excess_damage + 1) * seconds
    return body.vitals.mending.since + -(-work // (points * TURN)) * TURN


def _earned(rate: Rate, elapsed: int, remainder: int) -> tuple[int, int]:
    points, seconds = rate
    # A remainder from a slower rate is never worth a whole point.
    return divmod(min(remainder, seconds - 1) + elapsed * points, seconds)


def _mend(body: Body, options: Options, until: int) -> None:
    vitals, so_far = body.vitals, body.vitals.mending
    assert so_far is not None
    elapsed = until - so_far.since
    if elapsed <= 0:
        return
    points, health = _earned(health_rate(body, options), elapsed, so_far.health)
    if vitals.state is State.UP:
        points += regained(body.resting_profile, so_far.since // TURN, until // TURN)
    deep = min(points, body.deep_damage)
    # Where the edition has none, what is left from another heals on the side.
    vitals.negative_damage -= min(points, vitals.negative_damage)
    # Someone out at 0 stays there, and so wakes with their Endurance number as in a fight.
    at_zero = vitals.state is State.OUT and body.health == 0
    open_wounds = body.excess_damage if at_zero else vitals.damage
    vitals.damage -= min(points - deep, open_wounds)
    unfinished = vitals.negative_damage or open_wounds > points - deep

    points, mind = _earned(mental_rate(body, options), elapsed, so_far.mind)
    vitals.mental_damage = max(vitals.mental_damage - points, 0)
    pace = WEEK // DAY if vitals.under_care else 1
    ranks, endurance = _earned((pace, WEEK), elapsed, so_far.endurance)
    vitals.endurance_lost = max(vitals.endurance_lost - ranks, 0)
    vitals.mending = Mending(
        until,
        health if unfinished else 0,
        mind if vitals.mental_damage else 0,
        endurance if vitals.endurance_lost else 0,
    )
