import pytest
from django.urls import reverse

from campaigns.members.services import leave
from characters.services import set_visibility
from tests.factories import CharacterFactory, make_character
from uhweb.sharing.services import revoke, share

STORY = {
    "civilian_name": "Secret Smith",
    "secret_identity": True,
    "identity_shared": True,
    "biography": "Born on a barge.",
    "private_notes": "Secret diary",
}


@pytest.fixture
def hero(player):
    return CharacterFactory(seat=player, name="Rivet", story=STORY)


def test_a_link_shows_no_secret_even_one_the_team_knows(judge, player, hero, client, web):
    url = share(seat=player, character_id=hero.pk).get_absolute_url()
    for reader in (client, web(judge)):
        page = reader.get(url).text
        assert "Born on a barge." in page
        assert "Secret Smith" not in page
        assert "Secret diary" not in page
        assert "<form" not in page


def test_a_link_to_one_sheet_opens_no_other(judge, hero, client):
    code, other = share(seat=judge, character_id=hero.pk).code, make_character(judge, "Anvil")
    for route in ("shared-sheet", "shared-portrait"):
        assert client.get(reverse(route, args=[code, other.pk])).status_code == 404


def test_the_roster_link_follows_what_players_know_of_an_npc(judge, client):
    npc, link = make_character(judge, "Mayor", kind="npc", strength=37), share(seat=judge)
    sheet = reverse("shared-sheet", args=[link.code, npc.pk])
    assert "Mayor" not in client.get(link.get_absolute_url()).text
    assert client.get(sheet).status_code == 404
    for visibility, numbers in (("known", False), ("shown", True)):
        set_visibility(seat=judge, character_id=npc.pk, visibility=visibility)
        assert sheet in client.get(link.get_absolute_url()).text
        assert (">37<" in client.get(sheet).text) is numbers


def test_a_revoked_link_is_dead_for_good(judge, client):
    link = share(seat=judge)
    assert share(seat=judge) == link
    revoke(seat=judge, link_id=link.pk)
    assert share(seat=judge).code != link.code
    assert client.get(link.get_absolute_url()).status_code == 404


def test_the_link_to_a_hero_dies_when_their_player_leaves(judge, player, hero, client):
    links = share(seat=player, character_id=hero.pk), share(seat=judge)
    leave(seat=player)
    assert [client.get(link.get_absolute_url()).status_code for link in links] == [404, 200]
