"""Expected chances come from the Universal Table: Remarkable hits 65%, and each column is 5."""

from random import Random

import pytest

from rules.combat.actions import NewTurn
from rules.combat.engine import run
from rules.combat.state import Defense, Side
from rules.dice import Dice
from rules.odds.powers import PowerTactic, needs_powers
from rules.odds.worth import options_against
from tests.rules.classic.arena import duel, foe, hero
from tests.rules.combat.arena import Arena
from tests.rules.odds.playing import next_moves, odds

NO_ORDERS = {"defense": Defense.DODGE}
GUNMAN = {"agility": 30, "strength": 2, "gear": ["Handgun"]}


def dodges(arena):
    PowerTactic(arena.fight, Random(0), karma=False).before_a_turn(arena.fight)
    run(arena.fight, NewTurn(), Dice(Random(0)))
    return arena.hero.dodging


def test_only_a_fight_with_something_to_dodge_needs_the_slower_tactic():
    assert not needs_powers(duel().fight)
    assert needs_powers(duel(None, GUNMAN).fight)


def test_a_dodge_weighs_on_shots_and_on_the_dodgers_own_blows_but_not_on_a_punch():
    shooter, target = foe(**GUNMAN, fighting=30).profile, hero(agility=50).profile

    def share(**who):
        usual, now = (options_against(shooter, target, **given) for given in ({}, who))
        return {a.move.name: b.harm / a.harm for a, b in zip(usual, now, strict=True)}

    # Amazing is white 25 times in 100, green 30, yellow 35 and red 10.
    dodged = (25 * 65 + 30 * 55 + 35 * 45 + 10 * 35) / 100 / 65
    assert share(dodged=True) == pytest.approx({"Handgun": dodged, "Punch": 1})
    assert share(dodging=True) == pytest.approx({"Handgun": 55 / 65, "Punch": 55 / 65})


@pytest.mark.parametrize(
    ("own", "theirs", "expected"),
    [
        ({"agility": 50}, GUNMAN, True),
        ({"agility": 50, "fighting": 100}, GUNMAN, True),
        ({"agility": 50, "fighting": 100, "habits": NO_ORDERS | {"attacks": 0}}, GUNMAN, True),
        ({"agility": 6}, GUNMAN, False),
        ({"agility": 50}, {"fighting": 30}, False),
        ({"agility": 50, "habits": {"defense": Defense.BLOCK}}, GUNMAN, False),
        ({"agility": 6, "habits": NO_ORDERS | {"always_dodges": True}}, GUNMAN, True),
    ],
)
def test_it_dodges_where_that_pays_unless_there_is_a_standing_order(own, theirs, expected):
    assert dodges(duel({"fighting": 30, "habits": NO_ORDERS} | own, theirs)) is expected


def test_it_stops_dodging_once_the_gunman_is_down():
    arena = duel({"agility": 75, "fighting": 50, "habits": NO_ORDERS}, GUNMAN | {"agility": 40})
    arena.fight.fighters["thug"] = foe("thug", fighting=2, strength=2)
    tactic = PowerTactic(arena.fight, Random(0), karma=False)
    tactic.before_a_turn(arena.fight)
    assert arena.hero.habits.always_dodges
    arena.foe.vitals.damage = arena.foe.health
    tactic.before_a_turn(arena.fight)
    assert not arena.hero.habits.always_dodges


def test_it_punches_a_dodger_whom_it_would_otherwise_blast():
    arena = duel({"strength": 18, "powers": {"Force Blast": 20}}, {"agility": 50})
    assert next_moves(arena) == [("Force Blast", "foe")]
    arena.foe.turn.dodging = True
    assert next_moves(arena) == [("Punch", "foe")]


def test_two_punches_beat_one_harder_blast_and_no_blast_follows_a_punch():
    arena = duel({"strength": 15, "powers": {"Force Blast": 20}})
    turn = arena.hero.turn
    turn.actions, turn.haste = 2, -1
    assert next_moves(arena) == [("Punch", "foe")]
    turn.acted, turn.attacked = 1, True
    assert next_moves(arena) == [("Punch", "foe")]


@pytest.mark.system
def test_a_simulated_hero_who_may_dodge_gunfire_wins_more():
    def wins(defense):
        frail = dict.fromkeys(("fighting", "strength", "endurance"), 2)
        agile = hero(**frail, agility=100, powers={"Force Blast": 30}, habits={"defense": defense})
        gunmen = (foe(name, **GUNMAN, endurance=2) for name in "abcde")
        return odds(Arena(agile, *gunmen), fights=80)[1].wins[Side.HEROES]

    assert wins(Defense.DODGE) > wins(Defense.NONE) + 8
