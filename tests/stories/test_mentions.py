import re

import pytest
from django.urls import reverse

from campaigns.journal.undo import redo, undo
from campaigns.journal.writing import writing
from campaigns.seats import guest_at
from characters.services import set_visibility
from stories.mentions.names import suggestions
from stories.mentions.reading import backlinks, rendered
from stories.notes.services import edit_note, write_note
from stories.world.services import add_entry, edit_entry, remove_entry, share_entry
from tests.factories import change_sheet, make_character, make_seat
from tests.stories.evenings import Brawl, villain
from uhweb.campaign_file.services import import_campaign
from uhweb.campaign_file.writing import export_campaign


@pytest.fixture
def rock(judge):
    return add_entry(seat=judge, name="Gull Rock", shared=True)


def say(seat, text):
    return write_note(seat=seat, title="Night one", text=text, shared=True)


def html(seat, row):
    row.refresh_from_db()
    return rendered(seat, [row], "text")[0].html["text"]


def links(seat, row):
    return re.findall(r'<a href="([^"]+)"[^>]*>(.*?)</a>', html(seat, row))


def rename(judge, entry, name):
    entry.refresh_from_db()
    edit_entry(seat=judge, entry_id=entry.pk, version=entry.version, name=name)


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("Row to @Gull Rock, at dawn.", ["Gull Rock"]),
        ("**@gull róck**’s light, and _@Gull Rock_", ["gull róck", "Gull Rock"]),
        ("@Gull Rocks", []),
        ("keeper@Gull Rock, \\@Gull Rock, `@Gull Rock` and @", []),
        ("@Gull\nRock", []),
    ],
)
def test_whole_words_after_an_at_sign_link(player, rock, text, words):
    note = say(player, text)
    assert links(player, note) == [(rock.get_absolute_url(), each) for each in words]
    assert note.text == text


def test_the_longest_name_wins(judge, rock):
    light = add_entry(seat=judge, name="Gull Rock Light", shared=True)
    note = say(judge, "@Gull Rock Light stands on @Gull Rock alone.")
    assert [url for url, _ in links(judge, note)] == [e.get_absolute_url() for e in (light, rock)]


def test_a_name_stays_text(judge, player):
    odd = add_entry(seat=judge, name="<b>*The* [Pit](x)", shared=True)
    note = say(player, f"@{odd.name} <script>")
    assert links(player, note) == [(odd.get_absolute_url(), "&lt;b&gt;*The* [Pit](x)")]
    assert "<script>" not in html(player, note)


def test_a_link_outlasts_a_rename_a_namesake_and_an_edit(judge, player, rock):
    note = say(player, "Row to @Gull Rock.")
    rename(judge, rock, "Skull Rock")
    add_entry(seat=judge, name="Gull Rock", shared=True)
    edit_note(seat=player, note_id=note.pk, version=note.version, text="Swim to @Gull Rock.")
    assert links(player, note) == [(rock.get_absolute_url(), "Skull Rock")]


def test_undoing_an_edit_brings_back_its_link_under_an_old_name(judge, rock):
    note = say(judge, "@Gull Rock")
    rename(judge, rock, "Skull Rock")
    edit_note(seat=judge, note_id=note.pk, version=note.version, text="Nowhere")
    assert backlinks(judge, rock.pk) == []
    edit = undo(seat=judge)
    assert links(judge, note) == [(rock.get_absolute_url(), "Skull Rock")]
    redo(seat=judge, entry_id=edit.pk)
    assert backlinks(judge, rock.pk) == []


def test_a_name_may_be_typed_before_its_owner_is_made(judge):
    note = say(judge, "Ask @Ida Marsh at @Pier 9 today.")
    with writing(judge):
        made = make_character(judge, "Ida Marsh", kind="npc"), add_entry(seat=judge, name="Pier 9")
    assert [url for url, _ in links(judge, note)] == [row.get_absolute_url() for row in made]


def test_a_removed_place_gives_its_links_to_a_new_one_of_its_name(judge, rock):
    note = say(judge, "@Gull Rock")
    remove_entry(seat=judge, entry_id=rock.pk)
    assert links(judge, note) == []
    again = add_entry(seat=judge, name="Gull Rock")
    assert links(judge, note) == [(again.get_absolute_url(), "Gull Rock")]


def test_a_link_to_something_hidden_reads_as_one_to_nothing(judge, player):
    note = say(judge, "Find @The Lair, *soon*.")
    to_nothing = html(player, note)
    lair = add_entry(seat=judge, name="The Lair")
    rename(judge, lair, "City Hall")
    assert html(player, note) == to_nothing == "<p>Find The Lair, <em>soon</em>.</p>\n"
    share_entry(seat=judge, entry_id=lair.pk)
    assert links(player, note) == [(lair.get_absolute_url(), "City Hall")]
    assert links(guest_at(judge.campaign), note) == []


