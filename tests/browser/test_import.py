from playwright.sync_api import expect

from characters.bodies import build_of
from characters.models import Character
from tests.browser.fights import health, line_up, press, roll
from tests.factories import make_character
from tests.importing.sheets import GANG, VILLAIN


def test_a_pasted_villain_is_corrected_and_fights_with_its_armor_and_blast(
    site, judge, laptop, dice
):
    rivet = make_character(judge, "Rivet", strength=30, intuition=50)
    desk = laptop(judge)
    desk.goto(f"/campaigns/{judge.campaign.pk}/roster/")
    desk.get_by_role("link", name="Import").click()
    desk.get_by_label("Paste").fill("Nothing to see here")
    press(desk, "Preview")
    expect(desk.get_by_role("alert")).to_contain_text("No character was found")

    desk.get_by_label("Paste").fill(VILLAIN.replace("Ty (6)", "???"))
    press(desk, "Preview")
    expect(desk.get_by_text("Still needed: Strength")).to_be_visible()
    press(desk, "Import the ticked")
    expect(desk.get_by_label("Strength")).to_be_focused()
    desk.keyboard.type("Typical")
    press(desk, "Import the ticked")
    expect(desk.get_by_role("heading", name="Slagheap", level=1)).to_be_visible()

    desk.goto(line_up(judge, rivet, Character.objects.get(name="Slagheap")))
    press(desk, "Start the fight")
    # Past two failed dodges: Rivet's 30 less 10 armor, then the beam's 30.
    dice.d100s = [1, 50, 1, 50]
    roll(desk, "Rivet")
    expect(health(desk, "Slagheap")).to_have_text("76/96")
    roll(desk, "Slagheap")
    expect(health(desk, "Rivet")).to_have_text("30/60")


def test_an_unknown_name_is_mended_once_for_every_sheet_and_nothing_typed_is_lost(
    site, judge, phone
):
    page = phone(judge)
    page.goto(f"/campaigns/{judge.campaign.pk}/import/")
    page.get_by_label("Paste").fill(GANG)
    press(page, "Preview")
    ash, birch, cedar = (page.get_by_role("region", name=n) for n in ("Ash", "Birch", "Cedar"))
    expect(birch).to_contain_text("Does nothing in a fight")
    ash.get_by_label("Psyche").fill("Amazing")

    page.get_by_role("region", name="2 names to check").get_by_role("link", name="Zorp").click()
    drawer = page.get_by_role("dialog")
    drawer.get_by_label("Works as").fill("force bl")
    drawer.get_by_role("radio", name="Force Blast").first.check()
    expect(drawer.get_by_role("status")).to_contain_text("30 force damage")
    drawer.get_by_label("Range").fill("3")
    expect(drawer.get_by_role("status")).to_contain_text("range 3 areas")
    press(page, "Use this for all 3")
    expect(birch).to_contain_text("50 force damage, range 3 areas")
    expect(page.get_by_role("heading", name="1 name to check")).to_be_visible()

    cedar.get_by_label("Rank of ZORP").fill("Good")
    page.keyboard.press("Tab")
    expect(cedar).to_contain_text("10 force damage")
    cedar.get_by_role("link", name="Change ZORP").click()
    drawer.get_by_label("Rank").fill("Excellent")
    press(page, "Use this")
    expect(cedar.get_by_label("Rank of ZORP")).to_have_value("20")

    birch.get_by_label("Name").fill("Big Birch")
    press(page, "Import the ticked")
    expect(page.get_by_text("Imported: 3 added")).to_be_visible()
    builds = {villain.name: build_of(villain) for villain in Character.objects.all()}
    assert builds["Ash"].abilities["psyche"] == 50
    assert [builds[name].powers[0].number for name in ("Big Birch", "Cedar")] == [50, 20]
