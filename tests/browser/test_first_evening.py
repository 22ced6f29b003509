"""The sample adventure, from the front door to the front page; and one written from nothing."""

import re
from random import Random

from playwright.sync_api import expect

from characters import chance
from combat.models import Encounter
from stories.adventures.models import Adventure
from tests.browser.fights import log, press, row
from tests.factories import UserFactory, make_character, make_seat

MOST_CLICKS = 90


def follow(page, name):
    page.get_by_role("link", name=name).first.click()


def cue(page, title):
    return page.locator("li.cue").filter(has=page.get_by_role("link", name=title))


def tap(page, title):
    cue(page, title).get_by_role("button", name=title).click()
    expect(cue(page, title).locator(".stamp")).to_be_visible()


def fight_it_out(desk):
    """By the blue button, as the notes tell a new Judge to."""
    ending = desk.locator("a.primary", has_text="End the fight")
    for _ in range(MOST_CLICKS):
        # A live refresh can come before the reply to the last click.
        expect(desk.locator("main button.primary[aria-disabled]:visible")).to_have_count(0)
        if ending.count():
            break
        revision = desk.locator("#page").get_attribute("data-revision")
        desk.locator("main button.primary:visible").first.click()
        expect(desk.locator("#page")).not_to_have_attribute("data-revision", revision)
    ending.click()
    desk.get_by_role("dialog").get_by_role("button", name="End the fight").click()
    expect(desk.get_by_role("link", name="Back to the scene")).to_be_visible()
    follow(desk, "Back to the scene")
    expect(desk.get_by_text("Won", exact=True)).to_be_visible()


def test_the_sample_adventure_is_played_through_to_its_front_page(site, laptop, phone, monkeypatch):
    monkeypatch.setattr(chance, "source", Random(3))
    user = UserFactory()
    desk = laptop(user)
    desk.goto("/")
    press(desk, "sample campaign")
    expect(desk.get_by_role("link", name="Run the scene")).to_be_visible()
    campaign = Adventure.objects.get().campaign
    hand = phone(make_seat(campaign=campaign))
    hand.goto(campaign.get_absolute_url())
    press(hand, "Play Petrel")
    hand.wait_for_url("**/characters/*/")
    expect(desk.get_by_text("Free to claim")).to_have_count(3)
    hand.goto(campaign.get_absolute_url())

    follow(desk, "Run the scene")
    press(desk, "Send to the players")
    expect(hand.get_by_role("link", name=re.compile("Eleven at night")).first).to_be_visible()
    press(desk, "Open the fight")
    expect(desk.get_by_role("group", name="Scene notes")).to_contain_text("The bell left by boat")
    row(desk, "Lookout").get_by_role("button", name=re.compile("reveal", re.I)).click()
    expect(row(desk, "Lookout")).not_to_contain_text("Hidden")
    press(desk, "Start the fight")
    expect(log(desk)).to_be_visible()
    fight_it_out(desk)
    tap(desk, "The empty crate")
    tap(desk, "A page from a tide table")
    hand.get_by_role("link", name=re.compile("A page from a tide table")).first.tap()
    expect(hand.get_by_role("img", name=re.compile("tide table"))).to_be_visible()
    press(desk, "Finish the scene")

    tap(desk, "Read the harbormaster")
    hand.get_by_label("My own die").fill("99")
    hand.get_by_role("alert").get_by_role("button", name="Roll").tap()
    expect(desk.locator(".came-true")).to_contain_text("she hands over the logbook")
    for title in (
        "The keeper’s log",
        "Singing on Gull Rock",
        "The spring tide",
        "Worked out where",
        "23 hours later",
    ):
        tap(desk, title)
    expect(desk.get_by_role("button", name="Finish the scene")).to_be_in_viewport()
    press(desk, "Finish the scene")

    press(desk, "Open the fight")
    tap(desk, "The thirteenth stroke")
    expect(desk.locator(".fight-clocks")).to_contain_text("The thirteenth stroke")
    fight_it_out(desk)
    tap(desk, "Madame Fathom’s contract")
    tap(desk, "Foil “The spring tide”")
    tap(desk, "Who ordered a flood")
    tap(desk, "Kept the sea out")
    press(desk, "Finish the scene")

    expect(desk.get_by_text("The end", exact=True)).to_be_visible()
    press(desk, "End the night")
    desk.get_by_label("Headline").fill("Bell silenced at Gull Rock")
    desk.get_by_role("button", name="Publish", exact=True).click()
    hand.goto(campaign.get_absolute_url())
    previously = hand.get_by_role("article", name="Previously")
    expect(previously).to_contain_text("Bell silenced at Gull Rock")
    expect(previously).to_contain_text("Bilgewater")
    expect(hand.locator("#leads")).to_contain_text("Who ordered a flood?")
    assert Encounter.objects.filter(awarded=True).count() == 2


def test_a_judge_writes_a_scene_and_moves_it_to_another_campaign(site, judge, laptop, tmp_path):
    make_character(judge, "Magpie", kind="npc", unique=True)
    desk = laptop(judge)
    desk.goto(judge.campaign.get_absolute_url())
    follow(desk, "Adventures")
    desk.get_by_label("A new adventure").fill("The Heist")
    press(desk, "Begin it")
    desk.get_by_label("The first scene").fill("The vault")
    press(desk, "Add the scene")
    expect(desk.get_by_label("Another scene")).to_have_value("")
    follow(desk, "Write The vault")
    desk.get_by_label("Read aloud").fill("Midnight. @Magpie is <i>late</i>.")
    desk.get_by_label("Or a new place").fill("The Mint")
    desk.get_by_label("Magpie").check()
    press(desk, "Save")
    expect(desk.get_by_role("region", name="Read aloud")).to_contain_text("Magpie is <i>late</i>.")

    desk.get_by_role("link", name="Award", exact=True).click()
    press(desk, "Add it to the scene")
    expect(desk.get_by_text("Give some Karma or Popularity.")).to_be_visible()
    desk.get_by_label("Karma", exact=True).fill("15")
    press(desk, "Add it to the scene")
    expect(cue(desk, "An award")).to_contain_text("+15 Karma to share")
    desk.get_by_role("link", name="Clue", exact=True).click()
    desk.get_by_label("Title").fill("A feather")
    press(desk, "Add it to the scene")
    expect(cue(desk, "A feather")).to_be_visible()

    follow(desk, "The Heist")
    with desk.expect_download() as download:
        follow(desk, "Export")
    file = tmp_path / download.value.suggested_filename
    download.value.save_as(file)
    there = make_seat(role="judge", user=judge.user).campaign
    desk.goto(f"{there.get_absolute_url()}adventures/")
    follow(desk, "Bring in a file")
    cut = {"name": "cut.json", "mimeType": "application/json", "buffer": file.read_bytes()[:200]}
    desk.get_by_label("Adventure file").set_input_files(cut)
    press(desk, "Bring it in")
    expect(desk.get_by_text("The JSON breaks off at line")).to_be_visible()
    desk.get_by_label("Adventure file").set_input_files(file)
    press(desk, "Bring it in")
    follow(desk, "Run the next scene")
    expect(cue(desk, "A feather")).to_be_visible()
    magpie = desk.get_by_role("region", name="Read aloud").get_by_role("link", name="Magpie")
    expect(magpie).to_have_attribute("href", there.characters.get().get_absolute_url())
