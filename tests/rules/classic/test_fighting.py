"""What the classic edition changes in a turn, an attack and a hold."""

import pytest

from rules.combat.actions import Act, Declare, NewTurn
from rules.combat.events import Attacked, Squeezed, TurnRolled
from rules.combat.order import up_now
from rules.combat.state import Declaration, Hold
from rules.errors import RuleError
from rules.harm.events import Checked, HealthChanged, Outcome, Pool
from rules.hazards import impact_of
from rules.ranks import Rank
from rules.stats import Stat
from tests.rules.classic.arena import CLASSIC, duel, hero
from tests.rules.combat.arena import GREEN, RED, WHITE, YELLOW, blow, columns
from tests.rules.powers.staging import refused


@pytest.mark.parametrize(
    ("intuition", "bonus"),
    [(2, 0), (10, 0), (11, 1), (20, 1), (21, 2), (30, 2), (40, 3), (50, 4), (75, 5), (76, 6)],
)
def test_initiative_goes_by_the_intuition_number(intuition, bonus):
    assert hero(intuition=intuition).profile.initiative == bonus


def test_each_side_rolls_once_with_its_best_intuition():
    arena = duel({}, {"intuition": 20}, hero("ally", intuition=40)).new_turn(hero=4, foe=5)
    assert [entry.total for entry in arena.the(TurnRolled).initiative] == [4 + 3, 5 + 1]
    assert up_now(arena.fight) == [arena.hero, arena.ally]


def trying_for(attacks, die, **sheet):
    arena = duel({"fighting": 50, "habits": {"attacks": attacks}} | sheet)
    return arena.do(NewTurn(), dice={"extra.hero": die})


@pytest.mark.parametrize(("attacks", "intensity"), [(2, Rank.REMARKABLE), (3, Rank.AMAZING)])
def test_extra_attacks_are_each_at_minus_one(attacks, intensity):
    arena = trying_for(attacks, RED)
    assert arena.the(TurnRolled).extra[0].roll.feat.intensity is intensity
    shifts = [columns(arena.do(blow(), attack=WHITE).the(Attacked).roll) for _ in range(attacks)]
    assert (arena.hero.turn.actions, shifts) == (attacks, [-1] * attacks)


def test_failing_for_extra_attacks_leaves_one_at_minus_three():
    arena = trying_for(2, WHITE).do(blow(), attack=WHITE)
    assert (arena.hero.turn.actions, columns(arena.the(Attacked).roll)) == (1, -3)


def test_three_attacks_are_the_most():
    assert trying_for(5, RED).hero.turn.actions == 3
    arena = duel(procedure={"declaring": True}).new_turn()
    with pytest.raises(RuleError, match="3 attacks a turn is the most"):
        arena.do(Declare(("hero",), Declaration("punch", "foe"), attacks=4))


def test_only_melee_and_shooting_come_more_than_once():
    arena = trying_for(3, RED, gear=["Handgun"]).do(blow(), attack=WHITE)
    refused(arena, blow("throw"), "cannot be one of several attacks")
    assert columns(arena.do(blow("Handgun"), attack=WHITE).the(Attacked).roll) == -1


def test_any_other_attack_takes_the_whole_turn_with_no_shift():
    arena = trying_for(3, RED).do(blow("throw"), attack=WHITE)
    assert (columns(arena.the(Attacked).roll), arena.hero.turn.acted) == (0, 3)


def test_a_hero_takes_the_gamble_on_their_turn_and_an_npc_unasked():
    usual = {"fighting": 50, "habits": {"attacks": 0}}
    arena = duel(usual, usual | {"npc": True}).do(NewTurn(), dice={"extra.foe": RED})
    assert (arena.hero.turn.haste, arena.foe.turn.haste) == (0, -1)
    gamble = Act(actors=("hero",), move="extra_attacks", choice="3")
    arena.do(gamble, attack=YELLOW)
    assert (arena.hero.turn.actions, arena.hero.turn.acted) == (3, 0)
    refused(arena, gamble, "only once, before acting")


