import pytest

from rules.attack_forms import AttackForm
from rules.catalogs import GEAR, POWERS
from rules.errors import RuleError
from rules.profile import compile_profile
from rules.protection import breaks_field, covers_of, protection_against
from rules.table import Color
from rules.weapons import improvised, weapons_of
from tests.rules.builds import build_with


def weapon(name, strength=10, number=30):
    """The attack of this name, from the gear or power that it begins with."""
    carried = name.partition(" (")[0]
    gear = (GEAR[carried].item(),) if GEAR.find(carried) else ()
    powers = (POWERS[carried].item(number=number),) if POWERS.find(carried) else ()
    build = build_with(strength=strength, gear=gear, powers=powers)
    return next(found for found in weapons_of(build) if found.name == name)


def covers(**numbers):
    powers = tuple(POWERS[name].item(number=number) for name, number in numbers.items())
    return covers_of(build_with(powers=powers))


@pytest.mark.parametrize(
    ("code", "results"),
    [
        ("BA", "miss hit slam stun"),
        ("EA", "miss hit stun kill"),
        ("Sh", "miss hit bullseye kill"),
        ("En", "miss hit bullseye kill"),
        ("ET", "miss hit stun kill"),
        ("BT", "miss hit hit stun"),
        ("Fo", "miss hit bullseye stun"),
    ],
)
def test_each_attack_form_has_its_row_of_results(code, results):
    assert [AttackForm(code).effect(color) for color in Color] == results.split()


def test_fists_use_the_upper_half_of_strength_and_kicks_the_lower():
    weapons = weapons_of(build_with(halves={"upr": 6, "lwr": 20}))
    assert [(found.name, found.damage) for found in weapons] == [("Kick", 20), ("Punch", 6)]


@pytest.mark.parametrize(
    ("name", "strength", "damage"),
    [
        ("Knife", 6, 10),
        ("Knife", 16, 16),
        ("Knife", 75, 20),
        ("Club", 6, 8),
        ("Club", 10, 10),
        ("Club", 40, 10),
        ("Club (blunt throw)", 6, 6),
        ("Handgun", 75, 6),
        ("Fire Generation", 75, 30),
        ("Stun Rifle", 6, 30),
    ],
)
def test_strength_bears_on_hand_weapons_but_not_on_guns_or_powers(name, strength, damage):
    assert weapon(name, strength).damage == damage


def test_a_gun_loses_a_column_for_each_area_after_the_first():
    handgun = weapon("Handgun")
    assert [handgun.range_shift(areas).columns for areas in range(4)] == [0, 0, -1, -2]
    with pytest.raises(RuleError):
        handgun.range_shift(4)


def test_a_power_loses_columns_only_past_its_range():
    blast = weapon("Force Blast", number=30)
    assert [blast.range_shift(areas).columns for areas in (1, 8, 10)] == [0, 0, -2]


def test_a_throw_reaches_farther_with_strength():
    assert [weapon("Boomerang", strength).range for strength in (6, 10, 100, 500)] == [1, 2, 8, 20]


@pytest.mark.parametrize(
    ("powers", "blunt", "energy"),
    [
        ({"BodyArmor": 30}, 30, 10),
        ({"BodyArmor": 10}, 10, 0),
        ({"ForceField": 30}, 20, 30),
        ({"ForceField": 6}, 0, 6),
        ({"BodyArmor": 30, "ForceField": 20}, 30, 20),
        ({"BodyArmor": 30, "Absorption": 20}, 30, 30),
    ],
)
def test_protection_by_damage_class(powers, blunt, energy):
    forms = (AttackForm.BLUNT, AttackForm.ENERGY)
    stopped = [protection_against(covers(**powers), improvised(form, 50)) for form in forms]
    assert stopped == [blunt, energy]


def test_a_resistance_counts_only_against_its_element():
    fireproof = covers(ResistanceToFire=20)
    assert protection_against(fireproof, weapon("Fire Generation")) == 20
    assert protection_against(fireproof, weapon("Lightning Bolt")) == 0


def test_sorcery_passes_armor_and_piercing_lowers_it_two_ranks():
    (armor,) = covers(BodyArmor=30)
    assert protection_against((armor,), weapon("Mystic Bolt")) == 0
    assert armor.stops(weapon("Rifle").deals, frozenset(), piercing=True) == 10


def test_a_force_field_drops_when_a_hit_exceeds_it():
    field = covers(ForceField=30)
    assert [breaks_field(field, damage) for damage in (30, 31)] == [False, True]
    assert protection_against(field, weapon("Rifle"), field_up=False) == 0


def test_gear_that_is_used_up_neither_attacks_nor_protects():
    gear = tuple(GEAR[name].item(quantity=0) for name in ("Shotgun", "Flak Jacket"))
    profile = compile_profile(build_with(gear=gear))
    assert ([weapon.name for weapon in profile.weapons], profile.covers) == (["Punch"], ())
