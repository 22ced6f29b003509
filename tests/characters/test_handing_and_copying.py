import pytest

from campaigns.models import Role
from characters.copying import copy_character
from characters.models import Character
from characters.portraits.services import picture_of, set_portrait
from tests.characters.sheets import act, create, patch, read
from tests.factories import make_character, make_seat


@pytest.fixture
def friend(judge):
    return make_seat(campaign=judge.campaign, user__username="Friend")


@pytest.fixture
def hero(api, player):
    return create(api(player), player)


def test_a_hero_handed_over_is_no_longer_the_givers(api, hero, player, friend):
    assert act(api(player), "api-hand-over", hero, player="friend").data["player"] == "Friend"
    assert patch(api(player), hero, name="Bolt").status_code == 403
    assert patch(api(friend), hero, name="Bolt").status_code == 200


def test_a_borrower_plays_the_hero_and_nothing_more(api, hero, player, friend):
    assert (
        act(api(player), "api-hand-over", hero, player="Friend", lend=True).data["lent_by"]
        == "player"
    )
    client = api(friend)

    assert act(client, "api-character-damage", hero, amount=5).status_code == 200
    refused = [
        patch(client, hero, name="Bolt"),
        act(client, "api-duplicate", hero),
        act(client, "api-hand-over", hero, player="Friend"),
        client.delete(f"/api/v1/characters/{hero.pk}/"),
    ]
    assert [reply.status_code for reply in refused] == [403] * 4


@pytest.mark.parametrize("who", ["player", "friend", "judge"])
def test_lender_borrower_or_judge_ends_a_loan(api, request, hero, player, friend, who):
    act(api(player), "api-hand-over", hero, player="Friend", lend=True)
    ended = act(api(request.getfixturevalue(who)), "api-end-loan", hero).data

    assert (ended["player"], ended["lent_by"]) == ("player", None)


def test_the_judge_assigns_a_hero_and_takes_one_back(api, hero, judge, friend):
    assert act(api(judge), "api-hand-over", hero, player="Friend").data["player"] == "Friend"
    assert act(api(judge), "api-hand-over", hero, player=None).data["player"] is None


def test_no_stranger_gets_a_hero_and_no_player_an_npc(api, hero, judge, player):
    make_seat(user__username="stranger")
    npc = make_character(judge, kind="npc")

    assert "player" in act(api(player), "api-hand-over", hero, player="stranger").data
    assert act(api(judge), "api-hand-over", npc, player="player").status_code == 400
    assert read(api(player), hero)["player"] == "player"


def test_a_players_duplicate_is_whole_and_unhurt_but_lacks_the_judges_notes(
    api, hero, judge, player
):
    patch(api(judge), hero, judge_notes="A clone")
    act(api(player), "api-character-damage", hero, amount=5)
    reply = act(api(player), "api-duplicate", hero).data

    copy = Character.objects.get(pk=reply["id"])
    assert (copy.name, copy.build, reply["health"]["current"]) == ("Rivet (copy)", hero.build, 130)
    assert (copy.dossier.private_notes, copy.dossier.judge_notes) == ("Owes the union money", "")


def test_the_judges_duplicate_of_a_players_hero_holds_none_of_their_secrets(api, hero, judge):
    copy = act(api(judge), "api-duplicate", hero).data
    assert (copy["civilian_name"], copy["private_notes"], copy["player"]) == ("", "", None)


@pytest.mark.parametrize("role", [Role.JUDGE, Role.PLAYER])
def test_a_copy_into_another_campaign_leaves_the_judges_notes_behind(api, judge, role):
    source = create(api(judge), judge, judge_notes="A clone", karma=500)
    set_portrait(seat=judge, character_id=source.pk, webp=b"picture")
    there = make_seat(user=judge.user, role=role)
    made = copy_character(seat=judge, character_id=source.pk, into=there)

    copy = Character.objects.get(pk=made.pk, campaign=there.campaign)
    assert (copy.name, copy.karma.balance, picture_of(copy)) == ("Rivet", 500, b"picture")
    assert copy.dossier.judge_notes == ""
