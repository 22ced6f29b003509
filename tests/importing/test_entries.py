"""An entry's line is read as a whole. Effects are checked by the rules engine."""

import pytest
from msgspec.structs import replace

from characters.exporting.fields import lists_of
from characters.importing.figures import armor
from characters.importing.formats.own_fields import take_field
from characters.importing.harms import OTHER_NAMES
from characters.importing.matching import entry_called, fields_of, work_as
from characters.importing.naming import likeness
from characters.importing.reading import Reading
from rules.errors import RuleError
from rules.mechanics import Flag, Tag, Warding
from tests.importing.played import Played, played

GEAR = "Equipment:"


@pytest.mark.parametrize(
    ("lines", "ranks"),
    [
        ("Mark 3: a hip gun, for Remarkable (30) damage", {"Mark 3": 30}),
        ("ZK-40: a rifle that deals Good (10) damage", {"ZK-40": 10}),
        ("ZK-40: Rm shooting\nMark 2: Good", {"ZK-40": 30, "Mark 2": 10}),
        ("Regeneration: heals 10 points of damage a turn, Un rank", {"Regeneration": 100}),
        ("Growth: Am, Strength becomes In", {"Growth": 50}),
        ("Force Field: Am vs. energy, In vs. physical", {"Force Field": 50}),
        ("Gadgets: Rm\nFlight: Gd", {"Gadgets": 30, "Flight": 10}),
        ("ZK-40", {"ZK-40": None}),
        ("Flight: Gd, 8 areas a turn\nLeaping: In, 5 areas", {"Flight": 10, "Leaping": 40}),
        ("Moon Song: Ex, 4 voices", {"Moon Song": 20}),
        ("Body Armor (t): a shell of rank value 20, mostly brass.", {"Body Armor": 20}),
        ("Sonar EE3: RM\nT21/True Flight: Gd", {"Sonar": 30, "True Flight": 10}),
        ("Flight at Good\nGrowth @ Amazing", {"Flight": 10, "Growth": 50}),
        ("Good (10) Telepathy\nAm Claws and Ex Sonar", {"Telepathy": 10, "Claws": 50, "Sonar": 20}),
        (
            "Flight (Rm), Body Armor (Gd), Telepathy (Ty)",
            {"Flight": 30, "Body Armor": 10, "Telepathy": 6},
        ),
        ("Claws\nRank: Incredible (40)\nFlight\nRank: Good", {"Claws": 40, "Flight": 10}),
        ("| Power | Rank |\n|---|---|\n| Flight | Rm 30 |", {"Flight": 30}),
        ("Stone Body. It has Incredible body armor.", {"Stone Body": 40}),
        ("Claws: Gd\nFlight carries her at Amazing speed.", {"Claws": 10, "Flight": 50}),
        ("Claws: In material, Rm Edge", {"Claws": 30}),
        ("Sonar: Gd, with these stunts:\n- Stun bats with Amazing force", {"Sonar": 10}),
        ("Force Blast: Rm, fire", {"Force Blast": 30}),
    ],
)
def test_a_name_and_its_rank_are_told_apart(lines, ranks):
    assert played(lines).ranks == ranks


def test_the_first_of_several_ranks_is_taken_with_a_warning():
    moth = played("Static: Am signal masking and Un resistance to hacking")
    assert (moth.ranks, moth.stops("blunt")) == ({"Static": 50}, [0])
    assert moth.warns("Static has several ranks in its text: Amazing, Unearthly")


@pytest.mark.parametrize("heading", ["Powers:", GEAR])
@pytest.mark.parametrize(
    ("line", "attack"),
    [
        ("Force Blast: Good, 8 areas", ("Fo", 10, 8)),
        ("Sword: Remarkable edged damage", ("EA", 30, None)),
        ("Rifle: Excellent (20) shooting damage", ("Sh", 20, 10)),
        ("Rifle - Damage: 25, Range: 12", ("Sh", 25, 12)),
        ("Rifle (15 damage, range 7)", ("Sh", 15, 7)),
        ("Bite: Rm Edge", ("EA", 30, None)),
        ("Tail: Ex Blunt", ("BA", 20, None)),
        ("Laser: In Energy, 5 areas", ("En", 40, 5)),
        ("Gale: In Force, out to three areas", ("Fo", 40, 3)),
        ("Thorns of Spite: flung 3 areas, inflicting Ex edged throwing damage", ("ET", 20, 3)),
        ("Cinders: 30 points of fire damage at Good range", ("En", 30, 4)),
        ("Jolt: Rm (30) energy damage by touch", ("EA", 30, None)),
        ("Claws: Rm. In water they do Am damage.", ("EA", 30, None)),
        ("Claws: Gd. She leaps 2 areas to use them.", ("EA", 10, None)),
    ],
)
def test_the_stated_attack_beats_the_catalogs(heading, line, attack):
    assert list(played(line, heading).attacks.values()) == [attack]


