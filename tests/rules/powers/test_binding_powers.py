import pytest

from rules.combat.actions import Finish, NewTurn
from rules.combat.events import Attacked
from rules.harm.conditions import Kind
from rules.harm.treatments import Damage, Impose
from rules.harm.vitals import State
from rules.ranks import Rank
from tests.rules.combat.arena import GREEN, WHITE, YELLOW, Arena, blow, foe, hero
from tests.rules.powers.staging import built, on_map, power, refused, shift_on, states, switch

BREAK_FREE = blow("break_free", "foe", "")


def webbed(**other):
    arena = Arena(hero(powers={"Ensnaring Missile": 20}), foe(), foe("other", **other)).new_turn()
    return arena.do(blow("Ensnaring Missile"), attack=GREEN)


@pytest.mark.parametrize(
    ("sheet", "move"),
    [
        ({"powers": {"Webbing": 20}}, "Ensnaring Missile"),
        ({"powers": {"Plant Control": 20}}, "Plant Control"),
        ({"gear": ["Net"]}, "Net"),
    ],
)
def test_any_hit_with_a_bond_is_a_full_hold_that_outlasts_its_maker(sheet, move):
    arena = Arena(hero(dex=30, **sheet), foe()).do(blow(move), attack=36)
    refused(arena.treat("hero", Impose(Kind.UNCONSCIOUS)), blow("", "foe", "hero"), "is held")
    assert states(arena.do(Finish()).foe) == []


@pytest.mark.parametrize(("die", "held"), [(YELLOW, True), (81, False)])
def test_a_bond_is_escaped_against_its_rank_as_strength(die, held):
    """Good Strength against Excellent rolls on Typical, where yellow starts at 81."""
    assert webbed().do(BREAK_FREE, attack=die).foe.fully_held is held


@pytest.mark.parametrize("helper", [{"strength": 30}, {"powers": {"Claws": 30}}])
def test_an_ally_breaks_a_bond_by_strength_or_damage(helper):
    assert not webbed(**helper).do(blow("free_another", "other"), attack=GREEN).foe.fully_held


@pytest.mark.parametrize(("wounds", "health"), [(30, 30), (5, 40)])
def test_drained_health_goes_to_the_user_up_to_their_maximum(wounds, health):
    arena = Arena(hero(powers={"Health Drain": 20}), foe()).treat("hero", Damage(wounds))
    arena.do(blow("Health-Drain Touch"), attack=GREEN, check=YELLOW)
    assert (arena.foe.health, arena.hero.health) == (20, health)


def moves_of(fighter):
    return {weapon.name for weapon in fighter.profile.weapons} - {"Punch"}


def test_nullification_takes_the_powers_of_all_in_range_but_no_gear():
    armed = {"powers": {"Force Blast": 20, "Shock Gauntlets": 20}, "gear": ["Rifle"]}
    others = (foe(**armed), hero("ally", **armed), foe("far", **armed))
    arena = Arena(hero(powers={"Nullification": 10, "Claws": 10}), *others).new_turn()
    on_map(arena, hero="A1", foe="E1", ally="A1", far="F1")
    dice = {"check": GREEN, "duration": 1, "check_2": GREEN, "duration_2": 2}
    arena.do(blow("Nullification", target=""), **dice)
    assert moves_of(arena.foe) == moves_of(arena.ally) == {"Rifle", "Shock Gauntlets"}
    assert ("Force Blast" in moves_of(arena.far), moves_of(arena.hero)) == (True, {"Claws"})
    assert "Force Blast" in moves_of(arena.new_turn(2).foe) - moves_of(arena.ally)


def test_a_nullifier_missile_is_resisted_with_psyche_and_takes_armor_too():
    arena = Arena(hero(powers={"Nullifier Missile": 30}), foe(powers={"Armor": 50}, endurance=100))
    arena.do(blow("Nullifier Missile"), attack=GREEN, duration=3)
    assert arena.do(blow("punch"), attack=GREEN).the(Attacked).dealt == 10


