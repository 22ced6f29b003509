import pytest
from django.urls import reverse
from playwright.sync_api import expect

from combat.maps.services import set_up_map
from combat.models import Encounter
from combat.table_link import make_link
from tests.browser.fights import line_up, middle, panel, press, token
from tests.factories import make_character


@pytest.fixture
def fight(site, judge, player):
    """The tracker's address. A map puts Rivet at B2, and the thug and a lurker at E2."""
    lurker = make_character(judge, "Lurker", kind="npc")
    thug = make_character(judge, "Thug", kind="npc", intuition=2)
    return line_up(judge, make_character(player, "Rivet"), thug, (lurker, {"hidden": True}))


@pytest.fixture
def mapped(fight, judge):
    set_up_map(seat=judge, encounter_id=Encounter.objects.get().pk)
    return fight


def test_a_token_moved_by_a_tap_is_seen_on_the_other_screens(
    fight, judge, player, laptop, phone, dice
):
    desk, hand, table = laptop(judge), phone(player), laptop()
    desk.goto(fight)
    desk.get_by_text("More ▾").click()
    desk.get_by_role("link", name="Add a map").click()
    press(desk, "Plain grid")
    expect(token(desk, "Lurker, E2")).to_be_visible()
    press(desk, "Start the fight")
    hand.goto(fight)
    table.goto(reverse("table-view", args=[make_link(seat=judge).code]))
    expect(panel(hand, "Rivet")).to_contain_text("Thug 3 areas")

    token(hand, "Rivet, B2").tap()
    hand.touchscreen.tap(*middle(hand, "D3"))

    for screen in (hand, desk, table):
        expect(token(screen, "Rivet, D3")).to_be_visible()
    expect(panel(hand, "Rivet")).to_contain_text("Thug 1 area")
    for screen in (hand, table):
        expect(screen.locator(".map-token")).to_have_count(2)
    assert hand.evaluate("document.documentElement.scrollWidth") == 390


def test_a_refresh_does_not_disturb_a_thumbs_drag(mapped, judge, player, laptop, phone):
    desk, hand = laptop(judge), phone(player)
    desk.goto(mapped)
    hand.goto(mapped)
    screen = hand.context.new_cdp_session(hand)

    def touch(kind, *areas):
        points = [dict(zip("xy", middle(hand, area), strict=True)) for area in areas]
        screen.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})

    touch("touchStart", "B2")
    touch("touchMove", "B3")
    expect(hand.locator("#map-status")).to_have_text("Rivet to B3: 1 area.")
    where, revision = middle(hand, "A1"), hand.locator("#page").get_attribute("data-revision")
    press(desk, "Start the fight")
    expect(hand.locator("#page")).not_to_have_attribute("data-revision", revision)
    assert middle(hand, "A1") == where
    touch("touchMove", "C4")
    touch("touchEnd")

    expect(token(desk, "Rivet, C4")).to_be_visible()
    expect(hand.locator(".fight-head")).to_contain_text("Turn 1")


def test_the_judge_moves_tokens_by_mouse_and_by_keyboard(mapped, judge, player, laptop):
    desk, other = laptop(judge), laptop(player)
    desk.goto(mapped)
    other.goto(mapped)
    token(desk, "Thug").hover()
    desk.mouse.down()
    desk.mouse.move(*middle(desk, "F1"), steps=3)
    desk.mouse.up()
    expect(token(other, "Thug, F1")).to_be_visible()

    token(desk, "Thug, F1").focus()
    for key in ("ArrowDown", "Escape", "ArrowLeft", "ArrowLeft", "+", "+", "Enter"):
        desk.keyboard.press(key)
    expect(token(other, "Thug, D1, 2 stories up")).to_be_visible()
    expect(token(desk, "Thug, D1")).to_be_focused()

    desk.keyboard.press("u")
    expect(token(other, "Thug, F1")).to_be_visible()


def test_a_refresh_refits_a_map_that_is_sized_for_an_old_window(mapped, judge, laptop):
    """Only Firefox keeps a stale size, so here the probe is made to give one."""
    desk = laptop(judge)
    desk.goto(mapped)
    refresh = """async () => {
      const view = document.getElementById("map-window"), resets = [];
      const watcher = new MutationObserver((all) => resets.push(...all.map((one) => one.oldValue)));
      watcher.observe(view, { attributeFilter: ["style"], attributeOldValue: true });
      document.dispatchEvent(new Event("page:morphed"));
      for (const _ of [1, 2]) await new Promise(requestAnimationFrame);
      watcher.disconnect();
      const reset = resets.some((old) => old?.includes("container-type: normal"));
      return [reset, getComputedStyle(view).containerType];
    }"""
    assert desk.evaluate(refresh) == [False, "size"]
    desk.evaluate("""() => {
      const stale = new CSSStyleSheet();
      stale.replaceSync("#map-sheet::before { height: 50cqh; }");
      document.adoptedStyleSheets = [stale];
    }""")
    assert desk.evaluate(refresh) == [True, "size"]
