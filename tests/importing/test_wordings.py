"""Wordings that look like something else: a clause like a power, a count like a rank."""

import pytest

from rules.weapons import weapons_of
from tests.importing.played import played

GEAR = "Equipment:"


def gear_of(sheet):
    return [item["name"] for item in sheet.reading.items["gear"]]


@pytest.mark.parametrize(
    ("lines", "ranks"),
    [
        ("Flight (t): she can fly, doing so at rank value 20.", {"Flight": 20}),
        ("Claws (t): she slashes, inflicting rank value 20 Edged Attack damage.", {"Claws": 20}),
        ("Body Armor (i): thick skin, giving her rank value 10 protection.", {"Body Armor": 10}),
        ("Regeneration (i): she heals quickly, at rank value 30.", {"Regeneration": 30}),
        ("Laser (s): twin beams, which inflict rank value 40 Energy damage.", {"Laser": 40}),
        ("Flight (t): gray wings, carrying her along rank value 20.", {"Flight": 20}),
        ("Flight (t): Rm, Claws (i): Gd", {"Flight": 30, "Claws": 10}),
        ("Flight: Remarkable. Clockwork\nwings.", {"Flight": 30}),
        ("Laser: beams of Remarkable\nEnergy damage", {"Laser": 30}),
        ("Sonar: Gd, learned from the\nNight Choir", {"Sonar": 10}),
        ("Flight: Rm\nclaws", {"Flight": 30, "Claws": None}),
        ("Armor Skin: Rm\n  -Also gives Amazing resistance to fire", {"Armor Skin": 30}),
        ("Force Blast (In) Range 8", {"Force Blast": 40}),
        ("Force Blast (IN-40) Range 8", {"Force Blast": 40}),
        ("Force Blast: Amaz. (50)", {"Force Blast": 50}),
        ("Force Blast: 2 x Excellent (20), 5 areas", {"Force Blast": 20}),
        ("Claws (10)\nWings (6): gray", {"Claws": 10, "Wings": 6}),
        ("Claws (10): hard as steel", {"Claws": 10}),
        ("Tentacles (4): Ex blunt", {"Tentacles (×4)": 20}),
        ("* '''Flame Jet''': Remarkable (30) fire damage", {"Flame Jet": 30}),
    ],
)
def test_an_entry_stays_whole_and_keeps_its_rank(lines, ranks):
    assert played(lines).ranks == ranks


@pytest.mark.parametrize(
    ("lines", "attacks"),
    [
        ("Rifle: Excellent shooting damage,\n8 areas", [("Sh", 20, 8)]),
        ("Rifle: Ex shooting damage, 8 areas; ignores Good body armor", [("Sh", 20, 8)]),
        ("Arrows: Gd shooting damage, 4 areas, penetrate Remarkable armor", [("Sh", 10, 4)]),
        ("Rifle: Ex damage against Good armor or less", [("Sh", 20, 10)]),
        ("Armor-Piercing Rifle: Ex shooting damage, 8 areas", [("Sh", 20, 8)]),
        ("Armor Piercing Claws: Excellent edged damage", [("EA", 20, None)]),
        ("Pistols (2): Good damage, 3 areas", [("Sh", 10, 3)]),
        ("Throwing Knives (6): Gd edged, 2 areas", [("EA", 10, None), ("ET", 10, 2)]),
        ("Shuriken x12: 8 pts each, range 3 areas", [("ET", 8, 3)]),
        ("Sniper Rifle: R 15, D 25", [("Sh", 25, 15)]),
        ("Sniper Rifle: D 25, R 15", [("Sh", 25, 15)]),
        (".45 Automatic (Damage 10, Range 3, Ammo 7)", [("Sh", 10, 3)]),
        ("Old Bess (Damage 10, Range 3, Ammo 7)", [("Sh", 10, 3)]),
        ("Force Blast: Remarkable, 100 feet", [("Fo", 30, 1)]),
        ("Force Blast: Remarkable, range of 100 yards", [("Fo", 30, 3)]),
        ("Force Blast: Remarkable, bores up to 3 feet of steel", [("Fo", 30, 8)]),
        ("Tail: Can strike for Remarkable Blunt damage up to 1 area away", [("BA", 30, 1)]),
        ("Tentacles: Excellent blunt damage, 2 areas", [("BA", 20, 2)]),
        ("Cinder Lance: Incredible (40) energy damage, 7 areas", [("En", 40, 7)]),
        ("Force Blast: In, 6 areas\nLimitation: range is limited to 1 area", [("Fo", 40, 1)]),
    ],
)
def test_a_weapon_is_one_entry_with_the_stated_attack_and_no_armor(lines, attacks):
    moth = played(lines, GEAR)
    stated = [(w.form.value, w.damage, w.range) for w in weapons_of(moth.build) if w.id != "punch"]
    assert (stated, len(gear_of(moth)), moth.stops("blunt")) == (attacks, 1, [0])


