from playwright.sync_api import expect

from tests.browser.fights import line_up, press
from tests.factories import make_character


def test_the_judge_asks_how_a_fight_will_go(site, judge, laptop):
    tank = make_character(judge, "Rivet", strength=30, powers={"Body Armor": 30, "Flight": 10})
    desk = laptop(judge)
    desk.goto(line_up(judge, tank, make_character(judge, "Thug", kind="npc")))
    desk.get_by_role("link", name="Fight odds").click()
    press(desk, "Play it out")
    expect(desk.locator(".verdict")).to_have_text("easy")
    expect(desk.get_by_role("dialog")).to_contain_text("Rivet’s Flight")
