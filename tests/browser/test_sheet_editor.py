from msgspec.structs import replace
from PIL import Image
from playwright.sync_api import expect

from characters.builder.drafts import start_draft
from characters.builder.models import Way
from characters.services import create_character
from rules.build import Form
from rules.creation.points import starting_build
from rules.stats import Stat
from tests.factories import make_build, make_character


def write_force_attack(page):
    """Up to the button that adds the effect."""
    page.get_by_label("Add a power").fill("Ink Jet")
    page.get_by_role("button", name="Write your own").tap()
    page.get_by_label("Rank of Ink Jet").fill("Amazing")
    page.get_by_role("link", name="Add an effect").tap()
    page.get_by_role("link", name="An attack").tap()
    page.get_by_label("Kind of attack").select_option(label="Force")


def test_a_player_edits_a_hero_on_a_phone_and_a_reload_loses_nothing(phone, player):
    hero = create_character(seat=player, name="Nib", build=starting_build())
    page = phone(player)
    page.goto(f"{hero.get_absolute_url()}edit/")
    page.get_by_label("Name", exact=True).fill("Quill")
    page.get_by_label("Fighting", exact=True).fill("rm")
    page.keyboard.press("Enter")
    page.keyboard.type("21")
    page.get_by_label("One rank higher").nth(2).tap()
    expect(page.locator("#totals")).to_contain_text("Health67")

    page.get_by_label("Add a talent").fill("arts b")
    page.locator('[data-pick="Martial Arts B"]').tap()
    write_force_attack(page)
    page.get_by_role("button", name="Add the effect").tap()
    expect(page.get_by_text("Force attack: 50 force damage")).to_be_visible()

    page.reload()
    expect(page.get_by_text("Your unsaved changes are back.")).to_be_visible()
    page.get_by_role("button", name="Save").tap()
    expect(page.locator("#health")).to_have_text("67")
    expect(page.get_by_text("Incredible to hit (+1 CS Martial Arts B)")).to_be_visible()
    expect(page.get_by_text("Force attack: 50 force damage")).to_be_visible()

    page.get_by_label("Manage").tap()
    page.get_by_role("link", name="Edit").tap()
    expect(page.locator("#totals")).to_contain_text("Health67")
    expect(page.get_by_text("Your unsaved changes are back.")).to_be_hidden()


def test_an_effect_added_last_is_in_the_draft_on_another_device(phone, laptop, player):
    url = start_draft(seat=player, way=Way.TYPED).get_absolute_url()
    page = phone(player)
    page.goto(url)
    write_force_attack(page)
    expect(page.locator("#draft-state")).to_have_text("Draft saved")
    with page.expect_response("**/save/"):
        page.get_by_role("button", name="Add the effect").tap()

    elsewhere = laptop(player)
    elsewhere.goto(url)
    expect(elsewhere.get_by_text("Force attack: 50 force damage")).to_be_visible()


def test_a_conflict_keeps_what_was_typed_and_shows_both(laptop, judge, player):
    hero = make_character(player)
    mine, theirs = laptop(player), laptop(judge)
    for page, agility in ((mine, "Am"), (theirs, "Ty")):
        page.goto(f"{hero.get_absolute_url()}edit/")
        page.get_by_label("Agility", exact=True).fill(agility)
    theirs.get_by_role("button", name="Save").click()
    expect(theirs.locator("#health")).to_have_text("36")

    mine.get_by_role("button", name="Save").click()
    expect(mine.locator(".conflict")).to_contain_text("Agility Ty (6)")
    expect(mine.get_by_label("Agility", exact=True)).to_have_value("Am")
    mine.get_by_label("Use mine").check()
    mine.get_by_role("button", name="Save").click()
    for page in (mine, theirs):
        expect(page.locator("#health")).to_have_text("80")


def test_a_form_switches_in_one_tap_and_a_portrait_uploads(phone, player, tmp_path):
    build = replace(make_build(), forms=(Form(name="Giant", abilities={Stat.STRENGTH: 50}),))
    page = phone(player)
    page.goto(create_character(seat=player, name="Quill", build=build).get_absolute_url())
    page.get_by_role("button", name="Giant").tap()
    expect(page.locator("#health")).to_have_text("80")

    Image.new("RGB", (1024, 1024), "teal").save(tmp_path / "quill.png")
    page.get_by_label("Change the emblem").tap()
    page.get_by_role("link", name="Use a portrait").tap()
    page.get_by_label("Picture").set_input_files(tmp_path / "quill.png")
    page.get_by_role("button", name="Use this picture").tap()
    expect(page.locator(".emblem img")).to_have_js_property("naturalWidth", 512)


def test_an_entry_that_arrives_late_leaves_the_cursor_where_it_has_moved(phone, player):
    hero = create_character(seat=player, name="Nib", build=starting_build())
    page, held = phone(player), []
    page.goto(f"{hero.get_absolute_url()}edit/")
    page.route("**/*?list=talents&name=*", lambda route: held.append(route))
    page.get_by_label("Add a talent").fill("Martial Arts B")
    with page.expect_request("**/*?list=talents&name=*"):
        page.keyboard.press("Enter")
    page.get_by_label("Origin").fill("Mut")
    held[0].continue_()
    expect(page.get_by_label("Add a talent")).to_have_value("")
    expect(page.get_by_label("Origin")).to_be_focused()
