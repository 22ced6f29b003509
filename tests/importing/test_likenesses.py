import msgspec
import pytest

from rules.attack_forms import DamageClass
from rules.mechanics import Protection
from rules.protection import Cover
from tests.importing.sheets import ABILITIES, one, warns


def with_power(line):
    return one(f"Gloom Moth\n{ABILITIES}\nPowers:\n{line}")


def effects(reading):
    return {mechanic["kind"] for mechanic in reading["powers"][0]["mechanics"]}


@pytest.mark.parametrize("name", ["Electrical Generation", "Plasma Emission", "Cosmic Blast"])
def test_a_blast_by_another_name_attacks(name):
    reading = with_power(f"{name}: Rm (30)")
    assert effects(reading) == {"attack"}
    assert warns(reading, "will work as")


@pytest.mark.parametrize(
    "line",
    [
        "Armor Penetration: Rm (30)",
        "Ignore Armor: Rm (30)",
        "Vulnerability to Fire: Rm (30), double damage",
        "Ice Wall Generation: Rm (30)",
    ],
)
def test_a_power_that_only_mentions_armor_or_an_element_borrows_nothing(line):
    assert effects(with_power(line)) == set()


@pytest.mark.parametrize(
    ("name", "like"),
    [
        ("Magma Blast", "Fire Generation"),
        ("Lava Bolt", "Fire Generation"),
        ("Shadow Blast", "Darkness Generation"),
        ("Gravy Blast", "Energy Generation"),
        ("Doom Ray", "Energy Generation"),
    ],
)
def test_a_blast_borrows_the_attack_of_its_element_or_else_a_plain_one(name, like):
    reading = with_power(f"{name}: Rm (30), range 3 areas")
    assert "attack" in effects(reading)
    assert warns(reading, f"{name} is not in the catalog. It will work as {like}.")


@pytest.mark.parametrize("name", ["Healing Ray", "Tractor Beam"])
def test_a_beam_that_is_no_weapon_is_said_to_have_no_effect(name):
    reading = with_power(f"{name}: Rm (30)")
    assert effects(reading) == set()
    assert warns(reading, "no effect")


@pytest.mark.parametrize(
    ("text", "doubted"),
    [
        ("Rm vs. bullets only", True),
        ("Rm vs. energy only when charged", True),
        ("Rm, except against energy", True),
        ("Rm vs. energy only", False),
        ("30 vs physical, 10 vs energy", True),
        ("Rm vs. physical and energy", False),
        ("Rm vs. physical, Gd vs. energy", False),
        ("Rm", False),
    ],
)
def test_armor_with_a_limit_that_was_not_applied_is_warned_of(text, doubted):
    assert warns(with_power(f"Body Armor: {text}"), "usual protection") == doubted


@pytest.mark.parametrize(
    ("line", "blunt", "energy"),
    [
        ("Body Armor: Rm", 30, 10),
        ("Body Armor: Rm vs. energy only", 0, 30),
        ("Body Armor: Rm vs. energy only. It hums when hit.", 0, 30),
        ("Armor vs. energy only: Rm", 0, 30),
        ("Body Armor (energy only): Rm (30)", 0, 30),
        ("Body Armor: Remarkable protection against physical attacks only.", 30, 0),
        ("Force Field: Rm (30) (only vs physical)", 30, 0),
        ("True Invulnerability: Rm (30)", 30, 30),
    ],
)
def test_armor_stops_what_its_text_says(line, blunt, energy):
    (power,) = with_power(line)["powers"]
    (found,) = msgspec.convert(power["mechanics"], list[Protection])
    cover = Cover("", found.layer, power["number"], found.against)
    stopped = [cover.stops(deals, frozenset()) for deals in (DamageClass.BLUNT, DamageClass.ENERGY)]
    assert stopped == [blunt, energy]
