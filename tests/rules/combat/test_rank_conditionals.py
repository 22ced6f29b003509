import pytest

from rules.combat.events import Attacked, Resisted
from rules.editions import EDITIONS
from rules.errors import RuleError
from rules.feats import Need
from rules.harm.conditions import Kind
from rules.harm.recovery import run_timers
from rules.harm.scene import Scene
from rules.harm.treatments import Damage, Lift
from rules.hyper.switches import Position, Switch
from rules.loans import DAY
from rules.odds.simulation import Job, simulate
from rules.odds.snapshot import Stage, snapshot_of
from rules.ranks import Rank
from rules.stats import Stat
from rules.tries import Try, set_up
from tests.rules.combat.arena import GREEN, RED, WHITE, Arena, blow, columns, foe, hero
from tests.rules.hypers import exhausting, raging, surging

LATER = ["revised", "case"]
every_edition = pytest.mark.parametrize("edition", ["core", "revised", "case"])
later_editions = pytest.mark.parametrize("edition", LATER)


def arena_for(build, edition):
    arena = Arena(hero(build=build), foe(strength=500))
    arena.fight.edition = EDITIONS[edition]
    return arena.new_turn()


def blast(arena, times=1):
    for _ in range(times):
        arena.do(blow("p.0"), attack=WHITE)
    return arena


def switch(arena, to, trait="strength", **dice):
    return arena.treat("hero", Switch(trait, Position(to)), **dice)


def burn_out(arena, die=RED, **dice):
    risk = {"burnout": die} if arena.fight.edition.key == "core" else {}
    return arena.do(blow("p.0", burn_out=True), **{"attack": WHITE} | risk | dice)


def feat(arena, trait, **details):
    return set_up(arena.hero, Try(trait=trait, **details), arena.fight.edition)


@pytest.mark.parametrize(
    ("edition", "expected"),
    [("core", "0 C B A"), ("revised", "0 0 0 0"), ("case", "0 0 0 0")],
)
def test_four_uses_roll_on_the_editions_columns_whatever_the_shifts(edition, expected):
    arena, seen = arena_for(exhausting(), edition), []
    for _ in range(3):
        assert feat(arena, "p", shift=3).column is blast(arena).the(Attacked).roll.feat.column
        seen.append(arena.the(Attacked).roll.feat.column)
    seen.append(burn_out(arena).the(Attacked).roll.feat.column)
    assert [rank.label for rank in seen] == [f"Shift {letter}" for letter in expected.split()]


@every_edition
@pytest.mark.parametrize(("uses", "days"), [(1, 1), (2, 7), (3, 30)])
def test_the_rest_owed_grows_from_a_day_to_a_week_to_a_month(edition, uses, days):
    arena = blast(arena_for(exhausting(), edition), uses)
    for now, resting in ((days * DAY - 1, True), (days * DAY, False)):
        run_timers(Scene(None, arena.fight.options, now), arena.hero)
        assert bool(arena.hero.hyper.drains) is resting


@every_edition
def test_the_fourth_use_needs_confirming_still_lands_and_ends_the_power(edition):
    arena = blast(arena_for(exhausting(), edition), 3)
    with pytest.raises(RuleError, match="burns Force Blast out"):
        arena.do(blow("p.0"))
    assert burn_out(arena, attack=90).the(Attacked).dealt == 20
    with pytest.raises(RuleError, match="no such attack"):
        arena.do(blow("p.0"))
    with pytest.raises(RuleError, match="burned out"):
        feat(arena, "p")
    assert blast(switch(arena, "restore", "p")).the(Attacked).roll.feat.column is Rank.SHIFT_0


@pytest.mark.parametrize(
    ("edition", "die", "endurance"),
    [("core", RED, 10), ("core", 90, 6), ("revised", WHITE, 10), ("case", WHITE, 10)],
)
def test_only_a_core_burnout_costs_endurance_unless_the_roll_is_red(edition, die, endurance):
    arena = burn_out(blast(arena_for(exhausting(), edition), 3), die)
    assert (arena.hero.endurance_number, arena.hero.health) == (endurance, 30 + endurance)


def test_the_judge_can_give_back_endurance_lost_to_a_burnout():
    arena = burn_out(blast(arena_for(exhausting(), "core"), 3), WHITE)
    assert switch(arena, "restore", "endurance").hero.rank(Stat.STAMINA) is Rank.GOOD


def test_a_hyperexhaustive_power_with_no_attack_roll_must_first_make_its_own():
    arena = arena_for(exhausting(), "revised")
    resisted = blow("resisted", trait="p")
    assert not arena.do(resisted, attack=GREEN).all(Resisted)
    assert arena.do(resisted, attack=RED, check=RED).the(Resisted).success
    assert arena.hero.hyper.drains[0].uses == 2


