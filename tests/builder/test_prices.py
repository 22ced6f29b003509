"""What the points builder charges, and what it gives for that."""

import pytest
from django.utils.html import strip_tags

from characters.bodies import build_of
from characters.builder.models import Way
from characters.builder.records import record_for
from characters.custom.services import keep_entry
from characters.models import Character
from rules.build import Quirk
from rules.catalogs import POWERS
from rules.creation.points import power_cost
from rules.stats import ABILITIES, Stat
from tests.characters.editor_page import Controls, EditorPage

SEVEN_TYPICAL = 7 * 3


@pytest.fixture
def page(web, player):
    page = EditorPage(web(player, htmx=True), player, way=Way.POINTS)
    page.values["name"] = "Ace"
    return page


@pytest.fixture
def finish(page, player):
    """Gives the build, the points spent beyond an ordinary person's, and the warnings."""

    def finish(**fields):
        assert page.save(**fields).status_code < 400
        hero = Character.objects.get()
        record = record_for(player, hero)
        return build_of(hero), record.spent - SEVEN_TYPICAL, record.warnings

    return finish


@pytest.mark.parametrize(
    ("catalog", "picked", "called", "points"),
    [
        ("powers", "Teleportation", "Blink", 4 * 2),
        ("powers", "Teleportation", "Flight", 4 * 2),
        ("powers", "Flight", "Teleportation", 4 * 2),
        ("powers", "Flight", "Wings", 4),
        ("talents", "Weapons Master", "Armsman", 3),
        ("quirks", "Hardiness", "Greed", 2),
    ],
)
def test_a_new_name_does_not_cut_a_price(page, finish, catalog, picked, called, points):
    page.values[f"{page.add(catalog, picked)}-name"] = called
    page.values = Controls(page.save(resume="1").text).values
    build, spent, _ = finish()
    (item,) = getattr(build, catalog)
    assert (item.name, item.catalog_name, spent) == (called, picked, points)


def test_an_entry_that_keeps_its_name_stores_no_other(page, finish):
    page.add("powers", "Teleportation")
    assert finish()[0].powers[0].catalog_name == ""


def test_the_api_keeps_a_renamed_entrys_price_through_a_read_and_a_write(start, api, player):
    path, post = start(player, "points")
    power = {"name": "Blink", "catalog_name": "Teleportation", "number": 10}
    sheet = {"name": "Ace", "abilities": dict.fromkeys(ABILITIES, 6), "powers": [power]}
    read = api(player).put(path, sheet | {"version": 0}, format="json").json()
    again = api(player).put(path, read["sheet"] | {"version": 1}, format="json").json()
    assert again["budget"]["spent"] == SEVEN_TYPICAL + 8

    hero = post("finish").json()
    for name, remembered in (("Teleportation", ""), ("Hop", "Teleportation")):
        renamed = [{"id": hero["powers"][0]["id"], "name": name, "number": 10}]
        edit = {"powers": renamed, "versions": hero["versions"]}
        hero = api(player).patch(f"/api/v1/characters/{hero['id']}/", edit, format="json").json()
        assert hero["powers"][0]["catalog_name"] == remembered


def test_a_catalog_quirk_pays_its_own_points_and_says_so(page, finish):
    page.add("quirks", "Greed", points=-20)
    build, spent, warnings = finish()
    assert (build.quirks[0].points, spent) == (-1, -1)
    assert warnings == ("Greed pays 1, so the -20 typed for it is not used.",)


def test_the_judges_own_quirk_has_the_judges_price(page, finish, judge):
    keep_entry(seat=judge, catalog="quirks", item=Quirk(name="Greed", points=-3))
    page.add("quirks", "Greed", points=-20)
    assert finish()[1] == -3


def test_an_invented_quirk_that_pays_too_well_is_on_the_record(page, finish):
    page.add("quirks", "Hates Mondays", points=-20)
    assert finish()[2] == ("Hates Mondays pays 20, which is more than any quirk in the catalog.",)


@pytest.mark.parametrize(
    ("catalog", "name", "fields", "stat", "score", "points"),
    [
        ("quirks", "Cash Flow", {}, Stat.RESOURCES, 10, 1),
        ("quirks", "Physical Rank Increase", {"specialty": "strength"}, Stat.STRENGTH, 10, 2),
        ("quirks", "Rank Increase", {"specialty": "Agy", "level": 2}, Stat.AGILITY, 20, 4),
        ("quirks", "Mental Rank Decrease", {"specialty": "Reason"}, Stat.REASON, 4, -2),
        ("talents", "Heir to Fortune", {}, Stat.RESOURCES, 30, 1),
    ],
)
def test_an_entry_moves_its_score(page, finish, catalog, name, fields, stat, score, points):
    page.add(catalog, name, **fields)
    build, spent, warnings = finish()
    assert (build.score(stat), spent, warnings) == (score, points, ())


def test_a_raised_ability_takes_its_halves_and_shows_in_the_preview(page, finish):
    page.add("quirks", "Physical Rank Increase", specialty="Fighting")
    page.values |= {"off": 10, "def": 4}
    shown = strip_tags(page.preview().text)
    assert "→ Good · 3 pts" in shown
    assert "Health28" in shown
    assert finish()[0].secondaries == {Stat.OFFENSE: 20, Stat.DEFENSE: 6}


def test_a_quirk_raises_a_power_but_not_past_the_cap(page, finish):
    row = page.add("powers", "Flight", number=75)
    page.add("quirks", "Physical Rank Increase", specialty="flight")
    assert "above the rank cap" in page.save().json()["errors"]["anyway"][0]
    page.values[f"{row}-number"] = 50
    build, spent, _ = finish()
    assert (build.powers[0].number, spent) == (75, 8 + 2)


@pytest.mark.parametrize(
    ("specialty", "problem"),
    [
        ("", "Name the physical ability or power that Physical Rank Decrease lowers."),
        ("Psyche", "Name the physical ability or power that Physical Rank Decrease lowers."),
        ("Strength", "Physical Rank Decrease cannot take Strength below Feeble."),
    ],
)
def test_a_quirk_with_nothing_to_move_holds_up_the_finish(page, specialty, problem):
    page.add("quirks", "Physical Rank Decrease", specialty=specialty)
    assert page.save(strength=2).json()["errors"] == {"anyway": [problem]}


def test_halves_that_both_rise_are_paid_for(finish):
    # Amazing is five ranks above Typical.
    assert finish(upr=50, lwr=50)[1] == 5


def test_a_typed_sheet_is_taken_as_it_stands(web, player):
    page = EditorPage(web(player), player)
    page.add("quirks", "Cash Flow")
    page.save(name="Ace")
    assert build_of(Character.objects.get()).resources == 6


def test_a_power_with_no_rank_costs_as_good_whatever_number_it_hides():
    assert power_cost(POWERS["Water Breathing"].item(number=2)) == 4
