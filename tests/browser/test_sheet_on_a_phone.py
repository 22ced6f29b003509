"""The sheet's first screen, its menu and the emblem picker, at 390 x 844."""

import pytest
from playwright.sync_api import expect

from tests.factories import make_character

POWERS = {
    "Force Blast": 40,
    "Force Field Generation": 30,
    "Resistance to Emotion Attacks": 20,
    "Flight": 10,
}
LINES_OF_EACH_WORD = """(heading) => [...heading.textContent.matchAll(/\\S+/g)].map((word) => {
  const range = new Range();
  range.setStart(heading.firstChild, word.index);
  range.setEnd(heading.firstChild, word.index + word[0].length);
  return range.getClientRects().length;
})"""


def open_sheet(phone, player, name="Lamplight", **build):
    page = phone(player)
    page.goto(make_character(player, name, powers=POWERS, **build).get_absolute_url())
    page.evaluate("document.fonts.ready")
    return page


@pytest.mark.parametrize("halves", [{}, {"off": 20, "def_": 6}], ids=["whole", "split"])
def test_the_first_screen_has_health_karma_abilities_and_four_powers(phone, player, halves):
    page = open_sheet(phone, player, "The Extraordinary Thunderwoman of Pier Nine", **halves)
    fold = page.locator(".dock").bounding_box()["y"]
    wanted = [page.locator(each) for each in (".sheet-head .emblem", "#health", "#karma")]
    wanted += page.locator(".ability").all()
    wanted += [page.locator("#powers").get_by_role("link", name=name) for name in POWERS]

    assert len(wanted) == 3 + 7 + 4
    for each in wanted:
        box = each.bounding_box()
        assert box["y"] + box["height"] <= fold, each
    assert set(page.locator("h1").evaluate(LINES_OF_EACH_WORD)) == {1}
    assert page.evaluate("document.documentElement.scrollWidth") == 390


def test_a_half_is_a_full_target_and_rolls_by_itself(phone, player):
    page = open_sheet(phone, player, off=20, def_=6)
    halves = page.locator(".ability .half")
    boxes = [half.bounding_box() for half in halves.all()]
    assert min(min(box["width"], box["height"]) for box in boxes) >= 44

    halves.filter(has_text="def").tap()
    expect(page.locator("#panel-title")).to_contain_text("Fighting (defense)")


def test_a_power_opens_to_the_rest_of_what_it_does(phone, player):
    page = open_sheet(phone, player)
    rest = page.locator("#powers").get_by_text("Range: 10 areas")
    expect(rest).to_be_hidden()
    page.get_by_label("More about Force Blast").tap()
    expect(rest).to_be_visible()


def test_an_emblem_is_found_previewed_and_chosen_from_the_menu(phone, player):
    page = open_sheet(phone, player)
    expect(page.get_by_role("button", name="Archive")).to_be_hidden()
    page.get_by_label("Manage").tap()
    page.get_by_role("link", name="Emblem", exact=True).tap()

    search, icons = page.get_by_label("Search the icons"), page.locator("#emblem-icons")
    search.fill("wolves")
    expect(icons.get_by_role("radio")).to_have_count(1)
    icons.get_by_role("radio").tap()
    search.fill("no such thing")
    expect(icons).to_contain_text("No icon matches")
    page.get_by_role("radio", name="Forest").tap()
    chosen = '.emblem[style*="#1f4a26"] use[href$="#wolf-head"]'
    expect(page.locator(f"#emblem-preview {chosen}")).to_be_visible()

    page.get_by_role("button", name="Use this emblem").tap()
    expect(page.locator(f".sheet-head {chosen}")).to_be_visible()
