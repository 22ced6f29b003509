"""What the classic edition changes in falling, waking and healing."""

import pytest

from rules.combat.actions import Finish, NewTurn
from rules.harm.events import Mended, Pool
from rules.harm.healing import pass_time
from rules.harm.scene import Scene
from rules.harm.treatments import Damage, Heal, treat
from rules.harm.vitals import HOUR, TURN, State
from rules.loans import DAY
from rules.options import Options
from rules.stats import Stat
from tests.rules.classic.arena import CLASSIC, duel, hero
from tests.rules.combat.arena import GREEN, WHITE, Script


def at(now, **dice):
    return Scene(Script(dice), Options(), now, CLASSIC)


def knocked_out(turns=1):
    return duel().new_turn().treat("hero", Damage(40), zero_health=GREEN, out_for=turns)


def test_waking_takes_a_green_roll_or_another_d10_turns():
    arena = knocked_out().new_turn()
    arena.do(NewTurn(), dice={"waking.hero": WHITE, "out_for.hero": 3}).new_turn(2)
    assert not arena.hero.conscious
    arena.do(NewTurn(), dice={"waking.hero": GREEN})
    assert (arena.hero.conscious, arena.hero.health) == (True, 10)


def test_the_clock_rolls_to_wake_as_often_as_it_takes():
    body = hero()
    treat(at(0, zero_health=GREEN, out_for=2), body, Damage(40))
    dice = {"waking.hero": WHITE, "out_for.hero": 3, "waking.hero.1": GREEN}
    pass_time(at(0, **dice), body, 5 * TURN)
    assert (body.conscious, body.health) == (True, 10)


def test_the_knocked_out_wake_with_no_roll_when_the_fight_ends():
    assert knocked_out(10).do(Finish()).hero.health == 10


def test_damage_at_zero_health_does_nothing_more():
    arena = knocked_out(10).treat("hero", Damage(500))
    assert (arena.hero.vitals.state, arena.hero.vitals.negative_damage) == (State.OUT, 0)


@pytest.mark.parametrize(("lost", "number"), [(0, 28), (1, 25), (2, 15), (3, 7)])
def test_a_lowered_rank_of_endurance_has_its_highest_number(lost, number):
    body = hero(endurance=28)
    body.vitals.endurance_lost = lost
    assert body.endurance_number == body.number(Stat.ENDURANCE) == number


def test_the_endurance_number_comes_back_ten_turns_after_the_last_damage():
    arena = duel().new_turn().treat("hero", Damage(20)).new_turn(4).treat("hero", Damage(5))
    assert arena.new_turn(10).hero.health == 15
    assert arena.new_turn().hero.health == 15 + 10


def test_recovery_comes_once_a_day():
    body, healths = hero(), []
    for now in (0, 10 * TURN, DAY + 10 * TURN):
        body.vitals.damage = 0
        treat(at(now), body, Damage(25))
        pass_time(at(now), body, now + 10 * TURN)
        healths.append(body.health)
    assert healths == [15 + 10, 15, 15 + 10]


def test_a_knockout_forfeits_recovery():
    arena = knocked_out().new_turn().do(NewTurn(), dice={"waking.hero": GREEN})
    assert arena.new_turn(12).hero.health == 10


def test_wounds_heal_at_the_endurance_number_an_hour():
    body = hero(endurance=20, sta=4, strength=50)
    body.vitals.damage = 70
    pass_time(at(0), body, 3 * HOUR)
    assert body.vitals.damage == 70 - 3 * 20


def test_wounds_left_from_another_edition_neither_show_nor_hinder():
    body, night = hero(), at(0)
    body.vitals.damage, body.vitals.negative_damage, body.vitals.mental_damage = 30, 15, 22
    assert body.conscious
    treat(at(0), body, Heal(5, Pool.MENTAL))
    assert (body.health, body.vitals.negative_damage) == (15, 15)
    pass_time(night, body, HOUR)
    assert night.events == [Mended(body.who, health=10, reached=25, most=40)]
