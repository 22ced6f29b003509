"""What the Judge does by hand, and the rarer moves, each reached from the tracker."""

from playwright.sync_api import expect

from tests.browser.fights import health, line_up, log, panel, press, roll, row
from tests.factories import make_character


def open_drawer(page, name, section=None):
    expect(page.get_by_role("dialog")).to_be_hidden()
    row(page, name).get_by_role("link", name=name, exact=True).click()
    drawer = page.get_by_role("dialog")
    expect(drawer.get_by_role("heading", name=name)).to_be_visible()
    if section:
        drawer.get_by_text(section, exact=True).click()
    return drawer


def test_the_judge_reorders_holds_marks_reinforces_and_lets_a_foe_go(site, judge, laptop, dice):
    rivet = make_character(judge, "Rivet", intuition=30, karma=60)
    boss = make_character(judge, "Boss", kind="npc", unique=True)
    make_character(judge, "Thug", kind="npc", intuition=2)
    desk = laptop(judge)
    desk.goto(line_up(judge, rivet, boss))
    press(desk, "Start the fight")
    panel(desk, "Rivet")

    open_drawer(desk, "Boss", "Initiative and order").get_by_role("button", name="Earlier").click()
    panel(desk, "Boss").get_by_role("button", name="Hold the action").click()
    expect(row(desk, "Boss")).to_contain_text("Holding an action")

    drawer = open_drawer(desk, "Rivet")
    drawer.get_by_label("Another condition").fill("Blinded")
    drawer.get_by_label("Column shift").fill("-2")
    drawer.get_by_label("For how many turns").fill("1")
    press(desk, "Add condition")
    expect(row(desk, "Rivet")).to_contain_text("Blinded −2 CS until turn 3")
    expect(panel(desk, "Rivet")).to_contain_text("Ftg (off) Good, −2 CS Blinded")

    open_drawer(desk, "Rivet", "Put in a hold, or under control").get_by_role(
        "button", name="Partly"
    ).click()
    expect(row(desk, "Rivet")).to_contain_text("Partly held by Boss")
    open_drawer(desk, "Boss").get_by_role("button", name="Surrenders").click()
    expect(log(desk)).to_contain_text("Rivet is no longer held")

    desk.get_by_role("link", name="+ Add").click()
    press(desk, "One more Thug")
    press(desk, "Add them")
    expect(row(desk, "Thug").locator(".initiative")).to_have_text("2")

    open_drawer(desk, "Rivet").get_by_role("button", name="Dying").click()
    expect(row(desk, "Rivet")).to_contain_text("Dying · 5 turns left")
    open_drawer(desk, "Rivet").get_by_role("button", name="Hold on").click()
    expect(row(desk, "Rivet")).to_contain_text("Dying · 6 turns left")


def test_a_side_acts_in_any_order_and_its_attacks_are_blocked_and_caught(site, judge, laptop, dice):
    brute = make_character(judge, "Brute", intuition=30, strength=50, endurance=100)
    knife = make_character(judge, "Knife", intuition=30, gear=["Shuriken"])
    boss = make_character(judge, "Boss", kind="npc", unique=True, strength=30, agility=30)
    desk = laptop(judge)
    desk.goto(line_up(judge, brute, knife, boss))
    desk.get_by_text("More ▾").click()
    desk.get_by_role("link", name="Initiative and options").click()
    desk.get_by_label("Each side rolls").check()
    press(desk, "Save")
    expect(desk.get_by_role("dialog")).to_be_hidden()
    press(desk, "Start the fight")

    dice.d100s = [100]
    desk.get_by_role("link", name="Knife acts").click()
    drawer = desk.get_by_role("dialog")
    drawer.get_by_label("Shuriken").check()
    drawer.get_by_label("Situation").check()
    drawer.get_by_label("Target’s defense").select_option("catch")
    drawer.locator(".act-main").click()
    expect(log(desk)).to_contain_text("Knife attacks, but Boss catches it")

    # A red block is Strength +1 CS, which leaves 10 of the 50.
    dice.d100s = [100, 50]
    panel(desk, "Brute").get_by_label("Situation").check()
    panel(desk, "Brute").get_by_label("Target’s defense").select_option("block")
    roll(desk, "Brute")
    expect(health(desk, "Boss")).to_have_text("70/80")
    expect(row(desk, "Boss")).to_contain_text("Defending")


def test_a_press_on_the_backdrop_that_is_no_tap_leaves_the_drawer_open(site, judge, laptop):
    desk = laptop(judge)
    desk.goto(line_up(judge, make_character(judge, "Rivet")))
    drawer = open_drawer(desk, "Rivet")
    expect(drawer.get_by_label("Another condition")).to_be_visible()
    # Like a swipe, it is followed by no click.
    desk.mouse.click(5, 400, button="right")
    drawer.get_by_label("Another condition").click()
    expect(drawer).to_be_visible()
    desk.mouse.click(5, 400)
    expect(drawer).to_be_hidden()
