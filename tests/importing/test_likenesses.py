import pytest

from tests.importing.played import played
from tests.importing.sheets import ABILITIES, one, warns


def with_power(line):
    return one(f"Gloom Moth\n{ABILITIES}\nPowers:\n{line}")


def effects(reading):
    return {mechanic["kind"] for mechanic in reading["powers"][0]["mechanics"]}


@pytest.mark.parametrize("name", ["Electrical Generation", "Plasma Emission", "Cosmic Blast"])
def test_a_blast_by_another_name_attacks(name):
    assert played(f"{name}: Rm (30)").attacks[name] == ("En", 30, 8)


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
    villain = played(f"{name}: Rm (30), range 3 areas")
    assert villain.attacks[name][1:] == (30, 3)
    assert villain.guesses == {name: like}


@pytest.mark.parametrize("name", ["Healing Ray", "Tractor Beam"])
def test_a_beam_that_is_no_weapon_has_no_effect(name):
    reading = with_power(f"{name}: Rm (30)")
    assert effects(reading) == set()


@pytest.mark.parametrize(
    ("text", "doubted"),
    [
        ("Rm vs. silver only", True),
        ("Rm vs. energy only when charged", True),
        ("Rm, except against fire", True),
        ("Rm vs. energy only", False),
        ("30 vs physical, 10 vs energy", False),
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
    assert played(line).stops("blunt", "energy") == [blunt, energy]
