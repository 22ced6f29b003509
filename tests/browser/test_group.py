from django.urls import reverse
from playwright.sync_api import expect

from campaigns.services import change_settings
from stories.notes.services import edit_note, share_note, write_note
from tests.browser.fights import line_up, press
from tests.factories import make_character


def test_a_called_roll_reaches_the_phone_and_its_result_the_judge(
    site, judge, player, laptop, phone, dice
):
    hero = make_character(player, "Rivet")
    make_character(judge, "Zephyr")
    desk, pocket = laptop(judge), phone(player)
    pocket.goto(hero.get_absolute_url())
    desk.goto(judge.campaign.get_absolute_url())
    desk.get_by_role("main").get_by_role("link", name="Call for a roll").click()
    press(desk, "Call for the roll")

    dice.d100s = [90, 5]
    pocket.get_by_role("alert").get_by_role("button", name="Roll").click()
    expect(desk.get_by_text("Succeeds")).to_be_visible()
    press(desk, "Roll for the rest")
    expect(desk.get_by_text("Fails")).to_be_visible()
    expect(desk.get_by_role("heading", name="Successes: 1 of 2")).to_be_visible()


def test_a_live_refresh_does_not_hide_that_a_note_was_changed(site, judge, player, phone):
    note, pocket = write_note(seat=player, title="Night one"), phone(player)
    pocket.goto(reverse("edit-note", args=[note.pk]))
    pocket.get_by_label("Text").fill("My words")
    edit_note(seat=judge, note_id=note.pk, version=note.version, text="Their words")
    expect(pocket.locator("#page")).to_have_attribute("data-revision", "2")
    press(pocket, "Save")
    expect(pocket.get_by_label("Their version")).to_have_value("Their words")
    expect(pocket.get_by_label("Text", exact=True)).to_have_value("My words")


def test_a_player_whose_handout_is_hidden_lands_on_the_notes(site, judge, player, phone):
    note, pocket = write_note(seat=judge, title="Ransom letter", shared=True), phone(player)
    pocket.goto(reverse("note", args=[note.pk]))
    share_note(seat=judge, note_id=note.pk, shared=False)
    pocket.wait_for_url(f"**{reverse('notes', args=[judge.campaign.pk])}")
    expect(pocket.locator("#connection")).to_have_text("Live")
    expect(pocket.get_by_role("main")).not_to_contain_text("Ransom letter")


def test_a_removed_players_open_page_stops(site, judge, player, laptop, phone):
    desk, pocket = laptop(judge), phone(player)
    pocket.goto(make_character(player, "Rivet").get_absolute_url())
    desk.goto(reverse("members", args=[judge.campaign.pk]))
    desk.on("dialog", lambda dialog: dialog.accept())
    desk.get_by_text("Change role or remove").click()
    press(desk, "Remove")
    expect(pocket.get_by_role("heading", name="Rivet")).to_be_hidden()
    pocket.goto("/")
    expect(pocket.get_by_role("link", name="Rivet")).to_be_visible()


def test_the_judges_top_bar_fits_one_line_at_any_width(site, judge, laptop):
    change_settings(seat=judge, name="The Long Night of the Harbor Watch")
    desk = laptop(judge)
    desk.goto(line_up(judge, make_character(judge)))
    for width in (390, 960, 1120, 1280, 1359, 1360, 1440):
        desk.set_viewport_size({"width": width, "height": 768})
        bar = desk.locator(".topbar")
        assert bar.evaluate("bar => bar.scrollWidth <= innerWidth"), width
        assert bar.bounding_box()["height"] < 50, width