def test_a_players_guess_is_not_tied_to_a_secret(judge, player, rock):
    ghost = make_character(judge, "Ghost", kind="npc")
    add_entry(seat=judge, name="Gull Rock Lair")
    note = say(player, "@Ghost is at @Gull Rock Lair")
    add_entry(seat=judge, name="Gull")
    change_sheet(judge, ghost, name="Mayor Finch")
    set_visibility(seat=judge, character_id=ghost.pk, visibility="known")
    assert links(player, note) == [(rock.get_absolute_url(), "Gull Rock")]


def test_a_players_words_link_once_the_name_is_revealed(judge, player):
    lair, note = add_entry(seat=judge, name="The Lair"), say(player, "@The Lair?")
    share_entry(seat=judge, entry_id=lair.pk)
    assert links(player, note) == [(lair.get_absolute_url(), "The Lair")]


def test_backlinks_come_only_from_texts_that_the_reader_may_read(judge, player, rock, web):
    hero, teammate = make_character(player, "Rivet"), make_seat(campaign=judge.campaign)
    spy = make_character(judge, "Spy", kind="npc")
    set_visibility(seat=judge, character_id=spy.pk, visibility="known")
    change_sheet(judge, spy, biography="@Gull Rock")
    change_sheet(player, hero, private_notes="Born on @Gull Rock")
    add_entry(seat=judge, name="Diner", secret_text="@Gull Rock", shared=True)
    add_entry(seat=judge, name="Lair", text="@Gull Rock")
    say(judge, "@Gull Rock")

    def seen(seat):
        return {listing.name for listing in backlinks(seat, rock.pk)}

    assert seen(teammate) == {"Night one"}
    assert seen(player) == {"Night one", "Rivet"}
    assert seen(judge) == {"Night one", "Rivet", "Spy", "Diner", "Lair"}
    assert rock.get_absolute_url() in web(player).get(hero.get_absolute_url()).text
    assert "Private notes" in web(player).get(rock.get_absolute_url()).text


def test_namesakes_are_told_apart_by_their_kind(judge):
    hero, ship = make_character(judge, "Petrel"), add_entry(seat=judge, name="Petrel", shared=True)
    assert [each.words for each in suggestions(judge, "pet")] == ["Petrel", "Petrel (place)"]
    assert links(judge, say(judge, "@Petrel boards @Petrel (place).")) == [
        (hero.get_absolute_url(), "Petrel"),
        (ship.get_absolute_url(), "Petrel"),
    ]


def test_the_picker_offers_each_seat_what_it_sees(judge, player, rock, web):
    for name in ("Rocket Works", "Shamrock"):
        add_entry(seat=judge, name=name)

    def offered(seat):
        page = web(seat).get(reverse("names", args=[seat.campaign.pk]), {"q": "Róck"})
        return re.findall(r'data-words="([^"]+)"', page.text)

    assert offered(player) == ["Gull Rock"]
    assert offered(judge) == ["Rocket Works", "Gull Rock", "Róck", "Róck"]


def test_links_travel_in_the_campaign_file(judge, rock):
    say(judge, "@Gull Rock")
    rename(judge, rock, "Skull Rock")
    there = import_campaign(user=judge.user, data=export_campaign(judge))
    twin = there.campaign.world.get()
    assert links(there, there.campaign.notes.get()) == [(twin.get_absolute_url(), "Skull Rock")]


def test_undoing_a_removal_finds_its_links_though_it_has_a_hidden_namesake(judge, player, rock):
    add_entry(seat=judge, name="Gull Rock")
    note = say(judge, "@Gull Rock")
    remove_entry(seat=judge, entry_id=rock.pk)
    undo(seat=judge)
    assert links(player, note) == [(rock.get_absolute_url(), "Gull Rock")]


def test_players_link_a_foe_of_the_gallery_by_the_name_that_they_know(judge, player, web):
    fight = Brawl(judge, make_character(player))
    (boss,) = fight.add(villain(judge))
    (buyer,) = fight.add(villain(judge, "Mayor Quill"), alias="The Buyer")
    fight.start()
    assert [each.words for each in suggestions(player, "b")] == ["Bilgewater", "The Buyer"]
    mine = say(player, "Did @The Buyer pay @bilgewater, or @Bilgewaters?")
    assert links(player, mine) == [
        (f"/rogues/{buyer}/", "The Buyer"),
        (f"/rogues/{boss}/", "bilgewater"),
    ]
    hint = write_note(seat=judge, title="Gossip", text="@Mayor Quill and @Bilgewater", shared=True)
    assert links(player, hint) == [(f"/rogues/{boss}/", "Bilgewater")]

    def mentioned(seat, rogue):
        return {each.name for each in web(seat).get(f"/rogues/{rogue}/").context["found"]}

    assert mentioned(player, boss) == mentioned(judge, buyer) == {"Night one", "Gossip"}
    assert mentioned(player, buyer) == {"Night one"}
