from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st
from msgspec.structs import replace

from rules.catalogs import QUIRKS
from rules.dice import Dice
from rules.events import Who
from rules.harm.healing import pass_time, turns_for_a_point
from rules.harm.scene import Scene
from rules.harm.treatments import Damage
from rules.harm.vitals import HOUR, TURN, Body, Mark, State, Vitals
from rules.hyper.state import Drain, Hyper, Surge
from rules.loans import DAY, WEEK
from rules.mechanics import Healing
from rules.options import Options
from rules.profile import compile_profile
from rules.ranks import LADDER, Rank
from rules.stats import Stat
from tests.factories import make_build
from tests.rules.combat.arena import Arena, foe, hero


def body_with(build=None, **vitals):
    """Good in everything unless told otherwise: 40 Health, and a point every half hour."""
    return Body(Who("a", "A"), compile_profile(build or make_build()), Vitals(**vitals))


def rest(body, *steps, now=0, **options):
    for seconds in steps:
        pass_time(Scene(Dice(Random(0)), Options(**options), now), body, now + seconds)
        now += seconds
    return body


def test_the_turns_for_a_point_follow_the_book_and_then_halve():
    turns = [turns_for_a_point(rank) for rank in LADDER[Rank.FEEBLE : Rank.CLASS_3000]]
    assert turns == [600, 500, 400, 300, 200, 100, 50, 25, 13, 7, 4, 2, 1, 1]


@pytest.mark.parametrize(
    ("sheet", "care", "classic", "healed"),
    [
        ({}, False, False, 2),
        ({}, True, False, 4),
        ({"sta": 30, "res": 4}, False, False, 6),
        ({}, False, True, 10),
        ({}, True, True, 20),
    ],
)
def test_an_hour_heals_by_stamina_care_and_the_campaigns_rate(sheet, care, classic, healed):
    body = body_with(make_build(**sheet), damage=30, under_care=care)
    assert rest(body, HOUR, classic_healing=classic).vitals.damage == 30 - healed


@pytest.mark.parametrize(("columns", "healed"), [(4, 168), (-4, 6)])
def test_a_quirk_shifts_the_rate(columns, healed):
    entry = next(e for e in QUIRKS if Healing(columns=columns) in e.item().mechanics)
    build = replace(make_build(strength=500), quirks=(entry.item(),))
    assert rest(body_with(build, damage=400), 7 * HOUR).vitals.damage == 400 - healed


def test_negative_health_mends_first_and_the_mind_by_willpower():
    body = body_with(make_build(will=30, pre=4), damage=20, negative_damage=3, mental_damage=15)
    vitals = rest(body, 2 * HOUR).vitals
    assert (vitals.negative_damage, vitals.damage, vitals.mental_damage) == (0, 19, 3)


def test_a_mind_that_shut_down_comes_to_with_its_first_point():
    body = body_with(mental_damage=22)
    assert not rest(body, 299 * TURN).conscious
    assert rest(body, TURN, now=299 * TURN).conscious


@pytest.mark.parametrize(
    ("care", "days", "left"), [(False, 6, 3), (False, 7, 2), (True, 1, 2), (True, 7, 0)]
)
def test_lost_endurance_returns_weekly_or_daily_under_care(care, days, left):
    body = body_with(endurance_lost=3, under_care=care)
    assert rest(body, days * DAY).vitals.endurance_lost == left


def test_the_stabilized_sleep_out_their_hours_and_wake_with_their_lowered_endurance():
    body = body_with(damage=40, endurance_lost=1, state=State.OUT, wakes_at=3 * HOUR)
    assert (rest(body, 2 * HOUR).conscious, body.health) == (False, 0)
    assert (rest(body, 2 * HOUR, now=2 * HOUR).conscious, body.health) == (True, 6 + 2)


def test_someone_out_of_the_fight_wakes_when_a_point_of_health_would_return():
    body = body_with(damage=40, negative_damage=1, state=State.OUT)
    assert not rest(body, HOUR - TURN).conscious
    assert (rest(body, TURN, now=HOUR - TURN).conscious, body.health) == (True, 10)


