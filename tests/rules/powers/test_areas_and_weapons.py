import pytest

from rules.combat.actions import NewTurn
from rules.combat.events import Attacked
from rules.harm.vitals import State
from tests.rules.combat.arena import GREEN, RED, WHITE, YELLOW, Arena, blow, columns, foe, hero
from tests.rules.powers.staging import built, on_map, refused, shift_on, states


def crowd(*gear, **sheet):
    others = (foe(strength=50), hero("ally", strength=50), foe("far"))
    arena = Arena(hero(gear=gear, **sheet), *others).new_turn()
    return on_map(arena, hero="A1", foe="B1", ally="B1", far="E1")


def thrown(name, **dice):
    return crowd(name).do(blow(name), **dice)


@pytest.mark.parametrize(
    ("name", "damage", "deals"),
    [
        ("Fragmentation Grenade", 30, "edged"),
        ("Concussion Grenade", 40, "blunt"),
        ("Scattergun", 15, "shooting"),
    ],
)
def test_one_roll_hits_everyone_in_the_area_friends_too(name, damage, deals):
    hits = thrown(name, attack=GREEN).all(Attacked)
    assert {(hit.target.id, hit.dealt, hit.deals) for hit in hits} == {
        ("foe", damage, deals),
        ("ally", damage, deals),
    }


def test_with_no_map_the_attacker_ticks_who_is_there_and_each_defends():
    dodger = foe("other", habits={"defense": "dodge"})
    arena = Arena(hero(gear=["Grenade"]), foe(), dodger)
    arena.do(blow("Fragmentation Grenade", target="foe other"), attack=GREEN, defense_2=GREEN)
    assert (arena.foe.health, arena.other.health) == (10, 40)


def test_a_sonic_grenade_deals_20_and_an_excellent_stun():
    dice = {"check.foe": YELLOW, "duration.foe": 2, "check.ally": RED}
    arena = thrown("Sonic Grenade", attack=GREEN, dice=dice)
    assert [each.vitals.damage for each in (arena.foe, arena.ally)] == [20, 20]
    assert (arena.conditions("foe"), arena.conditions("ally")) == ({"stunned"}, set())


def test_a_flash_is_amazing():
    arena = thrown("Flash Grenade", duration=2, duration_2=2)
    assert [states(each) for each in (arena.foe, arena.ally, arena.far)] == [["Blinded"]] * 2 + [[]]


def test_smoke_costs_two_columns_for_1d10_turns():
    arena = thrown("Smoke Grenade", duration=2)
    assert (shift_on(arena), shift_on(arena.new_turn(2)), shift_on(arena.new_turn())) == (-2, -2, 0)
    assert arena.fight.zones == ()


def test_tear_gas_leaves_only_movement_to_whoever_fails_each_turn():
    arena = thrown("Tear Gas Grenade", duration=3, dice={"check.foe": WHITE, "check.ally": GREEN})
    refused(arena, blow("", "foe", "hero"), "while choking")
    assert not arena.foe.rooted
    arena.do(NewTurn(), dice={"check.foe": GREEN, "check.ally": WHITE})
    assert ("Choking" in states(arena.foe), "Choking" in states(arena.ally)) == (False, True)


def test_knockout_gas_drops_whoever_fails_and_spares_a_robot():
    bot = foe("bot", build=built(nature="robot"))
    arena = Arena(hero(gear=["Knockout Gas"]), foe(), bot)
    dice = {"duration": 3, "check.foe": GREEN, "out_for.foe": 4}
    arena.do(blow("Knockout Gas Grenade", target="foe bot"), dice=dice)
    assert (arena.foe.vitals.state, arena.bot.vitals.state) == (State.OUT, State.UP)


@pytest.mark.parametrize(("targets", "shift"), [("a b c", 0), ("a b c d", -4)])
def test_a_burst_is_one_roll_for_up_to_three(targets, shift):
    arena = Arena(hero(gear=["Machine Pistol"]), *map(foe, "abcd"))
    hits = arena.do(blow("Machine Pistol", target=targets), attack=WHITE).all(Attacked)
    assert {columns(hit.roll) for hit in hits} == {shift}


@pytest.mark.parametrize("counted", [True, False])
def test_ammunition_is_counted_only_if_the_campaign_asks(counted):
    arena = Arena(hero(gear=["Shotgun"]), foe(), count_ammunition=counted)
    for _ in range(2):
        arena.do(blow("Shotgun"), attack=WHITE)
    if counted:
        refused(arena, blow("Shotgun"), "Reloading takes a turn")
        arena.do(blow("reload", target=""))
    assert arena.do(blow("Shotgun"), attack=GREEN).foe.health == 20


def test_an_assault_rifle_fires_twice_a_turn_and_helps_no_other_attack():
    arena = Arena(hero(gear=["Assault Rifle"]), foe()).new_turn()
    assert arena.do(blow("punch"), attack=WHITE).hero.turn.actions == 1
    assert arena.new_turn().do(blow("Assault Rifle"), attack=WHITE).hero.turn.actions == 2


def loaded(rounds, **target):
    return Arena(hero(gear=["Shotgun", f"{rounds} Rounds"]), foe(**target))


def test_armor_piercing_rounds_lower_armor_two_ranks():
    arena = loaded("Armor-Piercing", powers={"Body Armor": 30})
    assert arena.do(blow("Shotgun (armor-piercing)"), attack=GREEN).foe.health == 30


def test_rubber_rounds_are_blunt_and_do_not_slam():
    hit = loaded("Rubber").do(blow("Shotgun (rubber)"), attack=YELLOW).the(Attacked)
    assert (hit.deals, hit.dealt) == ("blunt", 20)


def test_mercy_rounds_carry_a_remarkable_drug_and_no_damage():
    arena = loaded("Mercy", endurance=30)
    arena.do(blow("Shotgun (mercy)"), attack=GREEN, check=GREEN, duration=4)
    assert (arena.foe.vitals.damage, arena.conditions("foe")) == (0, {"stunned"})


def test_a_shockwave_forces_slam_and_stun_checks_within_two_areas():
    arena = crowd(strength=40)
    dice = {"check": RED, "check#2": GREEN, "check.2": RED, "check.2#2": RED}
    arena.do(blow("shockwave", target=""), dice=dice)
    assert (arena.conditions("foe"), arena.foe.vitals.damage) == ({"stunned"}, 0)
    refused(crowd(strength=30), blow("shockwave", target=""), "two ranks over")


def test_50_karma_holds_a_killing_shot_back():
    arena = Arena(hero(gear=["Rifle"], karma=60), foe())
    hit = arena.do(blow("Rifle", hold_back=True), attack=RED).the(Attacked)
    assert (hit.effect, arena.hero.purse.balance) == ("bullseye", 10)


def test_a_whip_grapples_with_its_wielders_strength():
    arena = Arena(hero(gear=["Whip"], strength=20), foe()).do(blow("Whip"), attack=95)
    assert arena.foe.fully_held


@pytest.mark.parametrize("move", ["punch", "free_another"])
def test_only_an_area_attack_can_be_aimed_at_a_place(move):
    refused(crowd(), blow(move, target="", places=("B1",)), "Choose a target")
