"""The stock NPCs in the combat engine, against the sample campaign's heroes."""

import tomllib
from importlib.resources import files
from itertools import combinations, cycle, islice
from random import Random

import pytest

from campaigns.api.support import valid
from characters.api.shapes import NewCharacter, build_from
from characters.stock.catalog import stock
from rules.combat.actions import Act, Advance
from rules.combat.engine import run
from rules.combat.moves import sheet_moves
from rules.combat.order import up_now
from rules.combat.play import by_default
from rules.combat.state import Fight, Fighter, Side
from rules.dice import Dice
from rules.events import Who
from rules.harm.vitals import Vitals
from rules.profile import compile_profile

SAMPLE = tomllib.loads(files("uhweb.sample").joinpath("harbor_watch.toml").read_text("utf-8"))
HEROES = [
    compile_profile(build_from(valid(NewCharacter, written))) for written in SAMPLE["characters"]
]
LAST_TURN = 30


def line_up(heroes, foe):
    sides = [*((profile, Side.HEROES) for profile in heroes), (foe, Side.FOES)]
    fighters = [
        Fighter(Who(str(n), str(n)), profile, Vitals(), side, is_npc=side is Side.FOES)
        for n, (profile, side) in enumerate(sides)
    ]
    return Fight(fighters={fighter.id: fighter for fighter in fighters})


def heroes_win(fight, dice):
    """Everyone dodges, and aims their hardest attack at the weakest foe. Nobody spends Karma."""
    while fight.turn <= LAST_TURN:
        awake = [fighter for fighter in fight.fighters.values() if fighter.conscious]
        if len(sides := {fighter.side for fighter in awake}) < 2:
            return sides == {Side.HEROES}
        action = Advance()
        if up := up_now(fight):
            foes = (fighter for fighter in awake if fighter.side is not up[0].side)
            action = Act(actors=(up[0].id,), targets=(min(foes, key=lambda f: f.health).id,))
        run(fight, action, dice, policy=by_default)
    return False


def percent_won(npc, *, heroes, fights=60):
    foe, dice = compile_profile(npc.build), Dice(Random(7))
    teams = islice(cycle(combinations(HEROES, heroes)), fights)
    return 100 * sum(heroes_win(line_up(team, foe), dice) for team in teams) / fights


def group(name):
    return pytest.mark.parametrize("npc", stock().in_category(name), ids=lambda npc: npc.key)


def test_the_engine_plays_every_attack_of_every_stock_npc():
    for npc in stock():
        foe = compile_profile(npc.build)
        for move in filter(lambda move: move.is_attack, sheet_moves(line_up([], foe).fighter("0"))):
            fight, dice = line_up(HEROES[:1], foe), Dice(Random(7))
            run(fight, Advance(), dice, policy=by_default)
            run(fight, Act(actors=("1",), targets=("0",), move=move.id), dice, policy=by_default)
            assert fight.fighter("1").turn.acted == 1, (npc.name, move.name)


def test_robots_and_the_undead_have_their_nature():
    for npc in stock():
        assert (npc.build.nature == "robot") == (npc.build.origin == "Robot")
        assert (npc.build.nature == "undead") == ("undead" in npc.aliases)


@group("Street villains")
def test_a_street_villain_is_a_fair_fight_for_one_hero(npc):
    assert 25 <= percent_won(npc, heroes=1) <= 80


@group("City villains")
def test_a_city_villain_beats_one_hero_and_loses_to_four(npc):
    assert percent_won(npc, heroes=1) <= 25
    assert percent_won(npc, heroes=4) >= 75


@group("World villains")
def test_a_world_villain_is_a_hard_fight_for_four_heroes(npc):
    assert percent_won(npc, heroes=2) <= 15 <= percent_won(npc, heroes=4) <= 75


@group("Cosmic villains")
def test_a_cosmic_villain_beats_the_whole_team(npc):
    assert percent_won(npc, heroes=4) <= 5
