import re

import pytest
from django.urls import reverse

from campaigns.journal.reading import entries_for, stories
from campaigns.journal.undo import undo
from characters.copying import copy_character
from characters.emblems.services import set_emblem
from characters.faces import face_of
from characters.models import Character
from characters.portraits.services import set_portrait
from characters.services import set_visibility
from tests.characters.sheets import patch, public_revision, read
from tests.factories import UserFactory, make_character
from uhweb.campaign_file.services import import_campaign
from uhweb.campaign_file.writing import export_campaign
from uhweb.sharing.services import share

OWL = {"icon": "owl", "colors": "forest"}


@pytest.fixture
def hero(player):
    return make_character(player, "Rivet")


@pytest.fixture
def picker(hero):
    return reverse("change-emblem", args=[hero.pk])


def headlines(seat):
    return [story.headline for story in stories(seat, entries_for(seat))]


def test_a_choice_is_journaled_once_and_can_be_undone(api, web, player, hero, picker):
    picked = read(api(player), hero)["emblem"]
    for _ in range(2):
        assert web(player, htmx=True).post(picker, OWL).status_code == 204
    assert read(api(player), hero)["emblem"] == OWL
    assert headlines(player).count("Rivet has a new emblem.") == 1

    undo(seat=player)
    assert read(api(player), hero)["emblem"] == picked == {"icon": "screw", "colors": "flame"}


def test_pick_for_me_drops_the_choice(api, web, player, hero, picker):
    web(player).post(picker, OWL)
    web(player).post(picker, OWL | {"reset": ""})
    assert read(api(player), hero)["emblem"]["icon"] == "screw"


def test_a_choice_outlasts_a_new_name_and_what_was_not_chosen_follows_it(api, player, hero):
    api(player).put(reverse("api-emblem", args=[hero.pk]), {"colors": "noir"})
    patch(api(player), hero, name="Gray Wolf")
    assert read(api(player), hero)["emblem"] == {"icon": "wolf-head", "colors": "noir"}


@pytest.mark.parametrize("field", ["icon", "colors"])
def test_an_unknown_key_is_refused_beside_its_field(api, web, player, hero, picker, field):
    wrong = OWL | {field: "nothing"}
    assert list(web(player, htmx=True).post(picker, wrong).json()["errors"]) == [field]
    assert api(player).put(reverse("api-emblem", args=[hero.pk]), wrong).status_code == 400


def test_a_stored_key_that_this_version_lacks_counts_as_no_choice(hero):
    picked = face_of(hero)
    hero.emblem_icon = hero.emblem_colors = "from-the-future"
    assert face_of(hero) == picked


@pytest.mark.parametrize(
    ("search", "found"), [("wolves", ["wolf-head"]), ("fire hyd", ["water-fountain"]), ("?", [])]
)
def test_a_search_finds_icons_by_their_words_and_keeps_the_choice(
    api, web, player, picker, search, found
):
    asked = {"q": search, "icon": "owl"}
    part = web(player, htmx=True).get(picker, asked, headers={"HX-Target": "emblem-icons"}).text
    listed = api(player).get(reverse("api-emblems"), {"q": search}).json()["icons"]

    assert re.findall(r'name="icon" value="([^"]+)"', part) == ["owl", *found]
    assert [icon["key"] for icon in listed] == found


def test_a_choice_goes_with_a_copy_and_in_the_campaign_file(judge, player, hero):
    set_emblem(seat=player, character_id=hero.pk, **OWL)
    copy_character(seat=player, character_id=hero.pk)
    imported = import_campaign(user=UserFactory(), data=export_campaign(judge))

    characters = Character.objects.filter(campaign=imported.campaign)
    assert list(characters.values_list("emblem_icon", "emblem_colors")) == [("owl", "forest")] * 2


def test_the_emblem_is_on_every_page_until_a_portrait_replaces_it(web, client, judge, hero):
    campaign = judge.campaign.pk
    link = share(seat=judge, character_id=hero.pk).get_absolute_url()
    pages = [
        hero.get_absolute_url(),
        reverse("roster", args=[campaign]),
        reverse("campaign", args=[campaign]),
        reverse("print-sheet", args=[hero.pk]),
        link,
    ]
    assert [page for page in pages if '#screw"' not in web(judge).get(page).text] == []

    set_portrait(seat=judge, character_id=hero.pk, webp=b"picture")
    assert [page for page in pages if '#screw"' in web(judge).get(page).text] == []
    assert re.search(r'<img src="([^"]+)"', client.get(link).text)[1].startswith(link)


def test_an_npcs_emblem_tells_of_no_power_until_its_sheet_is_shown(api, judge, player):
    npc = make_character(judge, "Zorg", kind="npc", powers={"Mind Control": 30})
    set_visibility(seat=judge, character_id=npc.pk, visibility="known")
    known = read(api(player), npc)["emblem"]
    patch(api(judge), npc, powers=[{"name": "Telepathy", "number": 30}])
    assert read(api(player), npc)["emblem"] == known

    set_visibility(seat=judge, character_id=npc.pk, visibility="shown")
    assert read(api(player), npc)["emblem"]["icon"] == "telepathy" != known["icon"]


@pytest.mark.parametrize(("visibility", "refreshes"), [("hidden", 0), ("known", 1)])
def test_an_npcs_new_emblem_reaches_only_players_who_know_it(judge, player, visibility, refreshes):
    npc = make_character(judge, "Zorg", kind="npc")
    set_visibility(seat=judge, character_id=npc.pk, visibility=visibility)
    before, told = public_revision(judge), headlines(player)
    set_emblem(seat=judge, character_id=npc.pk, **OWL)

    assert public_revision(judge) == before + refreshes
    assert headlines(player) == told


def test_players_get_no_portrait_of_a_hidden_npc(judge):
    npc = make_character(judge, "Zorg", kind="npc")
    npc.portrait = "digest"
    assert face_of(npc).portrait
    assert face_of(npc, public=True).portrait == ""


def test_the_artists_are_credited_to_anyone(client, db):
    assert "game-icons.net" in client.get(reverse("credits")).text
