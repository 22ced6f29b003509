from playwright.sync_api import expect

from characters.models import Character
from tests.browser.fights import health, line_up, press, roll
from tests.factories import make_character
from tests.importing.sheets import VILLAIN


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
