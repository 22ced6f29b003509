"""Catalog entries that a fight acts on by itself."""

import pytest

from rules.catalogs import GEAR, TALENTS
from rules.combat.actions import NewTurn
from rules.combat.events import Attacked, Noticed
from rules.harm.events import Checked
from rules.harm.treatments import Damage
from rules.ranks import Rank
from tests.rules.builds import build_with
from tests.rules.combat.arena import GREEN, RED, WHITE, Arena, blow, columns, foe, hero


@pytest.mark.parametrize(
    ("talent", "move", "shift"),
    [
        ("Martial Arts B", "punch", 1),
        ("Martial Arts B", "Sword", 0),
        ("Martial Arts C", "grapple", 1),
        ("Wrestling", "grapple", 2),
        ("Sharp Weapons", "Sword", 1),
    ],
)
def test_a_talent_shifts_the_attacks_that_it_covers(talent, move, shift):
    arena = Arena(hero(talents=[talent], gear=["Sword"]), foe()).do(blow(move), attack=WHITE)
    assert columns(arena.the(Attacked).roll) == shift


def test_martial_arts_a_makes_the_targets_check_harder():
    arena = Arena(hero(talents=["Martial Arts A"]), foe()).do(blow(), attack=RED, check=RED)
    assert columns(arena.the(Checked).roll) == -1


@pytest.mark.parametrize(
    ("turn", "protection", "move", "stuns"),
    [
        (3, "Body Armor", "punch", True),
        (2, "Body Armor", "punch", False),
        (3, "Force Field Generation", "punch", False),
        (3, "Body Armor", "Club", False),
    ],
)
def test_martial_arts_d_stuns_through_body_armor_after_two_turns(turn, protection, move, stuns):
    arena = Arena(hero(talents=["Martial Arts D"], gear=["Club"]), foe(powers={protection: 50}))
    arena.new_turn(turn).do(blow(move), attack=RED, dice={"check": GREEN} if stuns else {})
    assert (arena.foe.health, "stunned" in arena.conditions("foe")) == (40, stuns)


def test_martial_arts_d_has_not_yet_studied_a_newcomer():
    arena = Arena(hero(talents=["Martial Arts D"])).new_turn(3)
    arena.fight.fighters["foe"] = foe(powers={"Body Armor": 50})
    assert arena.do(blow(), attack=RED).all(Checked) == []


@pytest.mark.parametrize(("move", "attacks"), [("Knife", 2), ("punch", 1)])
def test_two_weapons_gives_one_more_attack_a_turn_with_the_chosen_weapon(move, attacks):
    talent = TALENTS["Two Weapons"].item(specialty="Knife")
    build = build_with(talents=(talent,), gear=(GEAR["Knife"].item(quantity=2),))
    arena = Arena(hero(build=build), foe())
    for _ in range(2):
        arena.new_turn().do(blow(move), attack=WHITE).do(blow(move), attack=WHITE)
        assert arena.hero.turn.actions == attacks


def test_the_extra_attacks_power_lets_an_excellent_fighter_try_as_a_remarkable_one():
    arena = Arena(hero(fighting=20, powers={"Extra Attacks": 30}, habits={"attacks": 0}))
    assert arena.do(NewTurn(), dice={"extra.hero": 66}).hero.turn.actions == 2


def test_combat_sense_stands_in_for_noticing_an_ambush():
    arena = Arena(hero(), foe(powers={"Combat Sense": 50}))
    arena.do(blow(tactics=("ambush",)), notice=26, attack=WHITE)
    event = arena.the(Noticed)
    assert (event.roll.feat.column, event.success) == (Rank.AMAZING, True)


def test_regeneration_gives_back_its_number_over_ten_turns_and_stops_at_full_health():
    arena = Arena(hero(powers={"Regeneration": 25})).new_turn().treat("hero", Damage(30))
    assert arena.new_turn(2).hero.health == 15
    assert arena.new_turn(8).hero.health == 35
    assert arena.new_turn(10).hero.health == 40


def test_regeneration_waits_while_its_owner_is_out():
    arena = Arena(hero(powers={"Regeneration": 30})).new_turn()
    assert arena.treat("hero", Damage(40), zero_health=RED, out_for=5).new_turn(3).hero.health == 0
