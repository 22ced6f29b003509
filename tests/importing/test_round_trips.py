import csv
import json
from io import BytesIO, StringIO

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec.structs import replace
from openpyxl import load_workbook

from characters.api.shapes import NewCharacter, build_from
from characters.exporting.files import WRITERS, as_json
from characters.exporting.sheets import Sheet
from characters.stock.catalog import stock
from rules.build import Build, Conditional, Form, Limitation, Nature, Power
from rules.catalogs import CATALOGS, POWERS
from rules.stats import ABILITIES, Stat
from tests.factories import make_build
from tests.importing.sheets import one, read, scores

AWKWARD = ["=1+1", "'@x", "O’Hara", "Flight", "F: Ex", "**x**", '{"a', "a (b)", "Total", "- \\_"]
LETTERS = st.characters(exclude_categories=["Cc", "Cs", "Cn"])
LINES = st.sampled_from(AWKWARD) | st.text(LETTERS, min_size=1, max_size=20).map(str.strip).filter(
    bool
)
PROSE = st.lists(LINES, max_size=3).map("\n\n".join)
SCORES = st.integers(0, 120) | st.sampled_from([150, 1000, 1_000_000])


def entries(key, **fields):
    picked = st.sampled_from(list(CATALOGS[key]))
    item = picked.flatmap(lambda entry: st.builds(entry.item, note=PROSE, **fields))
    return st.lists(item, max_size=2).map(tuple)


CUSTOM = st.builds(
    Power,
    id=st.just("abcd"),
    name=LINES,
    number=SCORES,
    mechanics=st.sampled_from([entry.mechanics for entry in POWERS]),
    stunts=st.tuples(LINES),
    rankless=st.booleans(),
    conditional=st.none() | st.sampled_from(Conditional),
    limitations=st.tuples(st.builds(Limitation, id=st.just("abcd"), name=LINES)),
)
BUILDS = st.builds(
    Build,
    abilities=st.fixed_dictionaries(dict.fromkeys(ABILITIES, SCORES)),
    secondaries=st.dictionaries(st.sampled_from([Stat.OFFENSE, Stat.RESISTANCE]), st.just(121)),
    resources=SCORES,
    popularity=st.integers(-100, 100),
    origin=LINES,
    nature=st.sampled_from(Nature),
    hyperkinetic=st.dictionaries(st.sampled_from(ABILITIES), LINES, max_size=1),
    powers=entries("powers", number=SCORES) | st.tuples(CUSTOM),
    talents=entries("talents", specialty=LINES, level=st.integers(1, 2)),
    gear=entries("gear", quantity=st.integers(1, 3)),
    quirks=entries("quirks"),
    contacts=entries("contacts", person=LINES),
    weaknesses=entries("weaknesses", trigger=LINES),
    forms=st.lists(
        st.builds(
            Form,
            id=st.just("abcd"),
            name=LINES,
            abilities=st.fixed_dictionaries({Stat.STRENGTH: SCORES}),
            powers=entries("powers", number=SCORES),
        ),
        max_size=1,
    ).map(tuple),
)
FACTS = st.fixed_dictionaries(
    {
        "kind": st.sampled_from(["hero", "npc"]),
        "civilian_name": LINES,
        "biography": PROSE.filter(bool),
        "judge_notes": LINES,
    }
)
SHEETS = st.builds(Sheet, name=LINES, build=BUILDS, karma=st.integers(0, 9999), facts=FACTS)


def as_saved(character):
    data = dict(NewCharacter().run_validation(character))
    build = build_from(data)
    return Sheet(data.pop("name"), build, data.pop("karma"), data)


def comparable(sheet):
    """Without the ids, which an import makes anew."""
    return as_json([Sheet(sheet.name, sheet.build, sheet.karma, {})]).decode(), sheet.facts


