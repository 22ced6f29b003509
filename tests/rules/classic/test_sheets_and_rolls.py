"""What the classic edition changes outside a fight."""

import pytest
from msgspec.structs import replace

from rules.build import Conditional, Form
from rules.catalogs import QUIRKS
from rules.creation.capacity import capacity_of
from rules.dice import Dice
from rules.editions import CORE, EDITIONS
from rules.errors import RuleError
from rules.feats import Need, prepare
from rules.harm.conditions import conditions_of
from rules.harm.recovery import run_timers
from rules.harm.scene import Scene
from rules.harm.vitals import Body, Vitals
from rules.hyper.state import Hyper
from rules.loans import loan_for
from rules.mechanics import Rerank
from rules.options import Options
from rules.playable import playable
from rules.profile import compile_profile
from rules.rank_tables import weight_intensity, weight_text
from rules.ranks import RANK_BY_LABEL, Rank
from rules.reach import paces_of
from rules.stats import Stat
from rules.stunts import stunt_need
from rules.tries import Training, Try, set_up
from rules.working import Borne, Changes
from tests.factories import make_build
from tests.rules.classic.arena import CLASSIC, hero


def test_every_roll_uses_the_primary():
    split = hero(fighting=20, off=40, def_=6, strength=20, upr=10, lwr=40)
    assert {split.rank(stat) for stat in (Stat.OFFENSE, Stat.DEFENSE)} == {Rank.EXCELLENT}
    assert [(weapon.name, weapon.damage) for weapon in split.profile.weapons] == [("Punch", 20)]
    assert CLASSIC.short_name(Stat.OFFENSE) == "Ftg"
    assert CLASSIC.full_name(Stat.CASH) == "Resources"


def test_a_state_that_raises_a_half_raises_its_primary():
    boost = Changes(borne=(Borne("boost", "Boosted", 50, (Rerank(on=(Stat.UPPER,)),)),))
    build = compile_profile(make_build(), boost, CLASSIC).build
    assert (build.score(Stat.STRENGTH), build.secondaries) == (50, {})


def test_a_bonus_on_a_half_helps_the_whole_ability():
    assert hero(talents=["Stamina"]).feat(Stat.RESISTANCE).column is Rank.EXCELLENT


def test_a_burnout_from_another_edition_is_kept_and_does_nothing():
    burnout = Hyper(endurance_burned=4, spent_until=6)
    body = Body(hero().who, hero().usual, Vitals(hyper=burnout))
    assert (body.health, body.hindrances(), [*conditions_of(body)]) == (40, [], [])
    run_timers(Scene(Dice(), Options(), 60, CLASSIC), body)
    assert body.vitals.hyper == burnout


def test_a_civilian_keeps_a_popularity():
    assert hero(sec=20).rank(Stat.SECONDARY_IDENTITY) is Rank.EXCELLENT
    assert CLASSIC.full_name(Stat.SECONDARY_IDENTITY) == "Popularity (civilian)"


def test_quirks_and_rank_conditionals_are_set_aside_in_every_form():
    build = make_build(powers={"Flight": 30})
    tiring = replace(build.powers[0], conditional=Conditional.HYPEREXHAUSTIVE)
    build = replace(
        build,
        powers=(tiring,),
        quirks=(QUIRKS["Sturdiness"].item(),),
        hyperkinetic={Stat.STRENGTH: "Anger"},
        forms=(Form(name="Giant", secondaries={Stat.UPPER: 75}, powers=(tiring,)),),
    )
    played = playable(build, CLASSIC)
    assert (played.quirks, played.hyperkinetic, played.forms[0].secondaries) == ((), {}, {})
    assert [power.conditional for power in played.all_powers()] == [None, None]
    assert playable(build, CORE) is build


def test_there_is_no_negative_or_mental_health_and_no_lettered_shift():
    assert (hero().negative_health, hero().mental_health) == (0, 0)
    with pytest.raises(RuleError, match="has no Shift A"):
        CLASSIC.check_column(Rank.SHIFT_A)


def test_three_ranks_below_is_automatic():
    def needs(edition):
        against = (Rank.EXCELLENT, Rank.REMARKABLE)
        return [prepare(Rank.AMAZING, intensity=rank, edition=edition).need for rank in against]

    assert needs(CLASSIC) == [Need.AUTOMATIC, Need.GREEN]
    assert needs(CORE) == [Need.GREEN, Need.GREEN]
    assert hero(reason=50).feat(Stat.REASON, intensity=Rank.EXCELLENT).need is Need.AUTOMATIC


def test_a_purchase_three_ranks_below_is_automatic():
    rich = hero(build=replace(make_build(), resources=30))
    assert set_up(rich, Try(trait="cash", intensity=Rank.TYPICAL), CLASSIC).need is Need.AUTOMATIC


@pytest.mark.parametrize("training", [Training.LACKING, Training.SIMILAR])
def test_lacking_a_talent_costs_nothing(training):
    assert set_up(hero(), Try(trait="reason", training=training), CLASSIC).column is Rank.GOOD


def test_a_stunt_takes_one_red_three_yellows_and_six_greens():
    needs = [stunt_need(attempt, CLASSIC) for attempt in range(1, 12)]
    assert needs == [Need.RED, *[Need.YELLOW] * 3, *[Need.GREEN] * 6, Need.AUTOMATIC]


@pytest.mark.parametrize(
    ("rank", "tons"),
    [("Amazing", 50), ("Monstrous", 80), ("Shift X", 250), ("Shift Y", 500), ("Shift Z", 1000)],
)
def test_the_top_ranks_lift_the_classic_weights(rank, tons):
    rank = RANK_BY_LABEL[rank]
    assert weight_text(rank, CLASSIC) == f"{tons:,} tons"
    assert weight_intensity(tons * 2000, CLASSIC) is rank
    assert weight_intensity(tons * 2000 + 1, CLASSIC) > rank


@pytest.mark.parametrize(("endurance", "areas"), [(2, 1), (4, 2), (20, 2), (30, 3), (100, 3)])
def test_running_goes_by_endurance(endurance, areas):
    runner = hero(endurance=endurance, strength=2 if endurance > 2 else 50)
    assert capacity_of(runner.profile.build, CLASSIC).runs == areas
    assert paces_of(runner, CLASSIC)[0].open == areas


def test_anyone_leaps_their_strength_number_in_feet():
    assert capacity_of(make_build(strength=26), CLASSIC).leaps == 26
    assert capacity_of(make_build(strength=26), CORE).leaps is None


def test_a_loan_runs_as_many_months_as_the_prices_number():
    assert [loan_for(price, CLASSIC).months for price in (Rank.GOOD, Rank.UNEARTHLY)] == [10, 100]


def test_a_house_rule_brings_only_its_own_difference():
    mixed = CORE.borrowing(Options(initiative_from="classic").borrowed)
    assert hero(intuition=40, edition=mixed).profile.initiative == 3
    assert replace(mixed, initiative_by_sides=False, initiative_steps=(), borrowed=()) == CORE


def test_a_house_rule_that_changes_nothing_is_none():
    assert CORE.borrowing(Options(dodging_from="case").borrowed) is CORE
    assert EDITIONS["classic"].borrowing(Options(healing_from="classic").borrowed) is CLASSIC