def test_the_working_rank_sets_the_color_needed_and_an_impossible_try_is_no_use():
    arena = arena_for(exhausting(), "core")
    needs = [feat(arena, "p", intensity=rank).need for rank in (Rank.FEEBLE, Rank.EXCELLENT)]
    assert needs == [Need.GREEN, Need.YELLOW]
    assert arena.do(blow("feat", trait="p", intensity=Rank.AMAZING)).hero.vitals.hyper is None


@pytest.mark.parametrize(
    ("edition", "numbers"),
    [
        ("core", [100, 150, 200, 500, 500]),
        *((key, [20, 30, 40, 50, 75, 100, 150, 200, 500, 500]) for key in LATER),
    ],
)
def test_a_surge_climbs_each_turn_to_shift_z_and_never_changes_health(edition, numbers):
    arena = switch(arena_for(raging(), edition), "on")
    for number in numbers:
        assert arena.hero.profile.weapons[0].damage == number
        assert (arena.hero.health, arena.hero.profile.health) == (40, 40)
        arena.new_turn()


@every_edition
def test_surging_endurance_adds_nothing_to_negative_health_or_to_waking(edition):
    arena = switch(arena_for(raging("endurance"), edition), "on", "endurance")
    arena.treat("hero", Damage(40), zero_health=RED, out_for=1).new_turn(2)
    assert (arena.hero.health, arena.hero.negative_health) == (10, 22)


def test_a_core_surge_ends_with_its_stimulus_and_can_start_again():
    arena = switch(switch(arena_for(raging(), "core"), "on").new_turn(2), "off")
    assert (arena.hero.rank(Stat.STRENGTH), arena.conditions("hero")) == (Rank.GOOD, set())
    assert switch(arena, "on").hero.rank(Stat.STRENGTH) is Rank.UNEARTHLY


@later_editions
def test_a_later_surge_lingers_and_then_costs_as_many_turns_as_it_lasted(edition):
    arena = switch(switch(arena_for(raging(), edition), "on").new_turn(), "off", lingers=2)
    assert arena.new_turn().hero.rank(Stat.STRENGTH) is Rank.REMARKABLE
    for _ in range(3):
        assert arena.new_turn().conditions("hero") == {"spent"}
        assert arena.hero.rank(Stat.STRENGTH) is Rank.GOOD
        assert feat(arena, "reason").column is Rank.POOR
        with pytest.raises(RuleError, match="comedown"):
            switch(arena, "on")
    assert arena.new_turn().hero.vitals.hyper is None


@later_editions
def test_a_stimulus_that_returns_in_time_takes_up_the_climb(edition):
    arena = switch(switch(arena_for(raging(), edition), "on"), "off", lingers=3).new_turn(2)
    assert switch(arena, "on").new_turn(3).hero.rank(Stat.STRENGTH) is Rank.AMAZING


@pytest.mark.parametrize(("edition", "penalty"), [("core", 0), ("revised", -2), ("case", -2)])
def test_control_costs_a_column_for_each_rank_above_willpower(edition, penalty):
    arena = switch(arena_for(surging(psyche=6, will=10), edition), "on", "p")
    assert columns(blast(arena).the(Attacked).roll) == penalty
    assert sum(shift.columns for shift in feat(arena, "p").shifts) == penalty
    assert columns(arena.do(blow("punch"), attack=WHITE).the(Attacked).roll) == 0


def test_surging_strength_is_hard_to_aim_but_not_to_lift_with():
    arena = switch(arena_for(raging(), "revised"), "on")
    assert columns(arena.do(blow("punch"), attack=WHITE).the(Attacked).roll) == -1
    assert feat(arena, "lwr", intensity=Rank.EXCELLENT).column is Rank.EXCELLENT


def test_a_half_surges_alone_and_the_judge_can_end_it_with_no_comedown():
    arena = switch(arena_for(raging("off"), "revised"), "on", "off")
    ranks = [arena.hero.rank(stat) for stat in (Stat.OFFENSE, Stat.DEFENSE, Stat.FIGHTING)]
    assert ranks == [Rank.EXCELLENT, Rank.GOOD, Rank.GOOD]
    assert arena.treat("hero", Lift(Kind.SURGING)).hero.vitals.hyper is None


def test_a_simulation_keeps_a_surge_as_it_is_and_spends_no_hyperexhaustive_power():
    snapshot = snapshot_of(switch(arena_for(raging(), "revised"), "on").fight)
    copy = Stage(snapshot, karma=False).new_fight().fighters["hero"]
    assert copy.rank(Stat.STRENGTH) is Rank.EXCELLENT
    snapshot = snapshot_of(arena_for(exhausting(number=500), "core").fight)
    *_, tally = simulate(Job(snapshot=snapshot, fights=3))
    assert tally.moves_used["hero"] == ["punch"]
