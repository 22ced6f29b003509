from playwright.sync_api import expect

from tests.browser.fights import health, line_up, log, panel, press, roll, row
from tests.factories import make_character, make_seat


def test_a_judge_and_two_phones_dodge_spend_karma_hold_stun_and_rescue(
    site, judge, player, laptop, phone, dice
):
    friend = make_seat(campaign=judge.campaign, user__username="friend")
    rivet = make_character(player, "Rivet", strength=20, intuition=50, karma=60)
    petrel = make_character(friend, "Petrel", intuition=30, karma=15)
    boss = make_character(judge, "Boss", kind="npc", endurance=75, gear=["Sword"], strength=6)
    url = line_up(judge, rivet, petrel, boss)
    desk, one, two = laptop(judge), phone(player), phone(friend)
    for page in (desk, one, two):
        page.goto(url)
    two.get_by_role("link", name="defense and options").click()
    two.get_by_label("Ask about every defense").check()
    press(two, "Save orders")
    expect(two.get_by_role("dialog")).to_be_hidden()
    press(desk, "Start the fight")

    # Good Fighting is yellow from 76: Rivet's 60 costs 16, and the Boss's red check stands firm.
    dice.d100s = [1, 60, 99]
    expect(two.get_by_role("link", name="You are up next")).to_be_visible()
    panel(one, "Rivet").get_by_label("Spend Karma").check()
    roll(one, "Rivet")
    expect(desk.get_by_text("Waiting for player")).to_be_visible()
    press(one, "Yellow (slam) for 16")
    expect(health(desk, "Boss")).to_have_text("81/101")

    dice.d100s = [50, 100]
    panel(two, "Petrel").get_by_label("Grapple").check()
    roll(two, "Petrel")
    expect(row(desk, "Boss")).to_contain_text("Held by Petrel")
    dice.d100s = [99]
    expect(panel(desk, "Boss").get_by_label("Escape")).to_be_checked()
    roll(desk, "Boss")
    expect(log(one)).to_contain_text("Boss breaks free of Petrel")

    press(desk, "Next turn")
    for page, name in ((one, "Rivet"), (two, "Petrel")):
        panel(page, name).get_by_role("button", name="Do nothing").click()
    # Petrel is asked on whatever page is open. The dodge fails, the cut kills, the check is white.
    two.get_by_role("link", name="Sheet").click()
    dice.d100s = [1, 100, 2]
    panel(desk, "Boss").get_by_label("Sword").check()
    panel(desk, "Boss").get_by_label("Petrel").first.check()
    roll(desk, "Boss")
    press(two, "Dodge ·")
    press(two, "Roll without Karma")
    expect(two.get_by_text("Petrel is dying. Any aid stops it.")).to_be_visible()

    press(desk, "Next turn")
    expect(log(desk)).to_contain_text("Petrel slips to Typical Endurance")
    panel(one, "Rivet").get_by_role("radio", name="Give aid").check()
    press(one, "Help Petrel")
    expect(row(desk, "Petrel")).to_contain_text("Unconscious for 3 hours")

    press(desk, "Next up")
    press(desk, "Next turn")
    dice.d100s = [1, 100, 1]
    panel(one, "Rivet").get_by_label("Boss").first.check()
    roll(one, "Rivet")
    expect(row(one, "Boss")).to_contain_text("Stunned until turn 8")

    desk.get_by_text("More ▾").click()
    desk.get_by_role("link", name="End the fight").first.click()
    press(desk, "End the fight")
    expect(one.get_by_role("heading", name="After 4 turns")).to_be_visible()
    expect(two.get_by_text("Endurance lost: 1 rank")).to_be_visible()
