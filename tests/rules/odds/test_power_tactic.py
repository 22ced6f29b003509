from random import Random

import pytest
from msgspec.structs import replace

from rules.catalogs import GEAR, POWERS
from rules.combat.actions import Treat
from rules.combat.engine import run
from rules.combat.state import Defense, Side
from rules.dice import Dice
from rules.editions import EDITIONS
from rules.harm.treatments import Damage
from rules.odds import simulation
from rules.odds.forecast import forecast_of
from rules.odds.powers import needs_powers
from rules.odds.rehearsal import Rehearsal
from rules.odds.snapshot import snapshot_of
from tests.rules.combat.arena import GREEN, Arena, blow, foe, hero
from tests.rules.odds.playing import next_moves, odds
from tests.rules.powers.staging import built, power


def test_plain_brawlers_keep_the_quick_tactic():
    assert not needs_powers(Arena(hero(powers={"Armor": 10}), foe(gear=["Handgun"])).fight)
    assert needs_powers(Arena(hero(powers={"Growth": 30}), foe()).fight)


@pytest.mark.parametrize(
    ("powers", "switches"),
    [
        ({"Growth": 50}, True),
        ({"Growth": 6}, False),
        ({"Invisibility": 10}, True),
        ({"Phasing": 30}, False),
        ({"Phasing": 30, "Mind Blast": 30}, True),
        ({"Astral Projection": 30}, False),
    ],
)
def test_it_switches_on_only_what_helps(powers, switches):
    assert (next_moves(Arena(hero(powers=powers), foe())) == ["switch"]) is switches


@pytest.mark.parametrize(("wounds", "move"), [(10, ("Punch", "foe")), (25, ("Healing", "ally"))])
def test_it_heals_a_friend_who_is_down_to_half(wounds, move):
    arena = Arena(hero(powers={"Healing": 20}), hero("ally"), foe()).treat("ally", Damage(wounds))
    assert next_moves(arena) == [move]


def test_it_shields_friends_once():
    arena = Arena(hero(powers={"Force Field": 30}), hero("ally"), foe())
    assert next_moves(arena, times=2) == [("Shield friends", "ally"), ("Punch", "foe")]


def test_it_ensnares_and_then_strikes_while_the_victim_struggles():
    arena = Arena(hero(powers={"Webbing": 30}), foe())
    assert next_moves(arena) == [("Ensnaring Missile", "foe")]
    arena.do(blow("Ensnaring Missile"), attack=GREEN)
    assert next_moves(arena) + next_moves(arena, "foe") == [("Punch", "foe"), ("Break free",)]


def test_it_controls_a_foe_who_then_attacks_old_friends():
    arena = Arena(hero(powers={"Mind Control": 30}, karma=10), foe(), foe("other"))
    assert next_moves(arena)[0][0] == "Mind Control"
    assert next_moves(arena.do(blow("Mind Control")), "foe") == [("Punch", "other")]


def test_it_throws_one_grenade_at_three_foes():
    arena = Arena(hero(gear=["Grenade"]), *map(foe, "abcde"))
    (name, *targets), second = next_moves(arena, times=2)
    assert (name, len(targets), second[0]) == ("Fragmentation Grenade", 3, "Punch")


def test_a_state_from_the_real_fight_ends_in_the_simulation_too():
    arena = Arena(hero(powers={"Mind Control": 30}, npc=True), foe(), foe("other", strength=100))
    arena.fight.id = "live"
    stage = simulation.Stage(snapshot_of(arena.do(blow("Mind Control")).fight), karma=False)
    fight = stage.new_fight()
    run(fight, Treat(("hero",), Damage(40)), Dice(Random(0)))
    assert fight.fighters["foe"].marks == ()


@pytest.mark.system
@pytest.mark.parametrize("name", ["Growth", "Webbing", "Mind Control", "Duplication", "Shrinking"])
def test_a_power_tilts_a_mirror_match_and_counts_as_used(name):
    job, tally = odds(Arena(hero(powers={name: 30}, karma=30), foe()))
    assert tally.wins[Side.HEROES] > 0.6 * tally.fights
    assert forecast_of(job, tally).unused == ()


@pytest.mark.system
@pytest.mark.parametrize("edition", ["core", "classic"])
def test_no_catalog_entry_makes_the_tactic_try_what_the_engine_refuses(monkeypatch, edition):
    monkeypatch.setattr(Rehearsal, "attempt", lambda play, actor, action: play.take(action))
    builds = [built(power(e.name, stunts=e.usual_stunts)) for e in POWERS]
    builds += [replace(built(), gear=(entry.item(),)) for entry in GEAR if entry.mechanics]
    Random(0).shuffle(builds)
    rules = {"edition": EDITIONS[edition]}
    if edition == "classic":
        rules["habits"] = {"defense": Defense.DODGE, "attacks": 2}
    for n in range(0, len(builds), 2):
        a, b, c, d = (builds[(n + more) % len(builds)] for more in range(4))
        heroes = hero(build=a, karma=30, **rules), hero("ally", build=b, **rules)
        foes = foe(build=c, **rules), foe("x", build=d, **rules)
        arena = Arena(*heroes, *foes, count_ammunition=bool(n % 4))
        assert odds(arena, fights=3)[1] == odds(arena, fights=3)[1]
