"""From the end of one game night to the start of the next, on a laptop and a phone."""

import pytest
from playwright.sync_api import expect

from campaigns.models import Role
from characters.notices.models import Notice
from rules.harm.conditions import Kind
from stories.world.services import add_entry
from tests.factories import make_character, make_seat
from tests.stories.evenings import Brawl, villain


@pytest.fixture
def seats(site):
    judge = make_seat(role=Role.JUDGE)
    player = make_seat(campaign=judge.campaign)
    hero = make_character(player, strength=50, karma=60)
    add_entry(seat=judge, kind="lead", name="A tide table, with Gull Rock circled", shared=True)
    fight = Brawl(judge, hero)
    (boss,) = fight.add(villain(judge, reason=30))
    (fled,) = fight.add(villain(judge, "Madame Fathom"))
    fight.add(villain(judge, "Mayor Grubb"), alias="The Buyer")
    fight.start()
    fight.punch(boss)
    fight.rescue(3)
    fight.impose(fled, Kind.FLED)
    fight.end("robbery")
    Notice.objects.update(dismissed=True)
    return judge, player


@pytest.fixture
def pages(seats, laptop, phone):
    judge, player = laptop(seats[0]), phone(seats[1])
    for page in (judge, player):
        page.goto(seats[0].campaign.get_absolute_url())
    return judge, player


def test_the_front_page_reaches_the_phone_and_the_week_is_settled(pages):
    judge, player = pages
    home = judge.url
    judge.get_by_role("button", name="End the night").click()
    judge.get_by_label("Headline").fill("Three saved as Pier 9 goes under")
    judge.get_by_role("button", name="Publish", exact=True).click()
    judge.get_by_text("As text for a chat").click()
    assert "PIER 9 GOES UNDER" in judge.get_by_label("The front page as text").input_value()

    paper = player.get_by_role("article", name="Previously")
    expect(paper).to_contain_text("Three saved as Pier 9 goes under")
    expect(paper).to_contain_text("You: +120 Karma, +4 Popularity")
    expect(player.locator("#rogues li")).to_have_text(
        ["BilgewaterJailed", "Madame FathomAt large", "“The Buyer”Unknown"]
    )
    player.get_by_role("link", name="Choose the week of Rivet").click()
    player.get_by_label("Keep a commitment").check()
    player.get_by_label("Tell the Judge more").fill("Dinner with Aunt Ida")
    player.get_by_role("button", name="That’s my week").click()
    expect(player.locator("#week")).to_contain_text("Dinner with Aunt Ida")

    judge.goto(home)
    judge.get_by_role("link", name="Let the week pass").click()
    judge.get_by_label("Missed: −10 Karma").check()
    judge.get_by_role("button", name="Move the clock").click()
    expect(player.locator("#page")).to_contain_text("Rivet’s week. Missed a commitment: −10 Karma.")
    expect(judge.locator("#forecast")).not_to_contain_text("Aunt Ida")


def test_a_scheme_is_foiled_from_the_phone_with_karma(pages):
    judge, player = pages
    judge.get_by_role("link", name="New scheme").click()
    judge.get_by_label("The scheme").fill("The spring tide")
    judge.get_by_label("What happens at 0").fill("The docks go under.")
    judge.get_by_text("A task that foils it").click()
    judge.get_by_label("What they must do").fill("Find the sluice")
    judge.get_by_label("Roll", exact=True).select_option("reason")
    judge.get_by_role("button", name="Start the countdown").click()

    scheme = player.get_by_role("region", name="The spring tide")
    expect(scheme).to_contain_text("3 days left")
    expect(scheme).not_to_contain_text("docks")
    scheme.get_by_role("link", name="Try").click()
    expect(player.locator("#roll")).to_contain_text("a 55% chance")
    player.get_by_label("Spend Karma").check()
    player.get_by_label("My own die").fill("20")
    player.get_by_role("button", name="Roll", exact=True).click()
    player.locator("#roll-outcome").get_by_role("button", name="Green").click()
    expect(judge.get_by_role("region", name="The spring tide")).to_contain_text("Foiled.")