def assert_read_back(sheets, extension):
    found = read(WRITERS[extension](sheets))
    assert [w for c in found for w in c["warnings"] if not w.startswith("Karma is given")] == []
    for character, sheet in zip(found, sheets, strict=True):
        (written, facts), saved = comparable(sheet), as_saved(character)
        if extension in ("txt", "md"):
            facts = {key: value for key, value in facts.items() if key != "judge_notes"}
        assert (json.loads(comparable(saved)[0]), saved.facts) == (json.loads(written), facts)


@pytest.mark.parametrize("extension", WRITERS)
@settings(max_examples=20)
@given(sheets=st.lists(SHEETS, min_size=1, max_size=2))
def test_what_is_exported_is_read_back_the_same(extension, sheets):
    assert_read_back(sheets, extension)


@pytest.mark.parametrize("extension", WRITERS)
@pytest.mark.parametrize("name", ["★Star★", "A¿", "Żółć 龍 Ωmega"])
def test_an_odd_name_is_not_taken_for_another_encoding(extension, name):
    build = Build(abilities=dict.fromkeys(ABILITIES, 10))
    assert read(WRITERS[extension]([Sheet(name, build, 0, {})]))[0]["name"] == name


@pytest.mark.parametrize("extension", WRITERS)
def test_the_stock_npcs_are_read_back_the_same(extension):
    assert_read_back([Sheet(npc.name, npc.build, 5, {"kind": "npc"}) for npc in stock()], extension)


@pytest.mark.parametrize("extension", ["txt", "md"])
def test_a_stat_block_that_lost_its_last_line_is_still_read(extension):
    sheet = Sheet("Moth", make_build(strength=40, powers={"Flight": 50}), 30, {"kind": "npc"})
    moth = one(WRITERS[extension]([sheet]).decode().strip().rpartition("\n")[0])
    assert (moth["name"], scores(moth)[2], moth["powers"][0]["number"]) == ("Moth", 40, 50)


def test_a_name_like_a_formula_stays_text():
    sheets = [Sheet("=1+1", make_build(), 0, {})]
    cell = load_workbook(BytesIO(WRITERS["xlsx"](sheets))).active["A2"]
    assert (cell.value, cell.data_type) == ("=1+1", "s")
    assert list(csv.reader(StringIO(WRITERS["csv"](sheets).decode())))[1][0] == "'=1+1"


def a_robot():
    """With a rankless power, a composed one, a variant, and an entry that declines its variant."""
    rusting = next(entry for entry in CATALOGS["weaknesses"] if entry.variants)
    effect = next(iter(rusting.variants))
    powers = (
        POWERS["Immortality"].item(number=10),
        POWERS["Invulnerability"].item(number=10, note="sound"),
        POWERS["Ensnaring Missile"].item(name="Cable gun", number=30),
        Power(name="Overdrive", number=40, mechanics=POWERS["Growth"].mechanics),
    )
    weaknesses = (rusting.item(effect=effect), replace(rusting.item(), effect=effect))
    build = replace(make_build(), nature=Nature.ROBOT, powers=powers, weaknesses=weaknesses)
    return Sheet("Tin", build, 30, {"kind": "hero"})


@pytest.mark.parametrize("extension", WRITERS)
def test_natures_variants_and_composed_powers_are_read_back_the_same(extension):
    assert_read_back([a_robot()], extension)


def test_a_stat_block_says_in_words_what_has_no_rank():
    lines = WRITERS["txt"]([a_robot()]).decode().splitlines()
    for line in ("Body: robot", "- Immortality: no rank", "- Invulnerability: no rank. sound"):
        assert line in lines


def test_someone_elses_stat_block_needs_no_rank_for_a_power_that_has_none():
    abilities = "".join(f"{letter} Gd\n" for letter in "FASERIP")
    eon = one(f"Eon\n{abilities}Powers:\nImmortality\nInvulnerability (sound)")
    assert [power["rankless"] for power in eon["powers"]] == [True, True]
    assert eon["powers"][1]["mechanics"][0]["tags"] == ["sound"]
