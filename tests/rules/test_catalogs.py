import re
from typing import get_args

import msgspec
import pytest

from rules.build import Power, dump_build, load_build
from rules.catalogs import CATALOGS, GEAR, POWERS, QUIRKS, TALENTS
from rules.datafiles import read_json
from rules.descriptions import describe, describe_item
from rules.editions import CORE
from rules.mechanics import Bonus, Mechanic, Movement, Result, State, Strike, Tag, parts_of
from rules.profile import compile_profile
from rules.reference.search import entry_hit
from tests.rules.builds import build_with

ENTRIES = [entry for catalog in CATALOGS.values() for entry in catalog]
MECHANICS = [mechanic for entry in ENTRIES for mechanic in entry.mechanics]


def test_the_talents_are_the_books_101_and_astronomy():
    counts = {category: len(TALENTS.in_category(category)) for category in TALENTS.categories}
    assert counts == {
        "Background": 2,
        "Fighting": 16,
        "Mental": 6,
        "Miscellaneous": 12,
        "Mystic": 10,
        "Professional": 19,
        "Scientific": 14 + 1,
        "Technical": 3,
        "Weapon": 19,
    }
    costs = {entry.name: entry.cost for entry in TALENTS if entry.cost > 1}
    assert costs == {"Blunt Weapons": 2, "Weapons Specialist": 2, "Weapons Master": 3}


def test_there_are_108_quirks_and_over_100_powers():
    assert len(QUIRKS) == 108
    assert len(POWERS) >= 100


@pytest.mark.parametrize("category", ["Physical", "Mental", "Social"])
@pytest.mark.parametrize("good", [True, False])
def test_each_quirk_table_covers_the_d100_once(category, good):
    ranges = [entry.rolls for entry in QUIRKS.in_category(category) if entry.good is good]
    assert [die for low, high in ranges for die in range(low, high + 1)] == list(range(1, 101))


@pytest.mark.parametrize("catalog", CATALOGS.values(), ids=CATALOGS)
def test_every_name_and_alias_finds_its_own_entry(catalog):
    for entry in catalog:
        for name in (entry.name, *entry.aliases):
            assert catalog.find(name.upper()) is entry


def test_finding_ignores_punctuation_and_knows_old_names():
    assert TALENTS.find("repair/tinkering").name == "Repair / Tinkering"
    assert POWERS.find("body armour").name == "Body Armor"
    assert QUIRKS.find("Epilepsy").name == "Seizures"
    assert POWERS.find("Cheese Control") is None
    assert POWERS.find("") is None


def test_searching_puts_names_before_summaries():
    names = [entry.name for entry in POWERS.search("fire")]
    assert names[:2] == ["Fire Control", "Fire Generation"]
    assert names.index("Resistance to Fire") < names.index("Force Blast")
    assert POWERS.search("zzz") == []
    assert len(POWERS.search("")) == len(POWERS)


def test_every_entry_makes_an_item_that_survives_saving():
    build = build_with(
        powers=tuple(entry.item(number=30) for entry in POWERS),
        **{
            key: tuple(entry.item() for entry in CATALOGS[key])
            for key in ("talents", "quirks", "gear", "contacts", "weaknesses")
        },
    )
    assert load_build(dump_build(build)) == build
    assert GEAR["Handgun"].item(quantity=2).price == 6


def test_the_engine_acts_on_every_catalog_mechanic():
    plain = build_with()
    untouched = compile_profile(plain)
    for mechanic in MECHANICS:
        if getattr(mechanic, "total", "") == "karma":
            continue  # Starting Karma is no part of a fight; test_abilities covers it.
        if isinstance(mechanic, Movement):
            continue  # The map reads it from the build; test_areas covers it.
        build = build_with(powers=(Power(name="Test", number=30, mechanics=(mechanic,)),))
        if getattr(mechanic, "specialty_only", False) and not isinstance(mechanic, Bonus):
            talent = TALENTS["Trivia"].item(specialty="Punch", mechanics=(mechanic,))
            build = build_with(talents=(talent,))
        assert msgspec.structs.replace(compile_profile(build), build=plain) != untouched, mechanic


def with_parts(parts):
    return [each for part in parts for each in (part, *with_parts(parts_of(part)))]