def test_nobody_rolls_for_a_number_of_attacks_that_is_impossible():
    assert trying_for(3, RED, fighting=30).hero.turn.actions == 2
    arena = duel({"habits": {"attacks": 2}}).new_turn()
    assert arena.hero.turn.haste == 0
    refused(arena, Act(actors=("hero",), move="extra_attacks"), "Fighting is too low")
    arena = duel({"fighting": 30}).new_turn()
    refused(arena, Act(actors=("hero",), move="extra_attacks", choice="3"), "cannot earn that many")


def test_a_dodge_does_not_hinder_the_roll_for_extra_attacks():
    arena = trying_for(2, YELLOW, fighting=30, habits={"attacks": 2, "always_dodges": True})
    assert arena.hero.turn.actions == 2
    assert columns(arena.do(blow(), attack=WHITE).the(Attacked).roll) == -2 - 1


def test_nobody_risks_extra_attacks_unasked_for_a_blast():
    blaster = {
        "npc": True,
        "fighting": 50,
        "powers": {"Fire Generation": 30},
        "habits": {"attacks": 0},
    }
    assert duel(blaster).new_turn().the(TurnRolled).extra == ()
    arena = duel({"fighting": 50, "habits": {"attacks": 2}}, procedure={"declaring": True})
    arena.new_turn().do(Declare(("hero",), Declaration("throw", "foe")))
    assert not arena.all(TurnRolled)


@pytest.mark.parametrize(("areas", "shift"), [(1, 1), (3, 3), (15, 3)])
def test_a_charge_is_rolled_on_endurance_and_its_damage_has_no_cap(areas, shift):
    arena = duel({"endurance": 20, "fighting": 2}, {"endurance": 100})
    hit = arena.do(blow("charge", areas=areas), attack=40).the(Attacked)
    assert (hit.stat, hit.roll.feat.base, columns(hit.roll)) == ("endurance", Rank.EXCELLENT, shift)
    assert hit.damage == 20 + 2 * areas


def test_a_fall_is_a_charge_so_it_has_no_cap_either():
    fall = impact_of(speed=20, endurance=6, armor=0, surface=Rank.AMAZING, edition=CLASSIC)
    assert fall.damage == 6 + 2 * 20


def test_an_escape_is_plain_strength():
    arena = duel({"strength": 10}, {"strength": 50})
    arena.hero.hold = Hold("foe", full=False)
    roll = arena.do(blow("escape"), attack=YELLOW).the(Attacked).roll
    assert (roll.feat.column, arena.hero.hold) == (Rank.GOOD, None)


def test_a_full_hold_deals_strength_damage_with_no_roll():
    arena = duel({"strength": 30}, {"powers": {"Body Armor": 10}})
    arena.foe.hold = Hold("hero", full=True)
    assert arena.do(blow("squeeze")).the(Squeezed).dealt == 30 - 10


def test_a_partial_hold_is_still_rolled_and_resisted():
    arena = duel()
    arena.foe.hold = Hold("hero", full=False)
    assert arena.do(blow("squeeze"), attack=GREEN, defense=GREEN).the(Squeezed).dealt == 0


@pytest.mark.parametrize(("strength", "areas"), [(10, 4), (30, 6), (50, 8), (100, 10)])
def test_a_grand_slam_goes_as_far_as_the_attackers_strength_moves(strength, areas):
    arena = duel({"strength": strength}, {"strength": 200})
    slam = arena.do(blow(), attack=YELLOW, check=WHITE).the(Checked)
    assert (slam.outcome, slam.amount) == (Outcome.GRAND_SLAMMED, areas)


def test_a_kill_check_is_on_the_column_whatever_the_option_says():
    arena = duel({"gear": ["Knife"]}, kill_by_intensity=True)
    check = arena.do(blow("Knife"), attack=RED, check=GREEN).the(Checked)
    assert (check.roll.feat.intensity, check.outcome) == (None, Outcome.DYING)


def test_karmic_damage_comes_off_health():

    arena = duel({"powers": {"Mind Blast": 20}})
    arena.do(blow("Mind Blast"), check=WHITE)
    assert arena.the(HealthChanged).pool is Pool.HEALTH
    assert (arena.foe.health, arena.foe.vitals.mental_damage) == (40 - 20, 0)


def test_a_roll_is_told_by_its_primary():
    assert duel().do(blow(), attack=WHITE).the(Attacked).stat is Stat.FIGHTING
