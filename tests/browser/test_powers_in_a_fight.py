from playwright.sync_api import expect

from tests.browser.fights import health, line_up, log, panel, press, roll, row
from tests.factories import make_character


def tile(acts, name):
    return acts.get_by_role("radio", name=name)


def test_a_hero_grows_webs_heals_and_takes_control_from_a_phone(
    site, judge, player, laptop, phone, dice
):
    powers = dict.fromkeys(("Growth", "Ensnaring Missile", "Healing", "Mind Control"), 20)
    vesper = make_character(player, "Vesper", intuition=75, karma=30, powers=powers)
    petrel = make_character(judge, "Petrel", intuition=4)
    thug, boss = (make_character(judge, name, kind="npc") for name in ("Thug", "Boss"))
    fight = line_up(judge, vesper, petrel, thug, boss)
    desk, hand = laptop(judge), phone(player)
    desk.goto(fight)
    press(desk, "Start the fight")
    hand.goto(fight)

    def new_turn():
        expect(desk.get_by_role("heading", name="Vesper act")).to_have_count(0)
        desk.get_by_text("More ▾").click()
        press(desk, "Skip to the next turn")
        return panel(hand, "Vesper")

    acts = panel(hand, "Vesper")
    acts.get_by_role("switch", name="Growth").tap()
    expect(row(desk, "Vesper")).to_contain_text("Giant")
    tile(acts, "Ensnaring Missile").tap()
    acts.get_by_role("radio", name="Thug").tap()
    dice.d100s = [1, 90]
    roll(hand, "Vesper")
    expect(row(hand, "Thug")).to_contain_text("Ensnared")

    row(desk, "Petrel").get_by_label("Amount for Petrel").fill("25")
    press(desk, "Damage Petrel")
    tile(new_turn(), "Healing").tap()
    expect(acts.get_by_role("radio", name="Petrel")).to_be_checked()
    expect(acts.get_by_role("radio", name="Boss")).to_have_count(0)
    dice.d100s = [90]
    press(hand, "Use Healing")
    expect(health(desk, "Petrel")).to_have_text("35/40")

    tile(new_turn(), "Mind Control").tap()
    acts.get_by_role("radio", name="Boss").tap()
    dice.d100s = [1]
    roll(hand, "Vesper")
    expect(row(desk, "Boss")).to_contain_text("Controlled")
    press(hand, "Let go of Mind Control")
    expect(row(desk, "Boss")).not_to_contain_text("Controlled")
    expect(log(hand)).to_contain_text("Controlled")