def test_a_weapon_with_no_figures_keeps_the_catalogs_and_one_with_some_keeps_the_rest():
    moth = played("Shotgun, rope\nRifle: Rm\nStun Pistol: Ex intensity", GEAR)
    assert [moth.attacks[name][1] for name in ("Shotgun", "Rifle")] == [20, 30]
    assert Tag.GUN in moth.weapons["Rifle"].tags
    assert (moth.weapons["Stun Pistol"].deals, moth.weapons["Stun Pistol"].damage) == ("stun", 20)
    assert [limit.source for limit in moth.kit.limits] == ["Shotgun", "Rifle", "Stun Pistol"]


def test_a_weapons_material_is_not_its_damage():
    assert played("Sword: Unearthly material", GEAR).attacks["Sword"][1] == 10


@pytest.mark.parametrize("heading", ["Powers:", GEAR])
@pytest.mark.parametrize(
    ("lines", "stopped"),
    [
        ("Body Armor: Rm", {"blunt": 30, "energy": 10}),
        ("Body Armor: Rm vs. Physical and Energy", {"edged": 30, "energy": 30}),
        ("Body Armor: Rm against all damage", {"edged": 30, "energy": 30}),
        ("Body Armor: Physical Rm, Energy Ex", {"blunt": 30, "energy": 20}),
        ("Body Armor: Rm, Ex vs. energy", {"blunt": 30, "energy": 20}),
        ("Body Armor: Rm, Gd vs. edged", {"blunt": 30, "edged": 10, "energy": 10}),
        ("Body Armor: Ex vs. physical, Am vs. heat", {"blunt": 20, "fire": 50, "cold": 0}),
        ("Body Armor: Rm vs. bullets only", {"shooting": 30, "blunt": 0}),
        ("Body Armor [Rm 30]: -20 vs energy", {"blunt": 30, "energy": 10}),
        ("Body Armor: Rm, half against energy", {"blunt": 30}),
        ("Body Armor: Rm. It protects against fire.", {"blunt": 30}),
        ("Brass Coat: Gd protection", {"blunt": 10, "energy": 0}),
        ("Force Field: In", {"blunt": 30, "energy": 40}),
        ("Force Field: In vs. physical and energy", {"blunt": 40, "energy": 40}),
        (
            "Body Armor: plates of rank value 20.\nRV 20 / RV 6 / RV 2 / RV 0 / RV 0",
            {"blunt": 20, "energy": 6, "sorcerous": 2, "karmic": 0},
        ),
        ("Body Armor: Ex, like so:\n\nEx / Ty / Fe / Sh 0 / Sh 0", {"force": 20, "energy": 6}),
        ("Absorption (Fire): Rm", {"fire": 30, "cold": 0}),
        ("Cold Absorption: Rm", {"fire": 0, "cold": 30}),
        ("Invulnerability to Energy", {"energy": 1000, "blunt": 0}),
        ("Invulnerability to Fire: Am", {"fire": 50}),
        ("Immune to cold", {"cold": 1000, "fire": 0}),
        ("Resistance: Fire and Heat Ex (20)", {"fire": 20, "blunt": 0}),
        ("Resistances: Am vs. heat and cold, Gd vs. radiation", {"cold": 50, "radiation": 10}),
        ("Resistance to Fire: Rm, Gd vs. cold", {"fire": 30, "cold": 10}),
        ("Resistance to Boredom: Rm", {"blunt": 0, "energy": 0}),
    ],
)
def test_protection_stops_what_the_sheet_says(heading, lines, stopped):
    assert played(lines, heading).stops(*stopped) == list(stopped.values())


@pytest.mark.parametrize("heading", ["Powers:", GEAR])
def test_a_fitted_force_field_keeps_its_switch_and_its_uses(heading):
    kit = played("Force Field: In vs. energy only", heading).kit
    assert [toggle.rule.state.name for toggle in kit.toggles] == ["Personal field"]
    assert {use.rule.name: use.number for use in kit.uses}["Shield friends"] == 40


def test_an_absorption_heals():
    (ward,) = played("Absorption (Fire): Rm").kit.wards
    assert (ward.rule.does, ward.rule.tags, ward.number) == (Warding.ABSORB, (Tag.FIRE,), 30)


def test_a_list_of_resistances_is_a_power_each():
    ranks = played("Resistance to Disease, Cold, and Fire: In").ranks
    assert ranks == {f"Resistance to {harm}": 40 for harm in ("Disease", "Cold", "Fire")}


