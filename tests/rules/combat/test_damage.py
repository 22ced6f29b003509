"""Damage, protection, pulled punches, range and tactics."""

import pytest

from rules.attack_forms import AttackForm
from rules.build import Gear
from rules.combat.events import Attacked, Noticed
from rules.combat.state import Hold
from rules.errors import RuleError
from rules.mechanics import Strike
from rules.ranks import Rank
from rules.table import Color
from tests.rules.builds import build_with
from tests.rules.combat.arena import GREEN, RED, WHITE, Arena, blow, columns, foe, hero


@pytest.mark.parametrize(
    ("sheet", "move", "damage"),
    [
        ({"upr": 21, "lwr": 30}, "punch", 21),
        ({"upr": 21, "lwr": 30}, "kick", 30),
        ({"powers": {"Force Blast": 33}}, "Force Blast", 33),
        ({"gear": ["Handgun"], "strength": 30}, "Handgun", 6),
        ({"gear": ["Club"], "strength": 30}, "Club", 10),
        ({"gear": ["Club"], "strength": 6}, "Club", 8),
        ({"gear": ["Knife"], "strength": 4}, "Knife", 10),
        ({"gear": ["Knife"], "strength": 30}, "Knife", 20),
    ],
)
def test_damage_is_a_fixed_number_from_the_sheet(sheet, move, damage):
    assert Arena(hero(**sheet), foe()).do(blow(move), attack=GREEN).foe.health == 40 - damage


@pytest.mark.parametrize(("armor", "areas", "damage"), [(2, 3, 16), (20, 3, 26), (2, 15, 30)])
def test_a_charge_deals_endurance_or_armor_and_two_an_area_up_to_twenty(armor, areas, damage):
    arena = Arena(hero(powers={"Body Armor": armor}), foe())
    assert arena.do(blow("charge", areas=areas), attack=GREEN).the(Attacked).dealt == damage


@pytest.mark.parametrize(("armor", "dealt", "rebound"), [(10, 10, 6), (30, 0, 16), (4, 16, 0)])
def test_what_armor_stops_of_a_charge_rebounds_less_the_chargers_own(armor, dealt, rebound):
    arena = Arena(hero(powers={"Body Armor": 4}), foe(powers={"Body Armor": armor}))
    arena.do(blow("charge", areas=5), attack=GREEN)
    assert (arena.foe.health, arena.hero.health) == (40 - dealt, 40 - rebound)


@pytest.mark.parametrize(
    ("attack", "powers", "stopped"),
    [
        ("Force Blast", {"Body Armor": 30}, 30),
        ("Fire Generation", {"Body Armor": 30}, 10),
        ("Fire Generation", {"Body Armor": 10}, 0),
        ("Fire Generation", {"Force Field Generation": 30}, 30),
        ("Force Blast", {"Force Field Generation": 30}, 20),
        ("Force Blast", {"Force Field Generation": 30, "Body Armor": 10}, 20),
        ("Fire Generation", {"Resistance to Fire": 20}, 20),
        ("Lightning Bolt", {"Resistance to Fire": 20}, 0),
        ("Mystic Bolt", {"Body Armor": 30}, 0),
        ("Rotting Touch", {"Body Armor": 30}, 0),
        ("Energy Touch", {"Body Armor": 30}, 10),
    ],
)
def test_protection_depends_on_the_class_of_damage(attack, powers, stopped):
    arena = Arena(hero(powers={attack: 30}), foe(powers=powers)).do(blow(attack), attack=GREEN)
    assert arena.foe.health == 40 - (30 - stopped)


@pytest.mark.parametrize(("first", "second_stopped"), [(20, 10), (21, 0)])
def test_a_force_field_drops_for_the_turn_when_a_hit_exceeds_it(first, second_stopped):
    arena = Arena(hero(), foe(powers={"Force Field Generation": 20})).new_turn()
    assert arena.do(blow(damage=first), attack=GREEN).the(Attacked).protection == 10
    assert arena.do(blow(), attack=GREEN).the(Attacked).protection == second_stopped
    assert arena.new_turn().do(blow(), attack=GREEN).the(Attacked).protection == 10


def test_armor_piercing_lowers_armor_two_ranks():
    dart = Gear(name="Dart", mechanics=(Strike(AttackForm.SHOOTING, 25, piercing=True),))
    arena = Arena(hero(build=build_with(gear=(dart,))), foe(powers={"Body Armor": 33}))
    assert arena.do(blow("Dart"), attack=GREEN).the(Attacked).dealt == 25 - 10