def test_a_name_can_say_that_a_weapon_pierces_armor():
    (rifle,) = played("Armor-Piercing Rifle: Ex shooting damage", GEAR).weapons.values()
    assert rifle.piercing


def test_a_count_stays_in_the_name_and_changes_nothing():
    moth = played("Knives (2), Grenades (4): Remarkable damage", GEAR)
    assert gear_of(moth) == ["Knives (×2)", "Grenades (×4)"]
    assert [moth.attacks[name][1] for name in gear_of(moth)] == [10, 30]
    assert not moth.warns("Neither")


@pytest.mark.parametrize("heading", ["Powers:", GEAR])
@pytest.mark.parametrize(
    ("lines", "stopped"),
    [
        ("Force Field: Incredible force field around herself", {"energy": 40, "blunt": 30}),
        ("Force Field Belt: Remarkable force field", {"energy": 30, "blunt": 20}),
        ("Psychic Barrier: Remarkable force field", {"energy": 30}),
        ("Force Field: Rm, only works against energy attacks", {"energy": 30, "blunt": 0}),
        (
            "Force Field: RV 30\nLimitation: only works against energy attacks (+2 RS)",
            {"energy": 30, "blunt": 0},
        ),
        (
            "Force Field: RV 30\nLimitations / Enhancements: only works against energy attacks",
            {"energy": 30, "blunt": 0},
        ),
        ("Body Armor: Incredible against all attacks except energy", {"blunt": 40, "energy": 0}),
        ("Body Armor: In. Does not protect against energy attacks.", {"blunt": 40, "energy": 0}),
        ("Body Armor: In\nLimitation: useless against energy", {"blunt": 40, "energy": 0}),
        ("Body Armor: Rm vs. physical, except edged", {"blunt": 30, "edged": 0, "energy": 0}),
        ("Carapace: Physical and Energy attacks are reduced by 25", {"blunt": 25, "energy": 25}),
        ("Carapace: reduces physical damage by 15 points.", {"blunt": 15, "energy": 0}),
        ("Goggles: Remarkable protection against blinding light", {"energy": 0, "sensory": 30}),
        ("Armor Skin: Rm\n-Also gives Amazing resistance to fire", {"blunt": 30, "fire": 50}),
    ],
)
def test_protection_is_as_narrow_as_the_sheet_says(heading, lines, stopped):
    moth = played(lines, heading)
    assert moth.stops(*stopped) == list(stopped.values())
    assert (moth.warns("not applied"), moth.warns("usual protection")) == (False, False)


@pytest.mark.parametrize(
    ("lines", "words"),
    [
        ("Flight: Rm\nLimitation: only at night (+1 RS)", "not applied: “only at night”"),
        ("Flight: Rm\nLimitation: range is limited to 1 area", "not applied"),
        ("Laser: Rm\nLimitations: range of 2 areas; needs sunlight", "applied: “needs sunlight”"),
        ("Laser: Rm\nLimitation: only works against energy", "not applied"),
        ("Laser: Rm, ignores Good body armor", "“ignores Good body armor”, which was not applied"),
        ("Body Armor: In. Useless against fire.", "usual protection"),
        ("Body Armor: In. Useless except against energy.", "usual protection"),
        ("Flight: Rm\nWeaknesses:\nDamp: her flight fails in rain", "Flight may be limited"),
        ("Flight: Rm\nLimitations:\n- only at night", "“only at night”"),
        ("Flight: Rm\nLimitations / Enhancements: only at night", "“only at night”"),
        ("Flight: Rm\nLimitations:\n- tires her\nSonar: Gd", "“Sonar: Gd” looks like a power"),
        ("Laser: 2 x Ex", "one attack at a time"),
    ],
)
def test_a_limit_that_is_not_applied_is_warned_of(lines, words):
    assert played(lines).warns(words)


def test_listed_stunts_stay_with_their_power():
    moth = played("Magnetic Control: Am\nPower Stunts:\n- Flight: Gd\n- Force Field: In\nSonar: Ty")
    assert (moth.ranks, moth.warns("stunt")) == ({"Magnetic Control": 50, "Sonar": 6}, False)
    assert moth.reading.items["powers"][0]["note"] == "Power Stunts: Flight: Gd. Force Field: In"


def test_stunts_that_nothing_sets_apart_are_warned_of():
    moth = played("Magnetic Control: Am\nPower Stunts:\nFlight: Gd\nForce Field: In")
    assert moth.ranks == {"Magnetic Control": 50, "Flight": 10, "Force Field": 40}
    assert moth.warns("Flight and any after it may be stunts of Magnetic Control")


def test_a_catalogs_own_other_name_is_kept_too():
    items = played("Energy Blast: Rm\nTalons: Gd\nEquipment:\nRevolver").reading.items
    assert [(item["name"], item["catalog_name"]) for item in items["powers"] + items["gear"]] == [
        ("Energy Blast", "Energy Generation"),
        ("Talons", "Claws"),
        ("Revolver", "Handgun"),
    ]
