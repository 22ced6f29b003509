"""A whole scene, set up by the Judge and played by a hero on a phone, with no map."""

import re

from playwright.sync_api import expect

from tests.browser.fights import line_up, log, panel, press, roll, row
from tests.factories import make_character


def add_to_the_scene(desk, section):
    desk.get_by_role("link", name="+ Scene").click()
    drawer = desk.get_by_role("dialog")
    if section != "Things":
        drawer.get_by_text(section, exact=True).click()
    return drawer.locator("details[open]").first


def set_the_scene(desk):
    for name in ("Wall", "Car"):
        add_to_the_scene(desk, "Things").get_by_role("button", name=re.compile(f"^{name} ")).click()
        expect(row(desk, name)).to_be_visible()
    bomb = add_to_the_scene(desk, "A countdown")
    bomb.get_by_label("Name").fill("The bomb")
    bomb.get_by_label("Blast damage").fill("30")
    bomb.get_by_label("What stops it").fill("Cut the wires")
    press(desk, "Start the countdown")


def give_chase(desk):
    garage = add_to_the_scene(desk, "Vehicles")
    garage.get_by_label("Call it").fill("Getaway van")
    garage.get_by_label("Driver").select_option(label="Robber")
    garage.get_by_role("button", name=re.compile("^Van ")).click()
    expect(row(desk, "Getaway van")).to_contain_text("Parked · 1 aboard")
    add_to_the_scene(desk, "A chase").get_by_label("Vehicles are already at full speed").check()
    press(desk, "Start the chase")


def test_a_robbery(site, judge, player, laptop, phone, dice):
    hero = make_character(player, strength=50, karma=0, powers={"Flight": 6})
    robber = make_character(judge, "Robber", kind="npc", unique=True, intuition=75, agility=200)
    teller = (make_character(judge, "Teller", kind="npc"), {"side": "bystanders"})
    url = line_up(judge, hero, robber, teller)
    desk, hand = laptop(judge), phone(player)
    desk.goto(url)
    set_the_scene(desk)
    hand.goto(url)
    press(desk, "Start the fight")

    def heros_next_turn():
        press(desk, "Next turn")
        panel(desk, "Robber")
        press(desk, "Next up")
        return panel(hand, "Rivet")

    panel(desk, "Robber").get_by_role("radio", name="Take a hostage").check()
    roll(desk, "Robber")
    expect(panel(hand, "Rivet")).to_contain_text("hostage")
    panel(hand, "Rivet").get_by_role("radio", name="Rescue").tap()
    roll(hand, "Rivet")
    expect(row(desk, "Teller")).to_contain_text("Rescued")

    heros_next_turn().get_by_role("radio", name="Throw Car").tap()
    dice.d100s = [1, 60]
    roll(hand, "Rivet")
    expect(log(desk)).to_contain_text("Rivet hits Robber")

    heros_next_turn().get_by_role("radio", name="Punch").tap()
    dice.d100s = [1, 80, 1]
    roll(hand, "Rivet")
    hand.get_by_role("alert").get_by_role("button", name="Wall").tap()
    # Endurance 10 and 10 for five areas, all of which an Excellent wall stops.
    expect(log(desk)).to_contain_text("Robber flies through Wall, for 20 more.")

    heros_next_turn().get_by_role("radio", name="Cut the wires").tap()
    expect(hand.locator(".dial")).to_have_text("1")
    dice.d100s = [60]
    roll(hand, "Rivet")
    expect(log(hand)).to_contain_text("Rivet manages to cut the wires, which stops “The bomb”!")
    expect(hand.locator(".dial")).to_have_count(0)

    give_chase(desk)
    # Typical Flight makes 6 areas a turn, and the van 4.
    expect(hand.locator(".dial")).to_have_text("3")
    heros_next_turn()
    expect(hand.locator(".dial")).to_have_text("1")
    press(desk, "Next up")
    press(desk, "Next turn")
    expect(log(hand)).to_contain_text("Rivet catches up with Getaway van!")