def test_a_long_name_is_still_a_name():
    name = "Invulnerability to Flame, Ice, Acid, Lightning, Radiation, Venom and Sickness"
    moth = played(f"Flight: Gd\n{name}: Am")
    assert (moth.ranks, moth.stops("corrosive", "blunt")) == ({"Flight": 10, name: 50}, [50, 0])


def test_gear_named_for_powers_works_at_its_ranks():
    moth = played("Body Armor: Ex protection\nFlight: Rm airspeed\nForce Field: In", GEAR)
    assert (moth.ranks, moth.moves, moth.stops("energy")) == ({}, {"fly": 30}, [40])


def test_a_vehicles_speed_is_not_its_owners():
    assert played("Motorcycle: Control Gd, Speed Ex, Body Pr", GEAR).moves == {}


@pytest.mark.parametrize(
    ("name", "like"),
    [
        ("True Flight", "Flight"),
        ("Winged Flight", "Flight"),
        ("Hyper-Leaping", "Leaping"),
        ("Hyper-Running", "Lightning Speed"),
        ("Heightened Senses", "Enhanced Senses"),
        ("Wind Manipulation", "Air Control"),
    ],
)
def test_a_common_name_is_kept_and_is_no_guess(name, like):
    moth = played(f"{name}: Rm")
    (power,) = moth.reading.items["powers"]
    assert (power["name"], power["catalog_name"], moth.guesses) == (name, like, {})
    assert len(power["mechanics"]) == len(entry_called("powers", like).mechanics)


@pytest.mark.parametrize(
    ("line", "like"),
    [
        ("Telekenesis: Rm", "Telekinesis"),
        ("Fligth: Rm", "Flight"),
        ("Obsidian Claws: Rm", "Claws"),
        ("Ring of Levitation: Rm", "Levitation"),
        ("Comet Dance: Rm airspeed", "Flight"),
        ("Wrath: does Rm damage", ""),
        ("Invulnerability: Rm", "Invulnerability"),
    ],
)
def test_a_guess_is_marked(line, like):
    assert played(line).guesses == {line.partition(":")[0]: like}


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("Big Punch: Str +1CS damage", "was not applied"),
        ("Claws: Am, doing Rm edged damage", "will deal 30"),
        ("Resistance to Fire and Gossip: Rm", "does nothing about “Gossip”"),
        ("Body Armor: Rm, half against energy", "usual protection"),
        ("Telepathy: Good range", "no rank of its own"),
        ("Flight: Gd (30)", "disagree"),
    ],
)
def test_what_was_assumed_or_left_out_is_warned_of(line, words):
    assert played(line).warns(words)


def test_powers_with_no_rank_keep_what_needs_none():
    moth = played("Water Breathing: gills behind the ears\nImmortality\nInfravision\nClaws")
    assert moth.kit.flags == {Flag.NEVER_DROWNS, Flag.CANNOT_DIE, Flag.SEES_IN_THE_DARK}
    assert (len(moth.ranks), moth.attacks) == (4, {})


def test_an_entry_can_be_made_to_work_as_another_with_other_numbers():
    reading = played("Doom Ray: Rm energy damage, 3 areas").reading
    work_as(reading, "powers", 0, number=40, figures=replace(reading.matches[0].figures, damage=25))
    assert Played(reading).attacks == {"Doom Ray": ("En", 25, 3)}
    work_as(reading, "powers", 0, like="Force Field")
    moth = Played(reading)
    assert (moth.attacks, moth.stops("energy"), moth.guesses) == ({}, [40], {})
    work_as(reading, "powers", 0, figures=replace(reading.matches[0].figures, stops=armor(5, 7)))
    assert Played(reading).stops("blunt", "energy") == [5, 7]
    with pytest.raises(RuleError, match="not in the catalog"):
        work_as(reading, "powers", 0, like="Knitting")


def test_what_was_fitted_comes_back_the_same_from_our_own_stat_block():
    lines = "True Flight: Rm\nForce Field: In vs. energy\nEquipment:\nLaser: Ex, 4 areas\nAxe: Rm"
    build, again = played(lines).build, Reading()
    for label in ("Powers", "Gear"):
        take_field(again, label, "\n".join(lists_of(build)[label]))
    assert again.items["powers"] == list(map(fields_of, build.powers))
    assert again.items["gear"] == list(map(fields_of, build.gear))


def test_every_other_name_leads_to_its_entry():
    for table in ("powers", "gear", "endings", "blasts", "described", "wards"):
        assert [name for name in OTHER_NAMES[table] if not entry_called("powers", name)] == []
    for catalog in ("powers", "gear"):
        names = ((name, entry) for entry, names in OTHER_NAMES[catalog].items() for name in names)
        assert [name for name, entry in names if likeness(catalog, name) != (entry, False)] == []
