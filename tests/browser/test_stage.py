"""The tracker's frame: what fits a screen, and what a tap on a face does."""

import pytest
from django.urls import reverse
from playwright.sync_api import expect

from combat.drawn_maps.services import use_drawn_map
from combat.maps.services import set_up_map
from combat.models import Encounter
from combat.play.services import perform
from combat.table_link import make_link
from rules.combat.actions import NewTurn
from tests.browser.fights import health, line_up, middle, panel, press, row, token
from tests.factories import make_character

SCROLLS = """() => {
  const { scrollWidth, clientWidth, scrollHeight, clientHeight } = document.documentElement;
  return [scrollWidth - clientWidth, scrollHeight - clientHeight];
}"""
UNCOVERED = """(element) => {
  const { x, y, width, height } = element.getBoundingClientRect();
  const at = (down) => document.elementFromPoint(x + width / 2, y + down);
  return [2, height - 2].every((down) => element.contains(at(down)));
}"""


def begin(judge, *entrants, drawn=""):
    url = line_up(judge, *entrants)
    fight = {"seat": judge, "encounter_id": Encounter.objects.get().pk}
    if drawn:
        use_drawn_map(**fight, drawn=drawn)
    perform(**fight, action=NewTurn())
    return url


@pytest.fixture
def rivet(site, player, dice):
    """First in the order."""
    return make_character(player, "Rivet", intuition=50, gear=["Rifle"], karma=30)


def foes(judge, count):
    return [make_character(judge, f"Foe {n}", kind="npc") for n in range(1, count + 1)]


@pytest.mark.parametrize("drawn", ["bank", ""])
def test_twelve_combatants_fit_a_laptop_and_a_shared_screen(rivet, judge, laptop, drawn):
    desk, table = laptop(judge), laptop()
    desk.goto(begin(judge, rivet, *foes(judge, 11), drawn=drawn))
    table.goto(reverse("table-view", args=[make_link(seat=judge).code]))

    assert desk.evaluate(SCROLLS) == table.evaluate(SCROLLS) == [0, 0]
    for name in ("Rivet", *(f"Foe {n}" for n in range(1, 12))):
        assert row(desk, name).evaluate(UNCOVERED), name
        expect(table.get_by_label("Order").get_by_text(name, exact=True)).to_be_in_viewport(ratio=1)
    assert panel(desk, "Rivet").locator(".act-main").evaluate(UNCOVERED)
    middle_box = desk.locator("#map-sheet" if drawn else ".cast").bounding_box()
    assert middle_box["width"] > 640
    assert middle_box["height"] > 350


@pytest.mark.parametrize("drawn", ["bank", ""])
def test_a_turn_against_nine_needs_no_scrolling_on_a_phone(rivet, judge, player, phone, drawn):
    hand = phone(player)
    hand.goto(begin(judge, rivet, *foes(judge, 9), drawn=drawn))
    turn = panel(hand, "Rivet")

    assert hand.evaluate("scrollY") == hand.evaluate(SCROLLS)[0] == 0
    expect(hand.locator(".face-strip > li")).to_have_count(10)
    for part in (".face-strip", "#map-sheet" if drawn else ".recap"):
        expect(hand.locator(part)).to_be_in_viewport(ratio=0.99)
    for part in turn.locator("h2, .tile, .pick, .odds, .act-main").filter(visible=True).all():
        assert part.evaluate(UNCOVERED), part.inner_text()
    expect(turn.locator(".odds")).to_be_in_viewport(ratio=1)


def test_a_tap_on_a_token_or_a_row_targets_it_and_a_second_picks_it_up(rivet, judge, laptop):
    desk = laptop(judge)
    desk.goto(begin(judge, rivet, *foes(judge, 3), drawn="street"))
    main, shot = panel(desk, "Rivet").locator(".act-main"), desk.locator("#map-shot")

    token(desk, "Foe 2, E2").click()
    expect(main).to_contain_text("Foe 2")
    expect(shot).to_have_attribute("d", "M150 150L450 150")
    expect(desk.locator("#map-status")).to_be_empty()

    row(desk, "Foe 3").locator(".emblem").click()
    expect(main).to_contain_text("Foe 3")
    expect(shot).to_have_attribute("d", "M150 150L350 250")

    token(desk, "Foe 3").click()
    token(desk, "Foe 3").click()
    desk.mouse.click(*middle(desk, "A2"))
    expect(token(desk, "Foe 3, A2")).to_be_visible()
    expect(shot).to_have_attribute("d", "M150 150L50 150")
    expect(main).to_contain_text("Foe 3")


