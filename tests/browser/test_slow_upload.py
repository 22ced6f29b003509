from random import Random

from PIL import Image
from playwright.sync_api import expect

from tests.factories import make_character


def test_a_slow_upload_shows_that_it_is_under_way_and_outlasts_the_timeout(phone, player, tmp_path):
    Image.frombytes("L", (512, 512), Random(1).randbytes(512 * 512)).save(tmp_path / "me.png")
    page = phone(player)
    page.goto(make_character(player).get_absolute_url())
    page.get_by_label("Change the emblem").tap()
    page.get_by_role("link", name="Use a portrait").tap()
    page.get_by_label("Picture").set_input_files(tmp_path / "me.png")

    link = page.context.new_cdp_session(page)
    link.send("Network.enable")
    slow = {"offline": False, "latency": 0, "downloadThroughput": -1, "uploadThroughput": 40_000}
    link.send("Network.emulateNetworkConditions", slow)
    page.evaluate("htmx.config.timeout = 4000")
    page.get_by_role("button", name="Use this picture").tap()

    expect(page.get_by_role("progressbar", name="Sending")).to_be_visible()
    expect(page.locator(".emblem img")).to_have_js_property("naturalWidth", 512)
