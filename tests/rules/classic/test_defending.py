"""The classic edition's dodge and evasion."""

import pytest

from rules.combat.actions import Act, Treat
from rules.combat.events import Attacked, Deed, Did
from rules.combat.play import Answer
from rules.combat.state import Defense, Habits
from rules.editions import CORE
from rules.errors import RuleError
from rules.events import Who
from rules.harm.conditions import Kind
from rules.harm.treatments import Lift
from rules.options import Options
from rules.ranks import Rank
from rules.reach import paces_of
from tests.rules.classic.arena import CLASSIC, duel, foe
from tests.rules.combat.arena import GREEN, RED, WHITE, YELLOW, blow, columns
from tests.rules.powers.staging import refused

DODGE = Act(actors=("hero",), move="dodge")
AS_STORED = {"habits": {"defense": Defense.DODGE}}


def at_hero(move, actor="foe"):
    return blow(move, actor, "hero")


def dodging(own=None, *others):
    """The foes are first, so it is not the hero's turn."""
    return duel(own, {}, *others).new_turn(hero=2, foe=9).do(DODGE, by_judge=False)


@pytest.mark.parametrize("move", ["throw", "charge", "punch", "grapple"])
def test_the_standing_defense_is_none(move):
    assert duel(AS_STORED).new_turn().do(at_hero(move), attack=WHITE).the(Attacked).guard is None


def test_one_agility_roll_meets_every_shot_and_charge_of_the_turn():
    arena = dodging({"agility": 20}, foe("other"))
    first = arena.do(at_hero("throw"), defense=YELLOW, attack=WHITE).the(Attacked)
    second = arena.do(at_hero("charge", "other"), attack=WHITE).the(Attacked)
    assert (first.guard.stat, first.guard.roll.feat.column) == ("agility", Rank.EXCELLENT)
    assert (columns(first.roll), columns(second.roll)) == (-4, -4 + 1)
    assert arena.new_turn().do(at_hero("throw"), attack=WHITE).the(Attacked).guard is None


@pytest.mark.parametrize("move", ["punch", "grapple", "grab"])
def test_there_is_no_fighting_or_wrestling_dodge(move):
    arena = dodging()
    assert arena.do(at_hero(move), attack=WHITE).the(Attacked).guard is None
    ordered = blow(move, "foe", "hero", defense=Defense.DODGE)
    with pytest.raises(RuleError, match="does nothing against"):
        arena.do(ordered)


def test_a_dodge_takes_no_action_and_costs_two_columns_and_half_ones_speed():
    arena = dodging({"endurance": 30, "powers": {"Flight": 30}})
    assert "dodging" in arena.conditions("hero")
    assert [pace.open for pace in paces_of(arena.hero, CLASSIC)] == [3 // 2, 15 // 2]
    assert arena.hero.turn.acted == 0
    assert columns(arena.do(blow(), attack=WHITE).the(Attacked).roll) == -2


def test_a_dodge_comes_before_acting_and_only_once():
    refused(duel().new_turn().do(blow(), attack=WHITE), DODGE, "chosen beforehand")
    refused(dodging(), DODGE, "already dodging")
    refused(duel(), DODGE, "Wait for the fight to start")


def test_a_standing_order_dodges_every_turn():
    habits = Habits().defending(Defense.DODGE, CLASSIC)
    arena = duel({"habits": {"always_dodges": habits.always_dodges}}).new_turn(2)
    assert columns(arena.do(blow(), attack=WHITE).the(Attacked).roll) == -2
    assert columns(arena.do(at_hero("throw"), defense=RED, attack=WHITE).the(Attacked).roll) == -6


def test_standing_orders_outlast_a_change_of_edition():
    usual = Habits()
    assert [usual.defense_in(edition) for edition in (CORE, CLASSIC)] == ["dodge", "none"]
    assert usual.defending(Defense.NONE, CLASSIC) == usual
    assert usual.defending(Defense.DODGE, CLASSIC).defending(Defense.NONE, CLASSIC) == usual


def test_someone_who_is_asked_may_still_dodge_until_they_have_acted():
    arena = duel({"habits": {"ask_defense": True}}).new_turn()
    assert arena.do(at_hero("throw")).question.choices == ("none", "dodge", "block")
    arena.do(at_hero("throw"), answers={"defense:hero": Answer("dodge")}, defense=GREEN, attack=1)
    assert arena.hero.dodging
    assert arena.do(at_hero("throw"), attack=WHITE).question is None
    arena.new_turn().do(blow(), attack=WHITE)
    assert arena.do(at_hero("throw"), attack=WHITE).the(Attacked).guard is None


def test_a_hidden_attacker_leaves_no_trace_on_a_dodge():
    arena = dodging()
    arena.foe.who = Who("foe", "Foe", hidden=True)
    assert columns(arena.do(at_hero("throw"), defense=RED, attack=WHITE).the(Attacked).roll) == -6
    assert arena.hero.turn.dodge is None


def test_the_judge_can_end_a_dodge():
    assert not dodging().do(Treat(("hero",), Lift(Kind.DODGING))).hero.dodging


def test_only_one_foe_is_evaded():
    arena = duel({}, {}, foe("other")).new_turn().do(Act(actors=("hero",), move="evade"))
    assert arena.do(at_hero("punch"), defense=GREEN).the(Attacked).effect == "miss"
    assert arena.do(at_hero("punch", "other"), attack=GREEN).the(Attacked).dealt == 10
    assert arena.do(at_hero("punch"), defense=GREEN).the(Attacked).effect == "miss"


def test_the_foe_to_evade_can_be_named():
    arena = duel({}, {}, foe("other")).new_turn().do(blow("evade"))
    assert arena.do(at_hero("punch", "other"), attack=GREEN).the(Attacked).dealt == 10
    assert arena.do(at_hero("punch"), defense=GREEN).the(Attacked).effect == "miss"


@pytest.mark.parametrize("hidden", [False, True])
def test_players_are_told_which_foe_is_evaded_unless_it_is_hidden(hidden):
    arena = duel({}, {}).new_turn()
    arena.foe.who = Who("foe", "Foe", hidden=hidden)
    told = arena.do(blow("evade")).the(Did).for_players()
    expected = (Deed.EVADES, None) if hidden else (Deed.EVADES_ONE, Who("foe", "Foe"))
    assert (told.deed, told.other) == expected


def test_a_house_rule_brings_back_the_dodge_that_meets_each_blow():
    edition = {"edition": CLASSIC.borrowing(Options(dodging_from="core").borrowed)}
    arena = duel(AS_STORED | edition, edition).new_turn()
    hit = arena.do(at_hero("punch"), defense=GREEN, attack=WHITE).the(Attacked)
    assert (hit.guard.stat, columns(hit.roll), arena.hero.dodging) == ("fighting", -2, False)
    refused(arena, DODGE, "no such attack")
