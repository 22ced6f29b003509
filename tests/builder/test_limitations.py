"""A limitation raises its power a rank or takes a point off, as the player chooses."""

import pytest
from django.urls import reverse
from django.utils.html import strip_tags

from campaigns.services import change_settings
from characters.bodies import build_of
from characters.builder.models import Way
from characters.builder.records import record_for
from characters.models import Character
from rules.build import Reward
from rules.creation.points import budget_of
from rules.options import POINT_BUDGETS
from rules.stats import ABILITIES
from tests.characters.editor_page import EditorPage

SEVEN_TYPICAL = 7 * 3


@pytest.fixture
def save(start, api, player):
    """Saves a points draft with one power, and gives the reply and what posts under it."""

    def save(name, number, *rewards):
        path, post = start(player, "points")
        kinds = zip(("Portable", "Night Only"), rewards, strict=False)
        limits = [{"name": kind} | ({"earns": earns} if earns else {}) for kind, earns in kinds]
        power = {"name": name, "number": number, "limitations": limits}
        sheet = {"name": "Ace", "abilities": dict.fromkeys(ABILITIES, 6), "powers": [power]}
        return api(player).put(path, sheet | {"version": 0}, format="json"), post

    return save


@pytest.mark.parametrize(
    ("name", "bought", "rewards", "number", "cost"),
    [
        ("Flight", 30, [], 30, 6),
        ("Flight", 30, ["point"], 30, 5),
        ("Flight", 30, ["rank"], 40, 6),
        ("Flight", 30, ["rank", "rank"], 50, 6),
        ("Flight", 30, ["rank", "point"], 40, 5),
        ("Flight", 2, ["point", "point"], 2, 1),
        ("Teleportation", 30, ["point"], 30, 11),
        ("Teleportation", 30, ["rank"], 40, 12),
        # With no choice, the number holds the rank already.
        ("Flight", 30, [None], 30, 5),
        ("Teleportation", 30, [None], 30, 10),
        # It has no rank, and so costs as Good.
        ("Water Breathing", 10, ["rank"], 10, 3),
        ("Water Breathing", 10, ["point"], 10, 3),
    ],
)
def test_what_a_limited_power_costs_and_becomes(save, player, name, bought, rewards, number, cost):
    reply, post = save(name, bought, *rewards)
    assert reply.json()["budget"]["spent"] == SEVEN_TYPICAL + cost
    (power,) = post("finish").json()["powers"]
    assert power["number"] == number
    assert [limit["earns"] for limit in power["limitations"]] == rewards
    finished = build_of(Character.objects.get())
    assert budget_of(finished, player.campaign.options).spent == SEVEN_TYPICAL + cost


def test_an_earned_rank_counts_toward_the_cap(save, judge):
    change_settings(seat=judge, options={"rank_cap": "Remarkable"})
    problems = save("Flight", 30, "rank")[0].json()["budget"]["problems"]
    assert problems == ["Flight is above the rank cap of Remarkable."]


def test_a_draft_that_is_read_and_written_back_earns_its_rank_once(save, api, player):
    reply, post = save("Flight", 30, "rank")
    read = reply.json()
    api(player).put(f"/api/v1/drafts/{read['id']}/", read["sheet"] | {"version": 1}, format="json")
    assert post("finish").json()["powers"][0]["number"] == 40


def test_any_other_reward_is_refused(save):
    assert save("Flight", 30, "both")[0].status_code == 400


@pytest.mark.parametrize(
    ("chosen", "reward", "number", "cost"),
    [({}, Reward.POINT, 30, 5), ({"earns": "rank"}, Reward.RANK, 40, 6)],
)
def test_the_page_offers_both_and_a_later_edit_keeps_the_choice(
    web, player, chosen, reward, number, cost
):
    client = web(player, htmx=True)
    page = EditorPage(client, player, way=Way.POINTS)
    page.add(page.add("powers", "Flight", number="30") + "-limitations", "Portable", **chosen)
    said = strip_tags(page.preview().text)
    assert ("Portable makes Flight Incredible." in said) is (reward is Reward.RANK)
    page.save(name="Ace")
    hero = Character.objects.get()
    assert record_for(player, hero).spent == SEVEN_TYPICAL + cost

    assert EditorPage(client, player, hero).save(name="Deuce").status_code < 400
    hero.refresh_from_db()
    (power,) = build_of(hero).powers
    assert (hero.name, power.number, power.limitations[0].earns) == ("Deuce", number, reward)
    assert "changed since" not in client.get(reverse("creation-record", args=[hero.pk])).text


def test_a_typed_sheet_keeps_the_number_typed(web, player):
    page = EditorPage(web(player, htmx=True), player)
    page.add(page.add("powers", "Flight", number="30") + "-limitations", "Portable")
    page.save(name="Ace")
    (power,) = build_of(Character.objects.get()).powers
    assert (power.number, power.limitations[0].earns) == (30, None)


def test_a_modest_web_slinger_fits_a_city_budget_by_taking_drawbacks(start, api, judge, player):
    change_settings(seat=judge, options={"points_budget": POINT_BUDGETS["City"]})
    path, _ = start(player, "points")
    ranks = {"Wall-Crawling": 30, "Combat Sense": 40, "Ensnaring Missile": 30, "Swinging": 20}
    powers = [{"name": name, "number": number} for name, number in ranks.items()]
    sheet = {
        "name": "Orbweaver",
        "abilities": dict(zip(ABILITIES, (20, 40, 30, 30, 20, 30, 10), strict=True)),
        "powers": powers,
        "talents": [{"name": "Acrobatics"}],
        "contacts": [{"name": "Journalism"}],
    }

    def budget(version):
        return api(player).put(path, sheet | {"version": version}, format="json").json()["budget"]

    assert budget(0)["spent"] == 39 + (6 + 2 * 7 + 6 + 5) + 1 + 1 == 72
    for shooter in powers[2:]:
        shooter["limitations"] = [{"name": "Portable", "earns": "point"}]
    assert budget(1)["spent"] == 70
    powers[2]["limitations"].append({"name": "Needs Both Hands", "earns": "point"})
    sheet["resources"] = "Feeble"
    assert (budget(2)["spent"], budget(3)["problems"]) == (65, [])
