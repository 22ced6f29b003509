"""The comic panel and the log, on the Judge's screen, a phone and the table view."""

import pytest
from django.urls import reverse
from playwright.sync_api import expect

from campaigns.journal.undo import undo
from combat.table_link import link_of, make_link
from rules.combat.actions import Advance
from tests.browser.fights import log
from tests.factories import make_character
from tests.pages.scenes import Scene

ROWS_IN_VIEW = """(log) => {
  const bottom = (element) => element.getBoundingClientRect().bottom;
  return [...log.querySelectorAll("li")].filter((row) => bottom(row) <= bottom(log)).length;
}"""


@pytest.fixture
def scene(site, judge, player):
    scene = Scene(judge)
    (scene.rivet,) = scene.add(make_character(player, "Rivet", strength=20, intuition=100))
    boss = make_character(judge, "Bilgewater", kind="npc", unique=True, agility=200)
    (scene.boss,) = scene.add(boss, alias="A diver")
    scene.do(Advance())
    return scene


def grand_slam(scene):
    scene.punch(scene.rivet, scene.boss, attack=88, check=1)


def test_a_grand_slam_reaches_every_screen_and_an_undo_takes_it_away(
    scene, judge, player, laptop, phone
):
    make_link(seat=judge)
    desk, hand, screen = laptop(judge), phone(player), laptop()
    desk.goto(scene.url)
    hand.goto(scene.url)
    screen.goto(reverse("table-view", args=[link_of(judge).code]))

    grand_slam(scene)

    expect(hand.locator(".moment-pop")).to_contain_text("Grand slam! A diver flies")
    expect(desk.locator(".moment-strip .emblem")).to_have_count(2)
    large = screen.locator(".moment-large")
    expect(large).to_contain_text("Rivet swings…")
    assert large.bounding_box()["height"] > 400
    expect(screen.locator("body")).not_to_contain_text("Bilgewater")
    sound = large.locator(".moment-burst").text_content()
    expect(desk.locator(".moment-strip")).to_have_text(sound)

    undo(seat=judge)

    for page in (desk, hand, screen):
        expect(page.locator(".moment")).to_have_count(0)


@pytest.mark.parametrize("motion", ["reduce", "no-preference"])
def test_on_a_phone_it_passes_by_itself_and_takes_no_tap(scene, player, phone, motion):
    hand = phone(player, reduced_motion=motion)
    hand.goto(scene.url)
    grand_slam(scene)
    pop = hand.locator(".moment-pop")
    under_it, moving = pop.evaluate("""(pop) => {
      const { x, y, width, height } = pop.getBoundingClientRect();
      const animations = pop.getAnimations({ subtree: true });
      const frames = animations.flatMap((each) => each.effect.getKeyframes());
      return [
        !pop.contains(document.elementFromPoint(x + width / 2, y + height / 2)),
        frames.some((frame) => frame.translate || frame.scale),
      ];
    }""")
    assert (under_it, moving) == (True, motion != "reduce")
    expect(pop).to_be_visible()
    expect(pop).to_be_hidden()


def test_the_judge_sees_five_events_under_a_moment_and_can_open_the_working(scene, judge, laptop):
    for die in (1, 50, 1, 50, 60):
        scene.punch(scene.rivet, scene.boss, attack=die)
    grand_slam(scene)
    desk = laptop(judge)
    desk.goto(scene.url)
    expect(desk.locator(".moment-strip")).to_be_visible()
    assert log(desk).evaluate(ROWS_IN_VIEW) >= 5
    newest = log(desk).get_by_role("listitem").first
    expect(newest.locator(".badge")).to_have_text("88 yellow")
    expect(newest.get_by_text("Slam check")).to_be_hidden()

    newest.get_by_text("The working").click()
    scene.punch(scene.rivet, scene.boss, attack=2)

    expect(newest.locator(".badge")).to_have_text("2 white")
    expect(log(desk).get_by_text("Slam check")).to_be_visible()
