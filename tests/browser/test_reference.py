import re

from playwright.sync_api import expect

from tests.browser.fights import line_up, log, press, row
from tests.factories import make_character


def test_a_visitor_taps_the_table_and_prints_it_on_one_page(phone):
    page = phone()
    page.goto("/rules/table/")
    page.locator('.universal tr[data-die="41"] td').nth(8).click()
    expect(page.locator("#table-reading")).to_contain_text(re.compile(r"41\s*green\s*Excellent"))
    press(page, "One column lower")
    expect(page.locator(".universal .hit")).to_have_text("W")
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")
    for paper in ("A4", "Letter"):
        assert len(re.findall(rb"/Type /Page\b", page.pdf(format=paper))) == 1


def test_a_calculator_marks_nonsense_and_then_answers(phone):
    page = phone()
    page.goto("/rules/calculators/lift/")
    page.get_by_label("Weight").fill("-5")
    expect(page.get_by_label("Weight")).to_have_accessible_description("This cannot be negative.")
    page.get_by_label("Weight").fill("900")
    expect(page.get_by_text("Remarkable weight")).to_be_visible()
    expect(page.get_by_text("cannot be negative")).to_be_hidden()


def test_the_judge_looks_up_a_fall_and_applies_it_without_leaving_the_fight(
    judge, player, laptop, phone
):
    url = line_up(judge, make_character(player, "Rivet", endurance=6))
    desk, hand = laptop(judge), phone(player)
    for page in (desk, hand):
        page.goto(url)
    press(desk, "Start the fight")
    expect(log(desk)).to_contain_text("initiative is rolled")
    desk.keyboard.press("/")
    desk.get_by_label("Search the rules").fill("fall")
    desk.locator("#reference-found").get_by_role("link", name="Falling").click()
    desk.get_by_label("Fill in from").select_option(label="Rivet")
    expect(desk.get_by_label("Endurance", exact=True)).to_have_value("Ty (6)")
    desk.get_by_label("Stories").fill("3")
    expect(desk.get_by_text("12 damage, after 1 turn")).to_be_visible()
    press(desk, "Apply")
    expect(row(desk, "Rivet")).to_contain_text("Falling · 3 stories up")
    press(desk, "Next up")
    press(desk, "Next turn")
    expect(log(hand)).to_contain_text("Rivet takes 12 damage")
    assert desk.url.endswith(url)
