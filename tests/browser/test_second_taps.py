"""A second tap on the same spot: while the first is on its way, and once the page has caught up.

Those two cases cover a tap at any delay, since no guard on an action goes by the time.
"""

import re
from contextlib import contextmanager

import pytest
from django.urls import reverse
from playwright.sync_api import expect

from campaigns.models import Campaign
from characters.calls.services import call_for_roll
from characters.karma.services import adjust_karma
from characters.models import Character
from characters.stunts.models import Stunt
from characters.stunts.services import decide_stunt, propose_stunt
from rules.loans import DAY
from rules.stats import Stat
from stories.notes.services import write_note
from tests.browser.fights import health, line_up, log, panel, press, row
from tests.factories import make_character

NOT_COUNTED = "that one did not count"
ALREADY_DONE = "That is done."


def finger_on(target):
    """A function that taps where the target is now, whatever is there by then."""
    target.scroll_into_view_if_needed()
    box, page = target.bounding_box(), target.page
    x, y = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
    pointer = page.touchscreen.tap if page.viewport_size["width"] < 500 else page.mouse.click
    return lambda: pointer(x, y)


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def caught_up(page):
    expect(page.locator("form:not([data-spent]) [aria-disabled]")).to_have_count(0)


@contextmanager
def posts_held(page):
    """What is posted meanwhile reaches the server only afterwards."""
    held, holding = [], [True]

    def hold(route):
        if holding and route.request.method == "POST":
            held.append(route)
        else:
            route.fallback()

    page.route(lambda url: not url.endswith("/stream/"), hold)
    yield
    page.evaluate("0")  # Lets Playwright deliver the routes that are waiting.
    holding.clear()
    for route in held:
        route.fallback()


def sent_posts(page):
    """The list grows as the page posts, with no wait for the network."""
    page.evaluate("""() => {
      window.posts = [];
      document.addEventListener("htmx:beforeSend", ({ detail }) => {
        if (detail.requestConfig.verb === "post") posts.push(detail.requestConfig.path);
      });
    }""")
    return lambda: len(page.evaluate("posts"))


def karma_of(hero):
    return Character.objects.get(pk=hero.pk).karma.balance


@pytest.fixture
def desk(site, judge, laptop, dice):
    """The Judge's tracker, with Rivet to act, then Petrel, then Thug."""
    rivet = make_character(judge, "Rivet", intuition=75)
    petrel = make_character(judge, "Petrel", intuition=30)
    desk = laptop(judge)
    desk.goto(line_up(judge, rivet, petrel, make_character(judge, "Thug", kind="npc")))
    press(desk, "Start the fight")
    panel(desk, "Rivet")
    caught_up(desk)
    return desk


def test_next_up_undo_and_redo_count_each_tap_on_what_the_page_shows(desk):
    forward, back = ["Petrel", "Thug"], ["Petrel", "Rivet"]
    for name, order in (("Next up", forward), ("Undo", back), ("Redo", forward)):
        tap = finger_on(desk.locator(".fight-head").get_by_role("button", name=name))
        for who in order:
            tap()
            panel(desk, who)
            caught_up(desk)


@pytest.mark.parametrize("name", ["Next up →", "Punch Thug"])
def test_a_tap_before_the_page_has_caught_up_is_told_that_it_did_not_count(desk, name):
    posts, tap = sent_posts(desk), finger_on(button(desk, name))
    with posts_held(desk):
        tap()
        tap()
        expect(desk.get_by_text(NOT_COUNTED)).to_be_visible()
    panel(desk, "Petrel")
    assert posts() == 1


def test_damage_is_dealt_once_and_the_next_amount_can_be_typed_meanwhile(desk):
    box = desk.get_by_label("Amount for Thug")
    box.fill("3")
    tap = finger_on(button(desk, "Damage Thug"))
    with posts_held(desk):
        tap()
        box.fill("5")
    expect(health(desk, "Thug")).to_have_text("37/40")
    caught_up(desk)
    expect(box).to_have_value("5")
    tap()
    expect(health(desk, "Thug")).to_have_text("32/40")
    caught_up(desk)
    tap()
    expect(row(desk, "Thug").get_by_role("alert")).to_have_text("Enter how much.")


def test_trying_again_after_a_lost_answer_does_not_count_twice(desk):
    def lose_the_answer(route):
        route.fetch()
        expect(health(desk, "Thug")).to_have_text("37/40")
        route.abort()

    desk.route("**/treat/", lose_the_answer, times=1)
    desk.get_by_label("Amount for Thug").fill("3")
    press(desk, "Damage Thug")
    expect(desk.get_by_text("it will not count twice")).to_be_visible()
    press(desk, "Damage Thug")
    expect(desk.get_by_text("That was already done")).to_be_visible()
    expect(health(desk, "Thug")).to_have_text("37/40")


