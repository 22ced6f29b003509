from playwright.sync_api import expect

from campaigns.services import change_settings
from rules.options import Options
from tests.browser.fights import press
from tests.factories import make_character


def test_the_judge_reads_what_will_differ_and_loses_nothing(judge, player, phone):
    change_settings(seat=judge, options={"damage_spills_over": True})
    page = phone(judge)
    page.goto(f"/campaigns/{judge.campaign.pk}/settings/")
    expect(page.get_by_label("Dodging")).to_be_hidden()
    page.get_by_label("Count ammunition").check()
    page.get_by_label("Classic FASERIP: The older game").check()
    expect(page.locator("#edition-change")).to_contain_text("From Core Rules to Classic FASERIP")
    expect(page.get_by_label("Damage spills over")).to_have_count(0)
    page.get_by_text("House rules", exact=True).click()
    page.get_by_label("Dodging").select_option("core")
    expect(page.locator("#edition-change")).not_to_contain_text("Dodging")
    with page.expect_response(lambda reply: "x-live-refresh" in reply.request.headers):
        make_character(player)
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")
    press(page, "Save, and play Classic FASERIP")
    expect(page.get_by_text("Settings saved.")).to_be_visible()
    judge.campaign.refresh_from_db()
    assert judge.campaign.edition_key == "classic"
    assert judge.campaign.options == Options(
        damage_spills_over=True, count_ammunition=True, dodging_from="core"
    )