@pytest.mark.parametrize(
    ("name", "dice", "left"),
    [("Power Absorption", {"attack": GREEN}, set()), ("Mimicry", {}, {"Force Blast"})],
)
def test_a_borrowed_power_is_capped_at_the_borrowers_rank_and_goes_back(name, dice, left):
    arena = Arena(hero(powers={name: 20}), foe(powers={"Force Blast": 50})).new_turn()
    assert moves_of(arena.do(blow(name), check=GREEN, duration=1, **dice).foe) == left
    assert arena.do(blow("Borrowed Force Blast"), attack=GREEN).foe.health == 20
    assert (moves_of(arena.new_turn(2).hero), moves_of(arena.foe)) == (set(), {"Force Blast"})


def test_a_borrowed_switch_leaves_nothing_behind():
    arena = Arena(hero(powers={"Mimicry": 30}), foe(powers={"Growth": 30})).new_turn()
    switch(arena.do(blow("Mimicry"), duration=1), "Giant")
    assert arena.new_turn(2).hero.settings == ()


FIVE_AND_ONE = {"duration": 5, "duration#2": 1}
"""The turns out cold, and until the next dose."""


def poisoned():
    arena = Arena(hero(powers={"Venom": 10}), foe(), foe("other")).new_turn()
    return arena.do(blow("Deadly dose"), attack=GREEN, check=GREEN, dice=FIVE_AND_ONE)


def test_poison_knocks_out_and_saps_endurance_until_it_is_resisted():
    arena = poisoned()
    assert (arena.foe.vitals.state, arena.foe.vitals.endurance_lost) == (State.OUT, 1)
    # Typical Endurance two columns down cannot resist a Good poison.
    arena.new_turn().do(NewTurn(), dice={"duration.foe": 5, "duration.foe#2": 2})
    assert (states(arena.foe), arena.foe.vitals.endurance_lost) == (["Poisoned"], 2)


def test_the_hardy_shake_poison_off():
    arena = Arena(hero(powers={"Venom": 10}), foe(endurance=40)).new_turn()
    arena.do(blow("Deadly dose"), attack=GREEN, check=WHITE, dice=FIVE_AND_ONE)
    assert states(arena.new_turn().do(NewTurn(), dice={"check.foe": YELLOW}).foe) == []


def test_treatment_ends_a_poison():
    assert states(poisoned().do(blow("free_another", "other")).foe) == []


def corroded():
    arena = Arena(hero(powers={"Corrosive Missile": 40}), foe(strength=100)).new_turn()
    return arena.do(blow("Corrosive Missile"), attack=GREEN)


def test_acid_burns_on_at_two_and_then_four_ranks_less_unless_washed_off():
    arena = corroded()
    assert [arena.new_turn().foe.vitals.damage for _ in range(3)] == [60, 66, 66]
    assert corroded().do(BREAK_FREE).new_turn().foe.vitals.damage == 40


def test_a_corrosive_touch_is_three_ranks_weaker_on_the_living():
    arena = Arena(
        hero(powers={"Corrosive Touch": 30}), foe(), foe("bot", build=built(nature="robot"))
    )
    assert arena.do(blow("Corrosive Touch"), attack=GREEN).foe.health == 34
    assert arena.do(blow("Dissolve a machine", target="bot"), attack=GREEN).bot.health == 10


def filling(name, number=10, **other):
    arena = Arena(hero(powers={name: number}), foe(**other), foe("other")).new_turn()
    return on_map(arena, hero="A1", foe="B1", other="C1")


def at_b1(move):
    return blow(move, target="", places=("B1",))


def test_a_glare_blinds_whoever_fails_to_resist():
    arena = filling("Light Control").do(
        at_b1("Glare"), dice={"check.foe": GREEN, "duration.foe": 2}
    )
    assert (shift_on(arena), shift_on(arena, "other")) == (-4, 0)


def test_darkness_hinders_attacks_into_and_out_of_it_while_it_is_kept_up():
    arena = filling("Darkness Control").do(at_b1("Darkness"))
    shifts = [
        shift_on(arena, *pair) for pair in (("foe", "hero"), ("other", "foe"), ("hero", "foe"))
    ]
    assert shifts == [-2, -2, 0]
    assert (arena.treat("hero", Impose(Kind.STUNNED)).fight.zones, states(arena.foe)) == ((), [])


