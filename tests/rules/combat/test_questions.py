"""Karma, the other questions, and running an action again with their answers."""

from random import Random

import pytest

from rules.combat.engine import run
from rules.combat.events import Attacked
from rules.combat.play import Answer, by_default
from rules.combat.state import Defense
from rules.dice import Dice
from rules.errors import RuleError
from rules.harm.events import Checked
from tests.rules.combat.arena import GREEN, RED, WHITE, Arena, blow, foe, hero

ASKS = {"ask_defense": True, "ask_karma": True}


def test_declaring_takes_ten_and_offers_each_color_within_reach_at_a_point_each():
    arena = Arena(hero(karma=60), foe()).do(blow(karma=True), attack=20)
    offers = [(offer.color, offer.cost) for offer in arena.question.offers]
    assert offers == [("white", 10), ("green", 26), ("yellow", 56)]
    assert arena.hero.purse.balance == 50


@pytest.mark.parametrize(
    ("die", "choice", "left", "health"),
    [(20, "green", 34, 30), (20, "white", 50, 40), (36, "green", 50, 30)],
)
def test_the_player_buys_a_color_or_stops_at_ten_which_still_count(die, choice, left, health):
    arena = Arena(hero(karma=60), foe())
    arena.do(blow(karma=True), answers={"spend:attack": Answer(choice)}, attack=die)
    assert (arena.hero.purse.balance, arena.foe.health) == (left, health)


def test_declaring_needs_ten_karma():
    with pytest.raises(RuleError, match="takes 10"):
        Arena(hero(karma=9), foe()).do(blow(karma=True))


@pytest.mark.parametrize("trait", ["resources", "popularity"])
def test_karma_is_never_spent_on_resources_or_popularity(trait):
    with pytest.raises(RuleError, match="cannot be spent"):
        Arena(hero(karma=60), foe()).do(blow("feat", trait=trait, karma=True), attack=20)


@pytest.mark.parametrize(
    ("action", "die", "purpose"),
    [(blow("Sword"), RED, "check"), (blow(damage=40), GREEN, "zero_health")],
)
def test_karma_is_offered_before_a_roll_for_life(action, die, purpose):
    arena = Arena(hero(gear=["Sword"]), foe(karma=50, habits={"ask_karma": True}))
    question = arena.do(action, attack=die).question
    assert (question.topic, question.fighter, question.purpose) == ("declare_karma", "foe", purpose)


def test_karma_is_not_offered_on_a_stun_check():
    arena = Arena(hero(), foe(karma=50, habits={"ask_karma": True}))
    assert arena.do(blow(), attack=RED, check=GREEN).question is None


def test_karma_can_turn_a_kill_check():
    answers = {"declare:check": Answer("roll", karma=True), "spend:check": Answer("yellow")}
    arena = Arena(hero(gear=["Sword"]), foe(karma=50, habits={"ask_karma": True}))
    arena.do(blow("Sword"), answers=answers, attack=RED, check=40)
    assert (arena.the(Checked).outcome, arena.foe.purse.balance) == ("unaffected", 50 - 36)


def test_the_blindsided_are_asked_nothing():
    arena = Arena(hero(gear=["Sword"]), foe(karma=50, habits=ASKS))
    arena.do(blow("Sword", tactics=("blindside",)), attack=RED, check=WHITE)
    assert (arena.question, "dying" in arena.conditions("foe")) == (None, True)


def test_only_the_defenses_that_fit_are_offered():
    arena = Arena(hero(), foe(habits=ASKS | {"defense": Defense.DODGE})).do(blow())
    assert arena.question.choices == ("dodge", "evade", "block", "none")


def test_one_answer_covers_a_volley_as_far_as_it_fits():
    arena = Arena(hero(), hero("other", gear=["Shotgun"]), foe(habits=ASKS))
    answers = {"defense:foe": Answer("evade")}
    arena.do(blow(actor="hero other"), answers=answers, defense=RED, defense_2=RED, attack_2=WHITE)
    assert [event.guard.defense for event in arena.all(Attacked)] == ["evade", "dodge"]


@pytest.mark.parametrize(
    ("choice", "dice", "health"), [("approve", {"attack": GREEN}, 30), ("reject", {}, 40)]
)
def test_a_players_attack_can_wait_for_approval(choice, dice, health):
    arena = Arena(procedure={"approval": True}).new_turn(hero=9, foe=2)
    assert arena.do(blow(), by_judge=False).question.topic == "approval"
    arena.do(blow(), by_judge=False, answers={"go": Answer(choice)}, **dice)
    assert (arena.foe.health, arena.hero.turn.acted) == (health, len(dice))


@pytest.mark.parametrize("seed", range(20))
def test_an_action_run_again_after_each_question_ends_as_if_it_had_never_stopped(seed):
    def fresh():
        thugs = [foe(name, fighting=75, strength=20, gear=["Sword"]) for name in ("a", "b", "c")]
        return Arena(hero(karma=300, habits=ASKS | {"defense": Defense.DODGE}), *thugs)

    def eager(question):
        spending = question.topic == "spend_karma"
        return by_default(question) if spending else Answer(question.choices[0], karma=True)

    volley, straight = blow("Sword", "a b c", "hero"), fresh()
    expected = run(straight.fight, volley, Dice(Random(seed)), policy=eager).events
    source, thrown, answers = Random(seed), {}, {}
    while True:
        arena, dice = fresh(), Dice(source, thrown)
        result = run(arena.fight, volley, dice, answers=answers)
        if result.question is None:
            break
        thrown, answers[result.question.key] = dice.so_far(), eager(result.question)
    assert answers
    assert result.events == expected
    assert (arena.hero.vitals, arena.hero.purse) == (straight.hero.vitals, straight.hero.purse)
