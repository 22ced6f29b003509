import pytest

from rules.combat.actions import Finish, Imperil, NewTurn, Peril
from rules.errors import RuleError
from rules.harm.conditions import Kind
from rules.harm.treatments import Lift
from rules.ranks import Rank
from tests.rules.combat.arena import GREEN, RED, WHITE, YELLOW, Arena, foe, hero

FALL = Imperil("hero", Peril.FALL, 10, Rank.GOOD)
NO_AIR = Imperil("hero", Peril.BREATH)


def begun(**sheet):
    return Arena(hero(**sheet), foe()).new_turn()


def wrap_up(arena, die):
    return arena.do(NewTurn(), dice={"check.hero": die})


def test_ten_stories_take_three_turns_and_deal_26_on_asphalt():
    arena = begun(endurance=6).do(FALL).new_turn(2)
    assert (arena.hero.vitals.damage, arena.hero.turn.fall.stories) == (0, 1)
    assert (arena.new_turn().hero.vitals.damage, arena.conditions("hero")) == (26, set())


def test_a_fall_can_land_at_once_and_leave_an_npc_dying():
    arena = Arena(hero(), foe(npc=True, fighting=2, agility=2, strength=2))
    arena.do(Imperil("foe", Peril.FALL, 50, at_once=True), zero_health=WHITE)
    assert "dying" in arena.conditions("foe")


def test_someone_caught_never_lands():
    arena = begun().do(FALL).new_turn().treat("hero", Lift(Kind.FALLING)).new_turn(3)
    assert (arena.hero.vitals.damage, arena.conditions("hero")) == (0, set())


def test_nobody_falls_twice_at_once():
    with pytest.raises(RuleError, match="already falling"):
        begun().do(FALL).do(FALL)


def test_air_lasts_for_stamina_then_green_yellow_and_red_and_then_no_longer():
    arena = begun().do(NO_AIR).new_turn(10)
    for die in (GREEN, YELLOW, RED):
        assert wrap_up(arena, die).conditions("hero") == {"holding_breath"}
    assert arena.new_turn().conditions("hero") == {"dying", "unconscious"}


def test_a_failed_roll_starts_drowning_and_a_rank_goes_the_turn_after():
    arena = wrap_up(begun().do(Imperil("hero", Peril.BREATH, 11)), GREEN)
    assert ("dying" in arena.conditions("hero"), arena.hero.vitals.endurance_lost) == (True, 0)
    assert arena.new_turn().hero.vitals.endurance_lost == 1


def test_ending_the_fight_ends_its_perils():
    assert begun().do(FALL).do(NO_AIR).do(Finish()).conditions("hero") == set()


@pytest.mark.parametrize(("die", "dying"), [(YELLOW, False), (GREEN, True)])
def test_a_solid_deals_its_strength_past_armor_and_must_be_resisted(die, dying):
    arena = begun(powers={"Body Armor": 50})
    arena.do(Imperil("hero", Peril.MISHAP, material=Rank.GOOD), check=die)
    assert (arena.hero.vitals.damage, "dying" in arena.conditions("hero")) == (10, dying)


def test_a_solid_too_strong_to_resist_takes_no_roll():
    arena = begun().do(Imperil("hero", Peril.MISHAP, material=Rank.REMARKABLE))
    assert "dying" in arena.conditions("hero")
