"""From a phone: writing a power, switching it, and using powers between fights."""

from playwright.sync_api import expect

from characters.health.services import treat_character
from rules.harm.treatments import Damage
from tests.factories import make_character, make_seat


def write_own(page, hero, name, rank):
    page.goto(f"{hero.get_absolute_url()}edit/")
    page.get_by_label("Add a power").fill(name)
    page.get_by_role("button", name="Write your own").tap()
    page.get_by_label(f"Rank of {name}").fill(rank)


def test_a_player_composes_a_power_and_switches_it_on(phone, player):
    page = phone(player)
    write_own(page, make_character(player), "Barnacle Hide", "Remarkable")
    page.get_by_role("link", name="Add an effect").tap()
    page.get_by_role("link", name="Something you switch on").tap()
    page.get_by_label("Name of the state").fill("Crusted")
    page.get_by_role("button", name="Protection").tap()
    page.get_by_role("button", name="Back").tap()
    page.get_by_text("Add to that").tap()
    page.get_by_role("button", name="A changed ability").tap()
    page.locator("#drawer").get_by_label("Strength").first.check()
    expect(page.locator("#effect-sentence")).to_contain_text(
        "Switch on: crusted. Armor of the power's rank; raises Strength to the power's rank"
    )
    page.get_by_role("button", name="Add the effect").tap()
    expect(page.get_by_text("raises Strength to Remarkable")).to_be_visible()
    page.get_by_role("button", name="Save").tap()

    switch = page.get_by_role("switch", name="Barnacle Hide")
    switch.tap()
    expect(switch).to_be_checked()
    expect(page.locator(".ability-changes")).to_contain_text("Strength ▲ Up from 10")
    expect(page.locator(".ability", has_text="Strength")).to_contain_text("30 Rm")
    expect(page.locator(".trait", has_text="Stops")).to_contain_text("physical 30")
    switch.tap()
    expect(switch).not_to_be_checked()
    expect(page.get_by_text("Up from 10")).to_be_hidden()


def test_a_power_starts_from_a_similar_one_and_gains_a_limitation(phone, player):
    page = phone(player)
    write_own(page, make_character(player), "Kelp Snare", "Excellent")
    page.get_by_role("link", name="Start from a similar one").tap()
    page.get_by_label("What is it like?").fill("ensnar")
    page.get_by_role("button", name="Ensnaring Missile").tap()
    page.get_by_role("link", name="Change").first.tap()
    page.get_by_role("button", name="Change", exact=True).tap()
    page.get_by_label("Name of the state").fill("Tangled")
    page.get_by_role("button", name="Change the effect").tap()
    page.get_by_role("link", name="Add an effect").tap()
    page.get_by_role("link", name="A limit").tap()
    page.get_by_label("How many uses").fill("2")
    page.get_by_role("button", name="Add the effect").tap()
    expect(page.locator(".effects")).to_contain_text("2 uses a day")
    page.get_by_role("button", name="Save").tap()
    row = page.locator(".entry-row", has_text="Kelp Snare")
    expect(row).to_contain_text("tangled until escaped or broken: held fast")
    expect(row).to_contain_text("2 uses left")


def test_a_friend_is_healed_in_two_taps_and_the_judge_answers_in_private(
    phone, laptop, judge, player, dice
):
    hero = make_character(player, powers={"Healing": 20, "Telepathy": 30})
    other = make_seat(campaign=judge.campaign)
    friend = make_character(other, "Petrel")
    treat_character(seat=other, character_id=friend.pk, treatment=Damage(30))
    page, theirs, screen = phone(player), phone(other), laptop(judge)
    page.goto(hero.get_absolute_url())
    theirs.goto(friend.get_absolute_url())
    screen.goto(judge.campaign.get_absolute_url())

    dice.d100s += [90, 90]
    page.get_by_role("link", name="Heal: Healing").tap()
    page.get_by_role("button", name="Use Healing").tap()
    expect(theirs.locator("#health")).to_have_text("30")

    page.locator(".drawer-close").tap()
    page.get_by_role("link", name="Find out: Telepathy").tap()
    page.get_by_label("What do you want to know?").fill("Where is the cargo?")
    page.get_by_role("button", name="Ask the Judge").tap()
    screen.get_by_label("Where is the cargo?").fill("Under Gull Rock")
    screen.get_by_role("button", name="Answer").click()
    expect(page.locator(".dock")).to_contain_text("Under Gull Rock")
    expect(page.locator("#drawer")).to_be_hidden()
    assert "Gull Rock" not in theirs.content()
