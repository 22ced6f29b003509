from datetime import timedelta

import pytest
from django.urls import reverse

from campaigns.errors import Forbidden
from campaigns.journal.reading import entries_for, stories
from campaigns.journal.undo import undo
from stories.notes.models import Note
from stories.notes.selectors import note_for, visible_notes
from stories.notes.services import edit_note, remove_note, share_note, write_note


@pytest.fixture
def note(player):
    return write_note(seat=player, title="Night one", text="We met.")


def test_markdown_is_rendered_and_html_stays_text(player, web):
    text = "**Bold** <script>alert(1)</script> [x](javascript:alert(1))"
    page = web(player).get(write_note(seat=player, title="<i>", text=text).get_absolute_url()).text
    assert "<strong>Bold</strong> &lt;script&gt;" in page
    assert 'href="javascript' not in page
    assert "&lt;i&gt;" in page


def test_a_handout_is_secret_until_shared_and_undo_takes_it_back(judge, player):
    handout = write_note(seat=judge, title="Ransom note", kind="handout")
    assert not visible_notes(player)
    share_note(seat=judge, note_id=handout.pk, shared=True)
    assert list(visible_notes(player)) == [handout]
    told = [story.headline for story in stories(player, entries_for(player))]
    assert told == ["The Judge shares “Ransom note”."]
    undo(seat=judge)
    assert not visible_notes(player)


def test_players_neither_write_nor_edit_handouts(judge, player):
    handout = write_note(seat=judge, title="Map", kind="handout", shared=True)
    with pytest.raises(Forbidden):
        edit_note(seat=player, note_id=handout.pk, version=handout.version, text="Mine")
    with pytest.raises(Forbidden):
        write_note(seat=player, title="Forged", kind="handout")


def test_a_stale_edit_shows_both_versions_and_saves_only_when_sent_again(judge, player, note, web):
    edit_note(seat=judge, note_id=note.pk, version=note.version, text="Their words")
    url, typed = reverse("edit-note", args=[note.pk]), {"title": "Night one", "text": "My words"}
    reply = web(player, htmx=True).post(url, typed | {"version": note.version})
    assert "Their words" in reply.text
    assert "My words" in reply.text
    assert note_for(judge, note.pk).text == "Their words"
    web(player).post(url, typed | {"version": reply.context["form"].initial["version"]})
    assert note_for(judge, note.pk).text == "My words"


def test_the_api_answers_a_stale_edit_with_409(player, note, api):
    url = reverse("api-note", args=[note.pk])
    edits = [{"version": note.version, "text": text} for text in ("One", "Two")]
    assert [api(player).patch(url, edit).status_code for edit in edits] == [200, 409]


def test_an_edit_and_a_removal_can_be_undone(judge, player, note):
    edit_note(seat=player, note_id=note.pk, version=note.version, text="Gone")
    remove_note(seat=judge, note_id=note.pk)
    assert not visible_notes(judge)
    undo(seat=judge)
    undo(seat=player)
    assert note_for(player, note.pk).text == "We met."


def test_a_handout_just_shared_is_pointed_out_on_the_campaign_page(judge, player, web):
    handout = write_note(seat=judge, title="Ransom note", kind="handout")
    share_note(seat=judge, note_id=handout.pk, shared=True)
    front = judge.campaign.get_absolute_url()
    assert "New handout: Ransom note" in web(player).get(front).text
    Note.objects.update(dated_at=handout.dated_at - timedelta(days=1))
    assert "New handout" not in web(player).get(front).text


def test_a_handout_that_is_shared_as_it_is_written_is_told_as_shared(judge, player):
    write_note(seat=judge, title="Map", kind="handout", shared=True)
    (story,) = stories(player, entries_for(player))
    assert story.headline == "The Judge shares “Map”."