def test_a_roll_from_the_sheet_can_be_made_again_at_once(site, player, phone, dice):
    hand = phone(player)
    hand.goto(make_character(player, "Rivet").get_absolute_url())
    hand.get_by_role("link", name="Strength").tap()
    tap = finger_on(button(hand, "Roll"))
    for die in (11, 22, 33):
        dice.d100s = [die]
        tap()
        expect(hand.locator("#roll-outcome .badge")).to_contain_text(str(die))


@pytest.mark.parametrize("device", ["phone", "laptop"])
def test_a_stunt_try_ends_on_its_result(site, judge, player, dice, device, request):
    hero = make_character(player, "Rivet", karma=300, powers={"Flight": 20})
    propose_stunt(seat=judge, character_id=hero.pk, power="Flight", name="Whirlwind")
    page = request.getfixturevalue(device)(player)
    page.goto(hero.get_absolute_url())
    page.get_by_role("link", name="Try Whirlwind").click()
    posts, tap = sent_posts(page), finger_on(button(page, "Roll"))
    tap()
    expect(page.get_by_text("Try 2 costs")).to_be_visible()
    tap()
    finger_on(button(page, "Roll"))()
    expect(page.get_by_text(ALREADY_DONE)).to_be_visible()
    assert (posts(), karma_of(hero)) == (1, 200)

    press(page, "Once more")
    button(page, "Roll").click()
    expect(page.get_by_text("Try 3 costs")).to_be_visible()
    assert karma_of(hero) == 100


def test_a_purchase_ends_on_its_result_until_another_is_typed(site, player, phone):
    hand = phone(player)
    hand.goto(f"{make_character(player, 'Rivet', cash=50).get_absolute_url()}resources/")
    hand.get_by_role("link", name="Buy something").tap()
    hand.get_by_label("What").fill("Torch")
    hand.get_by_label("Price").select_option(label="Feeble")
    posts, tap = sent_posts(hand), finger_on(button(hand, "Buy"))
    tap()
    expect(hand.locator("#roll-outcome")).to_contain_text("Torch")
    tap()
    assert posts() == 1
    hand.get_by_label("What").fill("Rope")
    button(hand, "Buy").tap()
    expect(hand.locator("#roll-outcome")).to_contain_text("Rope")


def test_the_clock_moves_once_until_it_is_asked_to_again(site, judge, laptop):
    desk = laptop(judge)
    desk.goto(judge.campaign.get_absolute_url())
    desk.locator("#game-date").click()
    tap = finger_on(button(desk, "Move the clock"))
    tap()
    expect(desk.locator("#last-move")).to_be_visible()
    tap()
    expect(desk.get_by_text(ALREADY_DONE)).to_be_visible()
    once, date = Campaign.objects.get().clock, desk.locator("#game-date").inner_text()
    assert 0 < once <= DAY

    press(desk, "Once more")
    press(desk, "Move the clock")
    expect(desk.locator("#game-date")).not_to_have_text(date, use_inner_text=True)
    assert Campaign.objects.get().clock == 2 * once


@pytest.mark.parametrize("device", ["phone", "laptop"])
def test_a_decided_request_stays_in_its_place(site, judge, player, device, request):
    hero = make_character(player, "Rivet", powers={"Flight": 20})
    for name in ("Whirlwind", "Dive", "Hover"):
        propose_stunt(seat=player, character_id=hero.pk, power="Flight", name=name)
    page = request.getfixturevalue(device)(judge)
    page.goto(judge.campaign.get_absolute_url())
    rows, posts = page.locator("#waiting li"), sent_posts(page)
    choices = [("Allow", "Allowed"), ("Turn down", "Turned down"), ("Allow", "Allowed")]
    for place, (name, outcome) in enumerate(choices):
        tap = finger_on(button(rows.nth(place), name))
        tap()
        expect(rows.nth(place).get_by_role("status")).to_have_text(outcome)
        tap()
        assert posts() == place + 1
    expect(rows).to_contain_text(["Whirlwind", "Dive", "Hover"])
    assert {stunt.name for stunt in Stunt.objects.filter(allowed=True)} == {"Whirlwind", "Hover"}


def test_a_second_tap_dismisses_no_second_notice(site, judge, player, phone):
    hero = make_character(player, "Rivet", powers={"Flight": 20})
    for name in ("Dive", "Loop"):
        stunt = propose_stunt(seat=player, character_id=hero.pk, power="Flight", name=name)
        decide_stunt(seat=judge, character_id=hero.pk, stunt_id=stunt.pk, approve=False)
    hand = phone(player)
    hand.goto(hero.get_absolute_url())
    posts, tap = sent_posts(hand), finger_on(button(hand, "OK").last)
    tap()
    expect(button(hand, "OK")).to_have_count(1)
    tap()
    assert posts() == 1
    expect(button(hand, "OK")).to_be_in_viewport(ratio=1)


