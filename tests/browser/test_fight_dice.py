from playwright.sync_api import expect

from tests.browser.fights import line_up, log, panel, press, roll, row
from tests.factories import make_character


def test_the_dice_follow_the_move_and_decide_a_resisted_power(site, judge, laptop, dice):
    mesmer = make_character(judge, "Mesmer", intuition=50, powers={"Gravity Control": 10})
    desk = laptop(judge)
    desk.goto(line_up(judge, mesmer, make_character(judge, "Thug", kind="npc")))
    press(desk, "Start the fight")
    acts = panel(desk, "Mesmer")
    acts.get_by_label("My dice").check()
    acts.get_by_label("Attack", exact=True).fill("77")
    acts.get_by_label("More actions").check()
    acts.get_by_role("radio", name="Grapple").click()
    expect(acts.get_by_label("Turns stunned")).to_have_count(0)
    expect(acts.get_by_label("Attack", exact=True)).to_have_value("77")

    acts.get_by_role("radio", name="Gravity Control").click()
    acts.get_by_label("Target resists").fill("2")
    acts.get_by_label("Turns it lasts").fill("7")
    expect(acts.get_by_label("Attack", exact=True)).to_have_count(0)
    roll(desk, "Mesmer")
    expect(row(desk, "Thug")).to_contain_text("until turn 9")


def test_a_player_evades_in_two_taps(site, judge, player, laptop, phone, dice):
    rivet = make_character(player, "Rivet", intuition=50)
    fight = line_up(judge, rivet, make_character(judge, "Thug", kind="npc"))
    desk, hand = laptop(judge), phone(player)
    desk.goto(fight)
    press(desk, "Start the fight")
    hand.goto(fight)
    expect(panel(hand, "Rivet").get_by_text("Block", exact=True)).to_be_in_viewport()
    panel(hand, "Rivet").get_by_role("radio", name="Evade").click()
    expect(panel(hand, "Rivet")).to_contain_text("each melee attack")
    press(hand, "Evade this turn")
    panel(desk, "Thug")
    expect(log(desk)).to_contain_text("evad")