def test_a_pulled_punch_lowers_damage_and_color():
    arena = Arena().new_turn(hero=10, foe=1)
    arena.do(blow(damage=3, worst_color=Color.GREEN), by_judge=False, attack=RED)
    assert (arena.the(Attacked).effect, arena.foe.health) == ("hit", 37)


@pytest.mark.parametrize(
    ("move", "pull"),
    [
        ("punch", {"damage": 11}),
        ("Force Blast", {"worst_color": Color.GREEN}),
        ("Sword", {"damage": 1}),
        ("Sword", {"worst_color": Color.GREEN}),
        ("Handgun", {"damage": 1}),
    ],
)
def test_a_player_cannot_pull_what_the_rules_do_not_allow(move, pull):
    arena = Arena(hero(gear=["Sword", "Handgun"], powers={"Force Blast": 20}), foe())
    with pytest.raises(RuleError) as refusal:
        arena.new_turn(hero=10, foe=1).do(blow(move, **pull), by_judge=False)
    assert refusal.value.field in pull


@pytest.mark.parametrize(
    ("move", "areas", "shift"),
    [("Handgun", 1, 0), ("Handgun", 3, -2), ("Force Blast", 4, 0), ("Force Blast", 6, -2)],
)
def test_range_costs_a_weapon_from_the_second_area_and_a_power_past_its_reach(move, areas, shift):
    arena = Arena(hero(gear=["Handgun"], powers={"Force Blast": 10}), foe())
    assert columns(arena.do(blow(move, areas=areas), attack=WHITE).the(Attacked).roll) == shift


@pytest.mark.parametrize(
    "action",
    [blow("Handgun", areas=4), blow("throw", areas=3), blow(form=AttackForm.EDGED_THROW, areas=3)],
)
def test_weapons_and_throws_do_not_reach_past_their_range(action):
    with pytest.raises(RuleError, match="reach"):
        Arena(hero(gear=["Handgun"]), foe()).do(action)


@pytest.mark.parametrize(
    ("move", "tactics", "shift"),
    [
        ("throw", "aim", 1),
        ("punch", "blindside", 2),
        ("punch", "pinned", 1),
        ("throw", "moving", -1),
        ("throw", "fast", -2),
        ("throw", "very_fast", -4),
        ("punch", "darkness", -2),
        ("throw", "weather", -1),
        ("punch", "weather", 0),
        ("throw", "aim darkness weather", -2),
    ],
)
def test_tactics_shift_the_attack(move, tactics, shift):
    arena = Arena().do(blow(move, tactics=tuple(tactics.split())), attack=WHITE)
    assert columns(arena.the(Attacked).roll) == shift


@pytest.mark.parametrize(("die", "shift"), [(WHITE, 1), (GREEN, 0)])
def test_an_ambush_gives_a_column_unless_the_target_notices_it(die, shift):
    arena = Arena(hero(), hero("other"), foe(alt=100))
    volley = blow(actor="hero other", tactics=("ambush",))
    arena.do(volley, notice=die, attack=WHITE, attack_2=WHITE)
    assert arena.the(Noticed).roll.feat.column is Rank.GOOD
    assert [columns(event.roll) for event in arena.all(Attacked)] == [shift, shift]


def test_an_allys_hold_counts_once_by_itself():
    arena = Arena(hero(), hero("other"), foe())
    arena.foe.hold = Hold("other", full=False)
    for tactics in [(), ("pinned",)]:
        assert columns(arena.do(blow(tactics=tactics), attack=WHITE).the(Attacked).roll) == 1


def test_several_targets_at_once_take_one_roll_at_four_columns_down():
    arena = Arena(hero(fighting=50), foe(), foe("other")).do(blow(target="foe other"), attack=GREEN)
    assert [event.roll.feat.column for event in arena.all(Attacked)] == [Rank.GOOD] * 2
    assert (arena.foe.health, arena.other.health) == (30, 30)


def test_the_thrower_aims_a_fastball_special():
    arena = Arena(hero(), hero("other", dex=50), foe())
    event = arena.do(blow("charge", thrower="other", areas=2), attack=30).the(Attacked)
    assert (event.roll.feat.column, event.dealt) == (Rank.AMAZING, 14)
    with pytest.raises(RuleError, match="someone else"):
        arena.do(blow("charge", thrower="hero"))


def test_a_group_spreads_its_attacks_and_leaves_the_fallen_alone():
    thugs = [foe(name, group="thugs") for name in ("a", "b", "c")]
    arena = Arena(hero(npc=True), hero("other"), *thugs)
    arena.hero.vitals.damage = 35
    arena.do(blow("", "a b c", "hero other"), attack=GREEN, attack_2=GREEN, attack_3=GREEN)
    assert [event.target.id for event in arena.all(Attacked)] == ["hero", "other", "other"]