def test_the_catalogs_use_and_describe_every_kind_of_mechanic():
    used = {type(part) for part in with_parts(MECHANICS)}
    assert used - {State} == {*get_args(Mechanic), *get_args(Result)}
    for mechanic in MECHANICS:
        for line in (describe(mechanic), describe(mechanic, number=30)):
            assert "None" not in line
            assert "_" not in line


def test_every_weapon_talent_has_a_weapon_to_use():
    wanted = {
        tag
        for entry in TALENTS.in_category("Weapon")
        for mechanic in entry.mechanics
        if isinstance(mechanic, Bonus)
        for tag in mechanic.when
    }
    carried = {
        tag for mechanic in MECHANICS if isinstance(mechanic, Strike) for tag in mechanic.tags
    }
    assert wanted - carried == {Tag.ATTACK, Tag.MELEE, Tag.WEAPON, Tag.THROWN, Tag.CATCH}


@pytest.mark.parametrize(
    ("word", "name"), [("sorcery", "Magic"), ("gadget", "Glue Gun"), ("summon", "Summoning")]
)
def test_spells_gadgets_and_summons_can_be_found(word, name):
    assert name in [entry.name for entry in POWERS.search(word)]


def test_a_catalog_page_has_a_powers_sentences_and_its_stunts_apart():
    hit = entry_hit("powers", POWERS["Force Blast"], CORE)
    assert hit.details == ("Force attack: force damage by rank",)
    assert [line.partition(".")[0] for line in hit.stunts] == ["Wide blast", "Ricochet"]
    assert all(line for entry in POWERS for line in entry_hit("powers", entry, CORE).details)


def test_a_sheet_tells_of_one_tier_and_only_the_stunts_that_are_learned():
    assert describe_item(POWERS["Elongation"].item(number=50)) == [
        "Melee and wrestling reach 2 areas"
    ]
    assert len(describe_item(POWERS["Elongation"].item(number=50, stunts=("Cushion a fall",)))) == 2


def test_no_description_has_a_bracket_or_a_colon_inside_another():
    for mechanic in MECHANICS:
        for line in (describe(mechanic), describe(mechanic, number=30)):
            assert not re.search(r"\([^)]*[(:;]", line)
            assert all(sentence.count(":") < 2 for sentence in line.split(". ")), line


def test_what_lies_inside_a_use_follows_it_as_a_sentence():
    assert describe_item(POWERS["Force Field Generation"].item(number=30))[:2] == [
        "On unless switched off: personal field. "
        "Force field 20 against physical attacks, 30 against energy",
        "Shield friends. Each chosen friend is shielded while kept up: "
        "barrier 20 against physical attacks, 30 against energy. When it breaks, "
        "its maker rolls Psyche (willpower) against the hit or is stunned for 1d10 turns",
    ]


def test_what_happens_at_two_moments_is_told_once():
    assert describe_item(GEAR["Incendiary Grenade"].item())[0] == (
        "Anyone in an area is in flames for 1d10 turns. "
        "At first and each turn, the character takes 20 energy damage, less armor"
    )


def test_a_catalog_page_gives_a_guns_shots_once_and_gear_no_powers_rank():
    for entry in GEAR:
        details = " ".join(entry_hit("gear", entry, CORE).details).lower()
        assert len(re.findall(r"\bshots?\b", details)) == bool(entry.shots), entry.name
        assert "power's" not in details, entry.name


def released(catalog):
    return [
        (entry["names"][0], entry["mechanics"])
        for entry in read_json("catalogs/format_1.json")[catalog]
    ]


@pytest.mark.parametrize("key", ["powers", "gear", "quirks", "weaknesses"])
def test_an_untouched_entry_of_the_first_release_gains_todays_mechanics(key):
    rank = {"number": 30} if key == "powers" else {}
    items = [{"name": name, "mechanics": mechanics} | rank for name, mechanics in released(key)]
    build = load_build(dump_build(build_with()) | {"version": 1, key: items})
    for item in getattr(build, key):
        assert item.mechanics == CATALOGS[key][item.name].mechanics


def test_a_changed_entry_of_the_first_release_is_left_alone():
    edited = {"name": "Phasing", "number": 30, "mechanics": [{"kind": "attack", "form": "Fo"}]}
    build = load_build(dump_build(build_with()) | {"version": 1, "powers": [edited]})
    assert [type(mechanic) for mechanic in build.powers[0].mechanics] == [Strike]