def test_fog_hinders_only_attacks_at_range():
    arena = filling("Weather Control", powers={"Force Blast": 10}).do(at_b1("Fog"))
    assert (shift_on(arena), shift_on(arena, move="Force Blast")) == (0, -1)


def test_fire_burns_whoever_is_in_it_each_turn_until_it_is_put_out():
    arena = filling("Fire Control").do(at_b1("Sheet of flame")).new_turn()
    assert (arena.foe.health, arena.other.health) == (20, 40)
    on_map(arena, foe="C1", other="B1").new_turn()
    assert (arena.foe.health, arena.other.health) == (20, 20)
    assert arena.do(blow("Put out a fire", target="other")).fight.zones == ()


def test_with_no_map_a_fire_is_on_those_ticked_until_they_get_clear():
    arena = Arena(hero(powers={"Fire Generation": 10}), foe(), foe("other")).new_turn()
    arena.do(blow("Sheet of flame", target="foe other")).do(BREAK_FREE).new_turn()
    assert (arena.foe.health, arena.other.health) == (30, 20)


@pytest.mark.parametrize(("die", "fallen"), [(GREEN, True), (YELLOW, False)])
def test_ice_trips_whoever_fails_to_resist_with_agility(die, fallen):
    arena = filling("Ice Generation").do(at_b1("Sheet of ice"), dice={"check.foe": die})
    assert arena.foe.rooted is fallen


def test_an_elements_stunts_are_a_rank_weaker():
    stunts = ("Fireball", "Cloak of flame", "Figures of fire")
    arena = Arena(hero(build=built(power("Fire Generation", stunts=stunts))), foe(strength=30))
    assert arena.do(blow("Fireball"), attack=GREEN).the(Attacked).damage == 20
    arena.do(blow("Cloak of flame", target="")).do(blow("", "foe", "hero"), attack=GREEN)
    assert arena.hero.health == 30
    assert states(arena.do(blow("Figures of fire"), check=YELLOW).foe) == ["Deceived"]


def teleporter(**sheet):
    arena = Arena(hero(powers={"Teleportation": 2}, **sheet), hero("ally"), hero("other"), foe())
    return on_map(arena, hero="A1", ally="A1", other="A1", foe="A1")


def test_a_teleporter_leaves_any_hold_for_any_place():
    arena = teleporter().treat("hero", Impose(Kind.HELD, "foe"))
    refused(arena, blow("Teleportation", target=""), "where to go")
    arena.do(blow("Teleportation", target="", places=("L4",)))
    assert (arena.fight.area_of(arena.hero), arena.hero.hold) == ("L4", None)


@pytest.mark.parametrize(("die", "conditions"), [(WHITE, {"stunned"}), (GREEN, set())])
def test_a_passenger_rolls_green_endurance_or_is_stunned(die, conditions):
    arena = teleporter().do(blow("Teleportation", target="ally", places=("C2",)), check=die)
    assert (arena.fight.area_of(arena.ally), arena.conditions("ally")) == ("C2", conditions)


def test_a_teleporter_carries_only_what_they_can_lift():
    jump = blow("Teleportation", target="ally other", places=("C2",))
    refused(teleporter(strength=6), jump, "can lift 1 passenger")


def test_any_mage_has_a_bolt_and_a_shield_at_psyches_rank():
    arena = Arena(hero(powers={"Magic": 1}, psyche=30), foe(strength=30))
    hit = arena.do(blow("Arcane bolt"), attack=GREEN).the(Attacked)
    assert (hit.roll.feat.base, hit.damage) == (Rank.REMARKABLE, 30)
    assert switch(arena, "Magic").do(blow("", "foe", "hero"), attack=GREEN).hero.health == 30


def test_a_spell_is_cast_on_psyche_and_can_be_dispelled():
    arena = Arena(hero(powers={"Binding Spell": 30}, psyche=2), foe(powers={"Dispel": 10}))
    assert states(arena.do(blow("Binding Spell"), power=60).foe) == []
    assert arena.do(blow("Binding Spell"), power=61).foe.fully_held
    assert not arena.do(blow("Dispel", "foe", ""), power=GREEN).foe.fully_held
