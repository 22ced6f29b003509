"""Stock NPCs and prints, as far as the PDF that the browser makes."""

from io import BytesIO

import pytest
from django.urls import reverse
from playwright.sync_api import expect
from pypdf import PdfReader

from characters.bodies import build_of
from characters.stock.catalog import stock
from characters.stock.services import add_stock_npc
from tests.characters.giants import LONG_NAME, UNBROKEN, make_giant

on_both_papers = pytest.mark.parametrize("paper", ["A4", "Letter"])


def squeezed(text):
    return "".join(text.split()).casefold()


def printed(page, route, key, paper):
    """The text of each page."""
    page.goto(reverse(route, args=[key]))
    page.evaluate("document.fonts.ready")
    pdf = PdfReader(BytesIO(page.pdf(format=paper)))
    return [squeezed(leaf.extract_text()) for leaf in pdf.pages]


@on_both_papers
def test_an_ordinary_sheet_is_one_page_with_none_of_the_site_around_it(laptop, judge, paper):
    villain = add_stock_npc(seat=judge, key="the-last-auditor")
    [text] = printed(laptop(judge), "print-sheet", villain.pk, paper)
    assert "thelastauditor" in text
    assert "roster" not in text


@on_both_papers
def test_a_huge_character_flows_on_and_loses_nothing(laptop, judge, paper):
    giant, page = make_giant(judge), laptop(judge)
    pages = printed(page, "print-sheet", giant.pk, paper)
    assert len(pages) > 1
    names = [item.name for item in build_of(giant).items()]
    for text in (LONG_NAME, UNBROKEN, "The Dowager Engine", "Finis.", *names):
        assert squeezed(text) in "".join(pages)
    assert page.locator(".paper").evaluate("paper => paper.scrollWidth <= paper.clientWidth")


@on_both_papers
def test_cards_come_six_to_a_page_and_none_is_split(laptop, judge, paper):
    for npc in (*stock().in_category("Criminals"), *stock().in_category("Animals")):
        add_stock_npc(seat=judge, key=npc.key)
    pages = printed(laptop(judge), "print-cards", judge.campaign.pk, paper)
    assert [(text.count("attacks"), text.count("karma")) for text in pages] == [(6, 6), (4, 4)]


def test_ticking_an_npc_narrows_the_cards(phone, judge):
    for key in ("bear", "thug"):
        add_stock_npc(seat=judge, key=key)
    page = phone(judge)
    page.goto(reverse("print-cards", args=[judge.campaign.pk]))
    page.get_by_text("Choose which").click()
    page.get_by_label("Thug").check()
    expect(page.locator(".npc-card h2")).to_have_text(["Thug"])


def test_a_judge_fetches_a_stock_npc_for_an_empty_encounter(laptop, judge):
    page = laptop(judge)
    page.goto(reverse("new-encounter", args=[judge.campaign.pk]))
    page.get_by_role("link", name="Pick from the stock NPCs").click()
    page.get_by_role("searchbox").fill("katana")
    expect(page.locator(".stock-npc h3")).to_have_text(["Ninja"])
    page.get_by_role("button", name="Add Ninja").click()
    expect(page.get_by_role("link", name="On the roster: Ninja")).to_be_visible()
    expect(page.locator(".stock-npc")).to_have_count(1)
    page.get_by_role("link", name="Back to the encounter").click()
    expect(page.get_by_role("button", name="One more Ninja")).to_be_visible()


def test_a_new_encounter_keeps_what_was_typed_through_a_trip_to_the_gallery(laptop, judge):
    page = laptop(judge)
    page.goto(reverse("new-encounter", args=[judge.campaign.pk]))
    page.get_by_label("Name of the encounter").fill("Bank job")
    page.get_by_label("Keep it secret").uncheck()
    page.get_by_role("link", name="stock NPCs").click()
    page.get_by_role("button", name="Add The Last Auditor").click()
    expect(page.get_by_role("link", name="On the roster")).to_be_visible()
    page.get_by_role("link", name="Back to the encounter").click()
    expect(page.get_by_label("The Last Auditor")).to_be_visible()
    expect(page.get_by_label("Name of the encounter")).to_have_value("Bank job")
    expect(page.get_by_label("Keep it secret")).not_to_be_checked()
