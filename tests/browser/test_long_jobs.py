import threading
from pathlib import Path

from playwright.sync_api import expect

from campaigns.jobs.progress import report
from campaigns.journal.writing import MANY_ROWS
from tests.campaigns.jobs import entry_in_progress
from uhweb.campaign_file import reading, services

FILE = Path(__file__).parents[1] / "releases/0.1.0/campaign.uhweb"


def test_a_long_import_shows_its_progress_and_outlasts_its_timeout(judge, phone, monkeypatch):
    may_end = threading.Event()

    def slowly(seat):
        while not may_end.wait(0.1):
            report("Trying the sheets", 3, 4)

    monkeypatch.setattr(services, "_read_everything", slowly)
    page = phone(judge)
    page.goto("/campaigns/from-file/")
    page.evaluate(
        """document.querySelector("[data-job]").setAttribute("hx-request", '{"timeout": 2000}')"""
    )
    page.get_by_label("Campaign file").set_input_files(FILE)
    try:
        page.get_by_role("button", name="Bring it in").click()
        bar = page.get_by_role("progressbar", name="Trying the sheets")
        expect(bar).to_have_attribute("value", "0.75", timeout=30_000)
        page.wait_for_timeout(2000)
    finally:
        may_end.set()
    expect(page.get_by_text("It is all here")).to_be_visible(timeout=30_000)


def test_a_busy_site_says_so_and_keeps_what_was_typed(judge, phone):
    page = phone(judge)
    page.goto(f"/campaigns/{judge.campaign.pk}/settings/")
    page.get_by_label("Campaign name").fill("Night Shift")
    with entry_in_progress(judge, MANY_ROWS + 1):
        page.get_by_label("Campaign name").press("Enter")
        expect(page.get_by_role("alert")).to_contain_text("The site is busy")
    expect(page.get_by_label("Campaign name")).to_have_value("Night Shift")
    page.get_by_label("Campaign name").press("Enter")
    page.wait_for_function("() => document.title.includes('Night Shift')")


def test_an_export_is_saved_under_its_name_or_says_why_not(judge, laptop, monkeypatch):
    page = laptop(judge)
    page.goto(f"/campaigns/{judge.campaign.pk}/settings/")
    with page.expect_download() as download:
        page.get_by_role("link", name="Export the campaign").click()
    assert download.value.suggested_filename == "harbor-watch.uhweb"
    assert reading.read_campaign_file(download.value.path().read_bytes())
    monkeypatch.setattr(reading, "MAX_UNPACKED", 10)
    page.get_by_role("link", name="Export the campaign").click()
    expect(page.get_by_role("alert")).to_contain_text("No site could take")