def test_a_second_tap_in_the_journal_undoes_no_other_entry(site, judge, player, laptop):
    hero, desk = make_character(player, "Rivet", karma=10), laptop(judge)
    for amount in (1, 2, 4):
        adjust_karma(seat=judge, character_id=hero.pk, amount=amount)
    desk.goto(reverse("journal", args=[judge.campaign.pk]))
    posts, tap = sent_posts(desk), finger_on(button(desk.locator(".log"), "Undo").nth(2))
    tap()
    expect(button(desk, "Redo")).to_be_visible()
    caught_up(desk)
    tap()
    assert (posts(), karma_of(hero)) == (1, 16)


def test_karma_is_not_spent_by_the_tap_that_made_the_roll(site, judge, player, phone, dice):
    hero = make_character(player, "Rivet", karma=100)
    call_for_roll(seat=judge, stat=Stat.INTUITION)
    hand = phone(player)
    hand.goto(hero.get_absolute_url())
    hand.get_by_label("Karma (100)").check()
    posts, tap = sent_posts(hand), finger_on(button(hand.locator(".dock"), "Roll"))
    tap()
    choice = hand.get_by_role("button", name=re.compile("Green for"))
    expect(choice).to_be_in_viewport(ratio=1)
    tap()
    assert (posts(), karma_of(hero)) == (1, 90)
    choice.tap()
    expect(choice).to_be_hidden()


def test_the_judges_second_tap_does_not_roll_for_a_player(site, judge, player, laptop, dice):
    boss = make_character(judge, "Boss", kind="npc", intuition=75)
    desk = laptop(judge)
    desk.goto(line_up(judge, boss, make_character(player, "Rivet")))
    press(desk, "Start the fight")
    dice.d100s = [1]
    posts, tap = sent_posts(desk), finger_on(panel(desk, "Boss").locator(".act-main"))
    tap()
    expect(panel(desk, "Rivet").locator(".act-main")).to_be_in_viewport(ratio=1)
    tap()
    assert posts() == 1
    expect(log(desk)).to_contain_text("misses")


def test_an_award_is_made_once(site, judge, player, laptop):
    hero, desk = make_character(player, "Rivet", karma=10), laptop(judge)
    desk.goto(reverse("award", args=[judge.campaign.pk]))
    desk.locator("#award [name=amount]").fill("25")
    desk.locator("#award [name=reason]").fill("Saved the ferry")
    tap = finger_on(button(desk, "Confirm"))
    with posts_held(desk):
        tap()
        tap()
        expect(desk.get_by_text(NOT_COUNTED)).to_be_visible()
    caught_up(desk)
    assert karma_of(hero) == 35


def test_a_stock_npc_is_added_once(site, judge, laptop):
    desk = laptop(judge)
    desk.goto(f"/campaigns/{judge.campaign.pk}/stock/")
    tap = finger_on(desk.get_by_role("button", name=re.compile("^Add ")).first)
    tap()
    expect(desk.get_by_role("link", name="On the roster")).to_be_visible()
    tap()
    assert Character.objects.count() == 1


def test_a_box_that_saves_itself_ends_as_it_was_left(site, judge, player, laptop):
    hero, desk = make_character(player, "Rivet"), laptop(judge)
    desk.goto(judge.campaign.get_absolute_url())
    box = desk.get_by_role("checkbox", name="here")
    with posts_held(desk):
        box.uncheck()
        box.check()
    desk.wait_for_function("() => document.getElementById('page').dataset.revision == 3")
    expect(box).to_be_checked()
    assert Character.objects.get(pk=hero.pk).here_tonight


def test_a_handout_steps_clear_of_the_finger_and_then_goes_back(site, judge, player, phone, dice):
    hero = make_character(player)
    write_note(seat=judge, kind="handout", title="A tide table", text="Dawn.", shared=True)
    call_for_roll(seat=judge, stat=Stat.INTUITION, heroes=[hero.pk])
    hand = phone(player)
    hand.goto(judge.campaign.get_absolute_url())
    hand.evaluate("""() => new MutationObserver(() => {
      window.steppedAside ||= Boolean(document.querySelector(".arrival")?.style.marginBottom);
    }).observe(document.body, { subtree: true, attributeFilter: ["style"] })""")
    hand.get_by_role("alert").get_by_role("button", name="Roll").tap(position={"x": 20, "y": 2})
    expect(hand.get_by_role("alert")).to_have_count(0)
    expect(hand.locator(".arrival")).to_have_css("margin-bottom", "0px")
    assert hand.evaluate("window.steppedAside")
