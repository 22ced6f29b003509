"""The action panel keeps what was typed, and its place, while the fight goes on around it."""

import pytest
from django.urls import reverse
from playwright.sync_api import expect

from combat.maps.services import set_up_map
from combat.table_link import link_of, make_link
from rules.combat.actions import Advance, Treat
from rules.harm.treatments import Damage
from tests.browser.fights import health, log, panel, row
from tests.browser.usable import faults, fits
from tests.factories import make_character
from tests.pages.scenes import Scene

DOZEN = (
    *("Telekinesis", "Weather Control", "Fire Generation", "Ensnaring Missile", "Healing"),
    *("Teleportation", "Flight", "Resistance to Emotion Attacks", "Regeneration", "Growth"),
    *("Invisibility", "Phasing"),
)
CUT_SHORT = """(panel) => [...panel.querySelectorAll(".offer b, .pick small")]
  .filter((each) => each.scrollWidth > each.clientWidth).map((each) => each.textContent)"""


@pytest.fixture
def scene(site, judge, dice):
    return Scene(judge)


def begin(scene, player, name="Rivet", *, hidden=False, **build):
    (scene.me,) = scene.add(make_character(player, name, intuition=100, karma=80, **build))
    diver = make_character(scene.judge, "The Masked Diver", kind="npc", endurance=75)
    (scene.foe,) = scene.add(diver, hidden=hidden)
    scene.do(Advance())


@pytest.mark.parametrize("pick_first", [False, True])
def test_a_typed_die_outlasts_what_others_do(scene, player, phone, pick_first):
    begin(scene, player)
    hand = phone(player)
    hand.goto(scene.url)
    acts = panel(hand, "Rivet")
    if pick_first:
        acts.get_by_role("radio", name="Grapple").tap()
        expect(acts.locator(".act-main")).to_contain_text("Grapple")
        scene.do(Treat((scene.foe,), Damage(1)))
        expect(log(hand)).to_contain_text("Diver takes")
    acts.get_by_label("My dice").tap()
    die = acts.locator('[name="attack"]')
    die.fill("9")

    scene.do(Treat((scene.me,), Damage(3)))

    expect(log(hand)).to_contain_text("Rivet takes 3")
    expect(die).to_have_value("9")
    expect(die).to_be_focused()
    assert hand.evaluate("scrollY") == 0
    with hand.expect_request(lambda request: request.method == "POST") as sent:
        acts.locator(".act-main").tap()
    assert sent.value.post_data_json["attack"] == "9"


@pytest.mark.parametrize(
    ("powers", "width", "height"), [(DOZEN, 390, 844), (DOZEN[:4], 360, 640)], ids=["12", "small"]
)
def test_many_powers_fit_with_their_words_whole(scene, player, phone, powers, width, height):
    name = "The Extraordinary Thunderwoman of Pier Nine"
    begin(scene, player, name, powers=dict.fromkeys(powers, 30))
    set_up_map(**scene.here)
    scene.do(Treat((scene.foe,), Damage(1)))
    hand = phone(player, viewport={"width": width, "height": height}, color_scheme="dark")
    hand.goto(scene.url)
    acts = panel(hand, name)
    fits(hand, acts)
    assert acts.evaluate(CUT_SHORT) == []
    assert faults(hand) == []


def test_with_no_foe_in_sight_the_main_button_waits(scene, player, phone):
    begin(scene, player, hidden=True, powers={"Body Armor": 20})
    hand = phone(player)
    hand.goto(scene.url)
    acts = panel(hand, "Rivet")
    expect(acts.locator(".primary:visible")).to_have_text("Wait and see")
    acts.get_by_role("button", name="Wait and see").tap()
    expect(acts.locator(".primary:visible")).to_have_text("Let the turn go")
    acts.get_by_label("More actions").tap()
    acts.get_by_role("radio", name="Body Armor").tap()
    expect(acts.locator(".primary:visible")).to_have_text("Roll Body Armor")


def test_shortcuts_work_straight_after_damage_by_hand(scene, judge, player, laptop):
    begin(scene, player)
    desk = laptop(judge)
    desk.goto(scene.url)
    row(desk, "Rivet").get_by_label("Amount for Rivet").fill("3")
    before = health(desk, "Rivet").text_content()
    desk.keyboard.press("Enter")
    expect(health(desk, "Rivet")).not_to_have_text(before)
    desk.keyboard.press("r")
    expect(log(desk)).to_contain_text("The Masked Diver.")


def test_the_table_view_shows_what_follows_a_moment(scene, judge, player, laptop):
    begin(scene, player, strength=20)
    make_link(seat=judge)
    scene.punch(scene.me, scene.foe, attack=100, check=100)
    screen = laptop()
    screen.goto(reverse("table-view", args=[link_of(judge).code]))
    expect(screen.locator(".moment-large")).to_be_visible()
    scene.punch(scene.foe, scene.me, attack=1)
    expect(log(screen)).to_contain_text("misses Rivet")
    assert log(screen).bounding_box()["height"] > 200
