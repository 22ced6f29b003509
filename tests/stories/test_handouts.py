import pytest
from django.test import Client
from django.urls import reverse

from campaigns.errors import Refusal
from campaigns.journal.reading import entries_for
from campaigns.journal.undo import redo, undo
from campaigns.live.watcher import Subscription, _revision_for, _revisions
from campaigns.seats import seat_of
from combat.encounters.combatants import Entrant, add_combatants
from combat.encounters.services import create_encounter
from combat.play.services import perform
from combat.table_link import make_link
from rules.combat.actions import Advance
from stories.handouts.selectors import case_file, just_given, on_the_table
from stories.handouts.services import give_handout, mark_read, put_on_table
from stories.notes.services import edit_note, remove_note, write_note
from stories.pictures.services import load, url_of
from tests.combat.maps import a_picture
from tests.factories import make_character, make_seat
from uhweb.campaign_file.services import import_campaign
from uhweb.campaign_file.writing import export_campaign


@pytest.fixture
def other(judge):
    return make_seat(campaign=judge.campaign, user__username="other")


@pytest.fixture
def clue(judge):
    return write_note(seat=judge, kind="clue", title="A tide table", text="Dawn.", webp=b"picture")


def revision(seat):
    """A page and its stream must agree."""
    shown = seat_of(seat.user, seat.campaign.pk).revision
    stream = Subscription(seat.campaign.pk, seat.is_judge, 0, seat.user.pk)
    assert _revision_for(stream, _revisions({seat.campaign.pk})) == shown
    return shown


def test_one_given_to_some_stirs_only_their_pages(judge, player, other, clue, web):
    this = {"seat": judge, "note_id": clue.pk}
    steps = [
        (lambda: give_handout(to=["player"], **this), True),
        (lambda: edit_note(version=clue.version, text="Dusk.", **this), True),
        (lambda: remove_note(**this), False),
        (lambda: undo(seat=judge), True),
        (lambda: give_handout(to=[], **this), False),
        (lambda: undo(seat=judge), True),
    ]
    untouched = revision(other)
    for step, held in steps:
        before = revision(player)
        step()
        assert revision(player) > before
        assert web(player).get(url_of(clue)).status_code == (200 if held else 404)
        assert (revision(other), list(case_file(other))) == (untouched, [])
        assert web(other).get(url_of(clue)).status_code == 404


def test_a_holder_is_not_told_who_else_has_it(judge, player, other, clue, api):
    url = f"/api/v1/notes/{clue.pk}/"
    api(judge).post(url + "give/", {"to": ["player"]}, format="json")
    before = revision(player), api(player).get(url).json()
    both = api(judge).post(url + "give/", {"to": ["player", "other"]}, format="json")
    assert both.json()["to"] == ["other", "player"]
    assert (revision(player), api(player).get(url).json()) == before
    assert "to" not in before[1]
    assert "to" in api(judge).post(url + "give/", {"to": ["nobody"]}, format="json").json()


def test_it_waits_on_every_page_until_it_is_filed(judge, player, clue, web):
    roster = reverse("roster", args=[judge.campaign.pk])
    give_handout(seat=judge, note_id=clue.pk)
    assert "A tide table" in web(player).get(roster).text
    assert "A tide table" not in web(judge).get(roster).text
    web(player).post(reverse("read-handout", args=[clue.pk]))
    assert "A tide table" not in web(player).get(roster).text
    assert [note.opened for note in case_file(player)] == [True]


def test_one_given_afresh_is_news_again_but_not_to_who_kept_it(judge, player, other, clue):
    this = {"seat": judge, "note_id": clue.pk}
    give_handout(to=["player"], **this)
    mark_read(seat=player, note_id=clue.pk)
    give_handout(**this)
    assert (just_given(player), just_given(other)) == (None, clue)
    give_handout(to=[], **this)
    give_handout(**this)
    assert just_given(player) == clue


def test_the_table_shows_one_at_a_time_and_only_what_all_have(judge, player, clue):
    code, screen = make_link(seat=judge).code, Client()
    picture = reverse("table-handout-picture", args=[code, clue.picture])
    assert screen.get(picture).status_code == 404
    put_on_table(seat=judge, note_id=clue.pk)
    assert picture in screen.get(reverse("table-view", args=[code])).text
    assert (screen.get(picture).content, just_given(player)) == (b"picture", clue)

    letter = write_note(seat=judge, kind="handout", title="A letter")
    put_on_table(seat=judge, note_id=letter.pk)
    assert (on_the_table(judge.campaign), screen.get(picture).status_code) == (letter, 404)
    entry = undo(seat=judge)
    assert (on_the_table(judge.campaign), list(case_file(player))) == (clue, [clue])
    redo(seat=judge, entry_id=entry.pk)
    give_handout(seat=judge, note_id=letter.pk, to=["player"])
    assert on_the_table(judge.campaign) is None


def test_hiding_one_leaves_told_the_one_that_replaced_it_on_the_table(judge, player, clue):
    letter = write_note(seat=judge, kind="handout", title="A letter")
    for note in (clue, letter):
        put_on_table(seat=judge, note_id=note.pk)
    give_handout(seat=judge, note_id=clue.pk, to=[])
    told = str([entry.public_events for entry in entries_for(player)])
    assert ("A letter" in told, "A tide table" in told) == (True, False)


def test_a_fight_that_starts_takes_the_table_back(judge, player, clue):
    here = {"seat": judge, "encounter_id": create_encounter(seat=judge, name="Pier 9").pk}
    add_combatants(entrants=[Entrant(character=make_character(player).pk)], **here)
    put_on_table(seat=judge, note_id=clue.pk)
    perform(action=Advance(), **here)
    assert on_the_table(judge.campaign) is None
    undo(seat=judge)
    assert on_the_table(judge.campaign) == clue


def test_game_night_notes_are_not_handed_out(judge):
    with pytest.raises(Refusal, match="Only a clue or a handout"):
        put_on_table(seat=judge, note_id=write_note(seat=judge, title="Plans").pk)


def test_only_a_judge_adds_a_picture(judge, player, web):
    url, body = reverse("new-note", args=[judge.campaign.pk]), {"title": "Map", "kind": "night"}
    assert web(player).post(url, body | {"picture": a_picture()}).status_code == 403
    web(judge).post(url, body | {"picture": a_picture(), "kind": "clue"})
    assert load(judge.campaign.pk, judge.campaign.notes.get().picture).startswith(b"RIFF")


def test_in_a_campaign_file_a_private_one_is_nobodys_until_given_again(judge, player, clue):
    give_handout(seat=judge, note_id=clue.pk, to=["player"])
    mark_read(seat=player, note_id=clue.pk)
    there = import_campaign(user=judge.user, data=export_campaign(judge))
    joined, twin = make_seat(campaign=there.campaign, user=player.user), case_file(there).get()
    assert (load(there.campaign.pk, twin.picture), list(case_file(joined))) == (b"picture", [])
    give_handout(seat=there, note_id=twin.pk, to=["player"])
    assert list(case_file(joined)) == [twin]


def test_a_player_who_leaves_no_longer_holds_a_clue(judge, player, api, web):
    clue = write_note(seat=judge, kind="clue", title="A glove")
    give_handout(seat=judge, note_id=clue.pk, to=[player.user.username])
    home, only = judge.campaign.get_absolute_url(), f"Only {player.user.username}"
    assert only in web(judge).get(f"{home}case-file/").text
    api(player).post(f"/api/v1{home}leave/")
    assert only not in web(judge).get(f"{home}case-file/").text
