"""How a change reaches a page: by an action's reply, a refresh, or the drawer's own."""

import re

import pytest
from playwright.sync_api import expect

from campaigns.journal.undo import undo
from rules.combat import actions
from rules.harm.treatments import Damage
from tests.browser.fights import health, press, row
from tests.factories import make_character
from tests.pages.scenes import Scene

NOTE_BUZZES = "window.buzzes = []; navigator.vibrate = (pattern) => buzzes.push(pattern)"
HIDE_THE_TAB = """() => {
  Object.defineProperty(document, "hidden", { value: true });
  document.dispatchEvent(new Event("visibilitychange"));
}"""


@pytest.fixture
def scene(site, judge, player):
    scene = Scene(judge)
    (scene.rivet,) = scene.add(make_character(player, "Rivet"))
    (scene.thug,) = scene.add(make_character(judge, "Thug", kind="npc", intuition=100))
    return scene


def hurt(scene, key, amount):
    scene.do(actions.Treat((key,), Damage(amount)))


def refreshes_of(page):
    """The list grows as the page asks for itself."""
    asked = []

    def note(request):
        if request.headers.get("hx-trigger") == "refresher":
            asked.append(request)

    page.on("request", note)
    return asked


def test_an_action_needs_no_second_request_and_others_get_one(scene, judge, player, laptop, phone):
    desk, hand = laptop(judge), phone(player)
    for page in (desk, hand):
        page.goto(scene.url)
    mine, theirs = refreshes_of(desk), refreshes_of(hand)
    desk.clock.install()  # So that a slow reply is waited for, however busy the computer is.
    desk.clock.pause_at(desk.evaluate("Date.now() / 1000 + 1"))

    desk.get_by_label("Amount for Rivet").fill("3")
    press(desk, "Damage Rivet")

    for page in (desk, hand):
        expect(page.get_by_role("log")).to_contain_text("Rivet takes 3 damage")
    expect(desk.get_by_label("Amount for Rivet")).to_have_value("")
    assert (len(mine), len(theirs)) == (0, 1)
    assert "<html" not in theirs[0].response().text()


def test_one_refresh_is_in_flight_and_the_page_then_catches_up(scene, judge, laptop):
    desk, held = laptop(judge), []
    desk.goto(scene.url)
    asked = refreshes_of(desk)
    desk.route(f"**{scene.url}", lambda route: held.append((route, route.fetch())), times=1)
    hurt(scene, scene.rivet, 1)
    while not held:
        desk.wait_for_timeout(20)
    for _ in range(3):
        hurt(scene, scene.rivet, 1)
    desk.wait_for_timeout(500)
    assert len(asked) == 1

    route, answer = held[0]
    route.fulfill(response=answer)

    expect(health(desk, "Rivet")).to_have_text("36/40")
    assert len(asked) == 2


def test_a_refresh_does_not_scroll_back_to_the_addresss_fragment(scene, judge, phone):
    hand = phone(judge, viewport={"width": 390, "height": 300})
    hand.goto(f"{scene.url}#main")
    hand.evaluate("scrollTo(0, 200)")
    hurt(scene, scene.rivet, 3)
    expect(hand.get_by_role("log")).to_contain_text("Rivet takes 3 damage")
    assert hand.evaluate("scrollY") > 150


def test_an_open_drawer_stays_live_and_keeps_what_was_typed(scene, judge, laptop):
    desk = laptop(judge)
    desk.goto(scene.url)
    row(desk, "Thug").get_by_role("link", name="Thug").first.click()
    drawer = desk.locator("#drawer")
    typed = drawer.locator("input[type=number]:visible").first
    typed.fill("7")

    hurt(scene, scene.thug, 3)

    expect(drawer).to_contain_text(re.compile(r"37\s*/\s*40"))
    expect(typed).to_have_value("7")
    expect(typed).to_be_focused()

    scene.do(actions.Advance())
    expect(desk.locator(".fight-head")).to_contain_text("Turn 1")
    expect(typed).to_have_value("7")


def test_a_players_turn_buzzes_once_and_is_in_the_title_while_it_lasts(scene, player, phone):
    hand = phone(player)
    hand.add_init_script(NOTE_BUZZES)
    scene.do(actions.Advance(), **{f"initiative.{scene.rivet}": 1, f"initiative.{scene.thug}": 10})
    hand.goto(scene.url)
    hand.get_by_role("heading", level=1).dispatch_event("click")
    expect(hand).to_have_title(re.compile("^Pier 9"))

    scene.do(actions.Pass((scene.thug,)))
    expect(hand).to_have_title(re.compile("^▶ Your turn, Rivet · Pier 9"))
    hurt(scene, scene.rivet, 3)
    expect(hand.get_by_role("log")).to_contain_text("Rivet takes 3 damage")
    expect(hand).to_have_title(re.compile("^▶ Your turn, Rivet · Pier 9"))
    assert hand.evaluate("buzzes.length") == 1

    scene.do(actions.Pass((scene.rivet,)))
    expect(hand).to_have_title(re.compile("^Pier 9"))


def test_a_tab_in_the_background_still_learns_of_its_turn(scene, player, laptop):
    tab = laptop(player)
    scene.do(actions.Advance(), **{f"initiative.{scene.rivet}": 1, f"initiative.{scene.thug}": 10})
    tab.goto(scene.url)
    tab.evaluate(HIDE_THE_TAB)
    scene.do(actions.Pass((scene.thug,)))
    expect(tab).to_have_title(re.compile("^▶ Your turn"))


def test_a_live_drawer_closes_when_its_combatant_is_gone(scene, judge, laptop):
    desk = laptop(judge)
    scene.add(make_character(judge, "Lookout", kind="npc"))
    desk.goto(scene.url)
    row(desk, "Lookout").get_by_role("link", name="Lookout").first.click()
    expect(desk.locator("#drawer")).to_be_visible()
    undo(seat=judge)
    expect(desk.locator("#drawer")).to_be_hidden()
