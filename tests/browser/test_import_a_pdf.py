from playwright.sync_api import expect

from characters.bodies import build_of
from characters.models import Character
from tests.browser.fights import health, line_up, press, roll
from tests.factories import make_character
from tests.importing.documents import pdf
from tests.importing.sheets import ABILITIES


def upload(page, data):
    file = {"name": "rogues.pdf", "mimeType": "application/pdf", "buffer": data}
    page.get_by_label("choose a file").set_input_files(file)
    press(page, "Preview")


def test_a_villain_from_a_pdf_fights_with_its_powers(site, judge, laptop, dice):
    rivet = make_character(judge, "Rivet", strength=30, intuition=50)
    desk = laptop(judge)
    desk.goto(f"/campaigns/{judge.campaign.pk}/roster/")
    desk.get_by_role("link", name="Import").click()
    upload(desk, pdf(""))
    expect(desk.get_by_text("its pages are scans")).to_be_visible()

    powers = "Powers:\nBody Armor: Good\nThorn Volley: Incredible shooting\ndamage, 8 areas."
    upload(desk, pdf((f"Briar\n{ABILITIES}", powers)))
    press(desk, "Import the ticked")
    expect(desk.get_by_role("heading", name="Briar", level=1)).to_be_visible()

    desk.goto(line_up(judge, rivet, Character.objects.get(name="Briar")))
    press(desk, "Start the fight")
    # Past two failed dodges: Rivet's 30 less 10 armor, then the volley's 40.
    dice.d100s = [1, 50, 1, 50]
    roll(desk, "Rivet")
    expect(health(desk, "Briar")).to_have_text("76/96")
    roll(desk, "Briar")
    expect(health(desk, "Rivet")).to_have_text("20/60")


def test_a_stray_line_is_left_out_on_a_phone(site, judge, phone):
    page = phone(judge)
    page.goto(f"/campaigns/{judge.campaign.pk}/import/")
    upload(page, pdf(f"Briar\n{ABILITIES}\nPowers:\nChapter Two\nFlight: Good"))
    page.get_by_role("link", name="Change Chapter Two").click()
    press(page, "Leave it out")
    expect(page.get_by_text("Left out: goes to the notes")).to_be_visible()
    expect(page.get_by_label("Rank of Flight")).to_have_value("10")
    press(page, "Import the ticked")
    expect(page.get_by_role("heading", name="Briar", level=1)).to_be_visible()
    assert [power.name for power in build_of(Character.objects.get()).powers] == ["Flight"]
