import pytest
from msgspec.structs import replace

from rules.catalogs import POWERS, Catalog
from rules.datafiles import read_toml
from rules.editions import CORE
from rules.reference.search import search


def titles(text):
    return [hit.title for hit in search(text, CORE)]


@pytest.mark.parametrize(
    ("text", "title"),
    [
        ("flying", "Table 9: Flight speeds"),
        ("flies", "Flight"),
        ("jump", "Leaping"),
        ("how far can I jump", "Leaping"),
        ("threw", "Throwing range"),
        ("invisible", "Invisibility"),
        ("hit points", "Health keeps you standing"),
        ("xp", "Advancement"),
        ("knockback", "Grand slam"),
        ("telepo", "Teleport range"),
    ],
)
def test_the_rules_are_found_by_any_form_of_an_everyday_word(text, title):
    assert title in titles(text)[:8]


def test_a_whole_word_beats_the_beginning_of_another():
    found = titles("heal")
    assert found.index("Healing") < found.index("Health keeps you standing")
    assert "First Aid" not in titles("fire")


@pytest.mark.parametrize(
    ("text", "name"),
    [
        ("jumping", "Leaping"),
        ("flies", "Flight"),
        ("invisible", "Invisibility"),
        ("mind reading", "Telepathy"),
    ],
)
def test_a_catalog_is_searched_the_same_way(text, name):
    assert POWERS.search(text)[0].name == name


def test_a_keyword_finds_an_entry_but_is_not_its_name():
    entry = replace(POWERS["Duplication"], keywords=("summon",))
    catalog = Catalog("powers", [POWERS["Flight"], entry])
    assert catalog.search("summoning") == [entry]
    assert catalog.find("summon") is None


def test_every_synonym_leads_somewhere():
    assert [word for word in read_toml("synonyms.toml") if not titles(word)] == []