def test_the_unaided_slip_a_rank_a_turn_and_their_death_waits_for_the_judge():
    body = body_with(damage=40, state=State.DYING)
    assert rest(body, 2 * TURN).rank(Stat.ENDURANCE) is Rank.POOR
    rest(body, WEEK, now=2 * TURN)
    assert (body.vitals.state, body.vitals.death_due, body.health) == (State.DYING, True, 0)


def test_the_dead_do_not_heal():
    assert rest(body_with(damage=40, state=State.DEAD), WEEK).health == 0


def test_a_fights_turns_count_toward_healing_without_touching_the_remainder():
    arena = Arena().new_turn(11).treat("hero", Damage(5))
    wounded = replace(arena.hero.vitals)
    arena.new_turn(100)
    assert arena.hero.vitals == wounded
    assert rest(arena.hero, 199 * TURN, now=110 * TURN).vitals.damage == 5
    assert rest(arena.hero, TURN, now=309 * TURN).vitals.damage == 4


def test_regeneration_carries_on_after_a_fight_and_no_turn_counts_twice():
    arena = Arena(hero(powers={"Regeneration": 10}), foe()).treat("hero", Damage(30)).new_turn(6)
    assert arena.hero.vitals.damage == 25
    assert rest(arena.hero, 10 * TURN, now=arena.fight.now).vitals.damage == 15


scores = st.sampled_from([0, 2, 6, 10, 21, 40, 100])
times = st.integers(1, 9 * DAY // TURN).map(lambda turns: turns * TURN)


@st.composite
def patients(draw):
    build = make_build(
        strength=draw(st.sampled_from([10, 500, 5000])),
        endurance=draw(scores),
        psyche=draw(scores),
        will=draw(scores),
        powers=draw(st.sampled_from([{}, {}, {"Regeneration": 3}])),
    )
    build = replace(build, hyperkinetic={Stat.ENDURANCE: "Rage"})
    profile, state = compile_profile(build), draw(st.sampled_from(State))
    surge = Surge(
        trait="endurance", began=0, climbed_at=0, floor=Rank.SHIFT_0, columns=1, unruly=True
    )
    hyper = Hyper(
        drains=(Drain("gone", 1, draw(times)),),
        surges=(replace(surge, ends_at=draw(st.none() | times)),),
    )
    return build, {
        "damage": draw(st.just(profile.health) | st.integers(0, profile.health)),
        "negative_damage": draw(st.integers(0, profile.negative_health)),
        "mental_damage": draw(st.integers(0, profile.mental_health)),
        "endurance_lost": draw(st.integers(0, profile.ranks[Stat.ENDURANCE])),
        "state": state,
        "wakes_at": draw(st.none() | times) if state is State.OUT else None,
        "stunned_until": draw(st.none() | times),
        "marks": (Mark("Blinded", -2, draw(times)),),
        "under_care": draw(st.booleans()),
        "hyper": draw(st.sampled_from([None, hyper])),
    }


def outcome(patient, steps, classic):
    build, vitals = patient
    body = rest(body_with(build, **vitals), *steps, classic_healing=classic)
    # A surge at its top rank stops noting when it last climbed.
    surges = [(surge.columns, surge.ends_at) for surge in body.hyper.surges]
    return replace(body.vitals, hyper=None), replace(body.hyper, surges=()), surges


@given(patients(), st.booleans())
def test_a_week_at_once_equals_seven_days_in_a_row(patient, classic):
    assert outcome(patient, [WEEK], classic) == outcome(patient, [DAY] * 7, classic)


@given(patients(), st.booleans(), st.lists(st.integers(1, 900), min_size=2, max_size=12))
def test_short_steps_of_any_size_add_up_too(patient, classic, turns):
    steps = [count * TURN for count in turns]
    assert outcome(patient, [sum(steps)], classic) == outcome(patient, steps, classic)
