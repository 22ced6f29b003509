"""Nothing typed is lost to a conflict, or to its page going away."""

import pytest
from django.contrib.sessions.models import Session
from playwright.sync_api import expect

from campaigns.members.services import remove_member
from campaigns.models import Membership
from characters.editing.sections import values_of
from characters.karma.pools import found_pool
from characters.models import Character
from characters.ownership import hand_over
from characters.services import set_archived, set_visibility
from rules.build import Gear
from stories.notes.services import remove_note, share_note, write_note
from tests.factories import PASSWORD, change_sheet, make_character, make_seat

TYPED = "The crane fell at midnight."


def save(page):
    page.get_by_role("button", name="Save").click()


def saved(hero):
    return values_of(Character.objects.get(pk=hero.pk))


def expect_kept(page, why):
    expect(page.get_by_role("alertdialog")).to_contain_text(why, use_inner_text=True)
    assert TYPED in page.get_by_label("What you typed", exact=True).input_value()


@pytest.fixture
def hero(player):
    return make_character(player)


@pytest.fixture
def editor(phone, player, hero):
    page = phone(player)
    page.goto(f"{hero.get_absolute_url()}edit/")
    page.get_by_label("Biography").fill(TYPED)
    return page


@pytest.fixture
def conflict(editor, judge, hero):
    def clash(**changes):
        change_sheet(judge, hero, **changes)
        save(editor)
        expect(editor.locator(".conflict")).to_have_count(len(changes))

    return clash


@pytest.fixture
def note(judge):
    return write_note(seat=judge, kind="night", title="Pier 9", text="", shared=True)


@pytest.fixture
def note_editor(phone, player, note):
    page = phone(player)
    page.goto(f"{note.get_absolute_url()}edit/")
    page.get_by_label("Text").fill(TYPED)
    return page


def test_keeping_theirs_shows_it_and_saves_what_is_then_typed(editor, conflict, hero):
    conflict(biography="A welder.")
    biography = editor.get_by_role("textbox", name="Biography")
    for choice, text in (("Keep theirs", "A welder."), ("Use mine", TYPED)) * 2:
        editor.get_by_label(choice).check()
        expect(biography).to_have_value(text)
    editor.get_by_label("Keep theirs").check()
    biography.fill("A welder, and proud.")
    editor.reload()
    expect(biography).to_have_value("A welder, and proud.")
    save(editor)
    expect(editor.locator("#health")).to_be_visible()
    assert saved(hero)["biography"] == "A welder, and proud."


def test_a_merge_by_hand_saves_beside_a_list_added_to_theirs(editor, conflict, hero):
    def add_gear(name, rows):
        editor.get_by_label("Add gear").fill(name)
        editor.get_by_label("Add gear").press("Enter")
        expect(editor.locator("#gear-rows > li")).to_have_count(rows)

    add_gear("Sword", 1)
    conflict(biography="A welder.", gear=(Gear(name="Rope"),))
    editor.get_by_role("textbox", name="Biography").fill(f"A welder. {TYPED}")
    editor.locator("#conflict-gear").get_by_label("Keep theirs").check()
    add_gear("Knife", 2)
    save(editor)
    expect(editor.locator("#health")).to_be_visible()
    assert saved(hero)["biography"] == f"A welder. {TYPED}"
    assert [item.name for item in saved(hero)["gear"]] == ["Rope", "Knife"]


def test_a_hidden_note_stays_open_and_saves_once_shared_again(note_editor, judge, note):
    share_note(seat=judge, note_id=note.pk, shared=False)
    expect_kept(note_editor, "no longer open to you")
    share_note(seat=judge, note_id=note.pk, shared=True)
    expect(note_editor.get_by_role("alertdialog")).to_be_hidden()
    save(note_editor)
    expect(note_editor.get_by_role("heading", name="Pier 9")).to_be_visible()
    note.refresh_from_db()
    assert note.text == TYPED


def test_a_removed_note_stays_open_until_its_writer_leaves(note_editor, judge, note):
    remove_note(seat=judge, note_id=note.pk)
    expect_kept(note_editor, "no longer open to you")
    note_editor.get_by_role("link", name="Leave the page").click()
    note_editor.wait_for_url("**/notes/")


def test_a_sheet_stays_open_when_its_hero_is_handed_over(editor, judge, hero):
    other = make_seat(campaign=judge.campaign)
    editor.reload()
    expect(editor.get_by_text("Your unsaved changes are back.")).to_be_visible()
    hand_over(seat=judge, character_id=hero.pk, player=other.user.username)
    expect_kept(editor, "no longer open to you")


def test_a_sheet_stays_open_when_its_player_is_removed(editor, judge, player):
    remove_member(seat=judge, member_id=Membership.objects.get(user=player.user).pk)
    expect_kept(editor, "no longer open to you")


def test_a_sheet_stays_open_when_its_character_is_hidden(phone, judge, player):
    npc = make_character(judge, kind="npc", unique=True)
    set_visibility(seat=judge, character_id=npc.pk, visibility="shown")
    Character.objects.update(owner=player.user)
    page = phone(player)
    page.goto(f"{npc.get_absolute_url()}edit/")
    page.get_by_label("Biography").fill(TYPED)
    set_visibility(seat=judge, character_id=npc.pk, visibility="hidden")
    expect_kept(page, "no longer open to you")


def test_a_sheet_still_saves_after_its_hero_is_archived(editor, judge, hero):
    with editor.expect_response("**/edit/"):
        set_archived(seat=judge, character_id=hero.pk, archived=True)
    save(editor)
    expect(editor.locator("#health")).to_be_visible()
    assert saved(hero)["biography"] == TYPED


def test_text_outlives_a_form_that_a_refresh_takes_away(phone, judge, player, hero):
    page = phone(player)
    page.goto(f"{hero.get_absolute_url()}ledger/")
    page.get_by_text("Found a pool").tap()
    page.locator('form[id^="found-pool"] [name="name"]').fill(TYPED)
    found_pool(seat=judge, character_id=hero.pk, name="Dock Fund")
    expect_kept(page, "has gone from the page")


def test_an_expired_sign_in_is_renewed_without_leaving_the_page(note_editor, player, note):
    Session.objects.all().delete()
    save(note_editor)
    expect_kept(note_editor, "You are signed out")
    with note_editor.context.expect_page() as opened:
        note_editor.get_by_role("link", name="Sign in again").click()
    tab = opened.value
    tab.get_by_label("Name", exact=True).fill(player.user.username)
    tab.get_by_label("Password").fill(PASSWORD)
    with tab.expect_navigation():
        tab.get_by_role("button", name="Sign in").click()
    expect(note_editor.get_by_role("alertdialog")).to_be_hidden()
    save(note_editor)
    expect(note_editor.get_by_role("heading", name="Pier 9")).to_be_visible()
    note.refresh_from_db()
    assert note.text == TYPED
