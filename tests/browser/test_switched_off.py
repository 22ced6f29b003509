"""What was typed and then switched off plays no part."""

from playwright.sync_api import expect

from tests.browser.fights import health, line_up, log, panel, press, roll
from tests.factories import make_character


def test_a_die_and_damage_count_only_while_their_boxes_are_ticked(site, judge, laptop, dice):
    rivet = make_character(judge, "Rivet", intuition=75)
    desk = laptop(judge)
    desk.goto(line_up(judge, rivet, make_character(judge, "Thug", kind="npc")))
    press(desk, "Start the fight")
    acting = panel(desk, "Rivet")
    for box, field, typed in (("My dice", "attack", "2"), ("Situation", "damage", "33")):
        acting.get_by_label(box).check()
        acting.locator(f"[name={field}]").fill(typed)
        acting.get_by_label(box).uncheck()
    acting.get_by_label("Situation").check()
    expect(acting.locator("[name=damage]")).to_have_value("33")
    acting.get_by_label("Situation").uncheck()
    dice.d100s = [1, 70]  # A failed dodge, then the attack.
    roll(desk, "Rivet")
    expect(log(desk)).to_contain_text("70")
    expect(health(desk, "Thug")).to_have_text("30/40")


def test_a_closed_section_of_the_health_panel_is_left_out(site, judge, laptop, dice):
    thug, desk = make_character(judge, "Thug", kind="npc", unique=True), laptop(judge)
    desk.goto(f"{thug.get_absolute_url()}health/")
    desk.get_by_label("How much").fill("99")
    fold = desk.get_by_text("Mental damage, real dice")
    fold.click()
    desk.get_by_label("Mental health").check()
    desk.get_by_label("Turns out").fill("not a die")
    fold.click()
    press(desk, "Damage")
    expect(desk.locator("#health")).to_have_text("0")
