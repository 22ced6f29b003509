import pytest
from django.db.models import Value
from django.urls import reverse

from campaigns.folding import Folded, NameOrder
from campaigns.journal.undo import undo
from campaigns.models import Campaign
from characters.roster.selectors import search_roster
from characters.selectors import roster
from rules.catalogs import CATALOGS
from rules.folding import folded, name_order
from stories.mentions.names import suggestions
from stories.world.selectors import visible_entries
from stories.world.services import add_entry, edit_entry
from tests.factories import make_character

IN_ORDER = [
    "9 Lives",
    "Ærial",
    "Agent 007",
    "agent 8",
    "“Doc” Ames",
    "Éclair",
    "Edge",
    "Łucja",
    "Robot",
    "Robot 2",
    "Robot 10",
    "Robotic",
    "zephyr",
    "анна",
    "Борис",
]
SHUFFLED = IN_ORDER[1::2] + IN_ORDER[-1::-2]


def names(rows):
    return [row.name for row in rows]


def test_names_sort_as_a_person_would_in_memory():
    assert sorted(SHUFFLED, key=name_order) == IN_ORDER


def test_the_database_folds_and_orders_exactly_as_python_does(judge):
    letters = [chr(code) for code in (*range(1, 0x3400), *range(0xFB00, 0xFFF0), 0x1D400, 0x1F9B8)]
    texts = ["".join(letters[at : at + 200]) for at in range(0, len(letters), 200)]
    for text in ("", "0", "000", "'%_\\1 0010", "1" * 30, "0" * 30 + "5", *IN_ORDER, *texts):
        found = Campaign.objects.values_list(Folded(Value(text)), NameOrder(Value(text)))[0]
        assert found == (folded(text), name_order(text))


def test_the_roster_is_in_order_across_the_apis_pages(api, judge):
    for name in SHUFFLED:
        make_character(judge, name=name)
    url = reverse("api-characters", args=[judge.campaign.pk])
    pages = (api(judge).get(url, {"limit": 6, "offset": at}).data for at in (0, 6, 12))

    assert [row["name"] for page in pages for row in page["results"]] == IN_ORDER
    assert names(roster(judge)) == IN_ORDER
    assert names(search_roster(judge, sort="-name")) == IN_ORDER[::-1]


@pytest.mark.parametrize(
    ("typed", "found"),
    [
        ("eclair", ["Éclair"]),
        ("ÉDGE", ["Edge"]),
        ('"doc"', ["“Doc” Ames"]),
        ("БОР", ["Борис"]),
        ("aer", ["Ærial"]),
        ("%", []),
        ("r_bot", []),
    ],
)
def test_the_roster_is_searched_without_case_or_accents(judge, typed, found):
    for name in IN_ORDER:
        make_character(judge, name=name, kind="npc")
    assert names(search_roster(judge, q=typed)) == found


def test_the_world_is_in_order_after_a_rename_and_its_undo(judge):
    first, *_ = (add_entry(seat=judge, name=name) for name in ("Pier 10", "Pier 9", "Église"))
    edit_entry(seat=judge, entry_id=first.pk, version=first.version, name="Pier 1")
    assert names(visible_entries(judge)) == ["Église", "Pier 1", "Pier 9"]
    undo(seat=judge)
    assert names(visible_entries(judge)) == ["Église", "Pier 9", "Pier 10"]
    assert [each.words for each in suggestions(judge, "pier")] == ["Pier 9", "Pier 10"]


def test_a_catalog_is_searched_without_accents():
    assert CATALOGS["powers"].search("télékinésis")[0].name == "Telekinesis"