def test_a_player_targets_from_the_strip_and_the_map(rivet, judge, player, phone):
    hand = phone(player)
    hand.goto(begin(judge, rivet, *foes(judge, 6), drawn="street"))
    main = panel(hand, "Rivet").locator(".act-main")

    hand.locator(".face-strip").get_by_title("Foe 6").tap()
    expect(main).to_contain_text("Foe 6")
    token(hand, "Foe 5").tap()
    expect(main).to_contain_text("Foe 5")


def test_copies_share_a_row_and_a_token_and_each_can_be_reached(rivet, judge, laptop):
    desk, thug = laptop(judge), make_character(judge, "Thug", kind="npc")
    desk.goto(begin(judge, rivet, (thug, {"count": 7}), drawn="street"))

    token(desk, "Thug ×7, D2").hover()
    desk.mouse.down()
    desk.mouse.move(*middle(desk, "A1"), steps=3)
    desk.mouse.up()
    expect(token(desk, "Thug ×7, A1")).to_be_visible()

    desk.locator("summary.fighter").filter(has_text="7 up").click()
    row(desk, "Thug 5").locator(".emblem").click()
    expect(panel(desk, "Rivet").locator(".act-main")).to_contain_text("Thug 5")
    desk.get_by_label("Amount for Thug 5").fill("15")
    desk.keyboard.press("Enter")
    expect(health(desk, "Thug 5")).to_have_text("25/40")


def test_a_map_is_chosen_in_one_tap_and_its_things_can_be_dragged(rivet, judge, player, laptop):
    desk, other = laptop(judge), laptop(player)
    url = line_up(judge, rivet, *foes(judge, 1))
    desk.goto(url)
    other.goto(url)
    desk.get_by_role("link", name="Choose a map").click()
    press(desk, "Bank")

    token(desk, "Getaway van, E3").hover()
    desk.mouse.down()
    desk.mouse.move(*middle(desk, "A1"), steps=3)
    desk.mouse.up()
    expect(token(other, "Getaway van, A1 (Alley)")).to_be_visible()


def test_the_notes_tab_and_a_drawer_stay_open_and_up_to_date(rivet, judge, laptop):
    desk, helper = laptop(judge), laptop(judge)
    url = begin(judge, rivet, *foes(judge, 1))
    desk.goto(url)
    helper.goto(url)
    desk.get_by_text("Scene notes").click()
    tab = desk.get_by_text("Scene notes").bounding_box()
    desk.mouse.click(tab["x"] + tab["width"] / 2, tab["y"] + tab["height"] / 2)
    desk.get_by_role("link", name="Write notes").click()
    desk.get_by_role("textbox", name="Notes").fill("They run at **half** Health.")
    press(desk, "Save")
    expect(desk.locator("#scene-notes strong")).to_be_visible()

    row(desk, "Foe 1").get_by_role("link").click()
    expect(desk.locator("#panel-title")).to_contain_text("40/40")
    helper.get_by_label("Amount for Foe 1").fill("12")
    helper.keyboard.press("Enter")
    expect(desk.locator("#panel-title")).to_contain_text("28/40")


def test_a_large_map_scrolls_to_whoever_is_up(rivet, judge, player, phone):
    url, hand = begin(judge, rivet, *foes(judge, 1)), phone(player)
    set_up_map(seat=judge, encounter_id=Encounter.objects.get().pk, columns=26, rows=26)
    hand.goto(url)
    expect(token(hand, "Rivet, B13")).to_be_in_viewport()


def test_the_main_button_ends_the_fight_when_the_last_foe_drops(rivet, judge, laptop):
    desk = laptop(judge)
    desk.goto(begin(judge, rivet, *foes(judge, 1)))
    desk.get_by_label("Amount for Foe 1").fill("45")
    desk.keyboard.press("Enter")
    desk.locator(".fight-controls > .primary", has_text="End the fight").click()
    desk.get_by_role("dialog").get_by_role("button", name="End the fight").click()
    expect(desk.locator(".fight-head").get_by_role("status")).to_have_text("Over")
