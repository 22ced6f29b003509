import pytest
from django.urls import reverse

from campaigns.models import Role
from campaigns.services import personal_seat
from characters.builder.bringing import bring_character
from characters.builder.finishing import generate
from characters.models import Character, Dossier, Portrait
from combat.encounters.services import create_encounter
from rules.errors import RuleError
from tests.factories import make_character, make_seat


@pytest.fixture
def personal(player):
    return personal_seat(user=player.user)


@pytest.fixture
def bring(api):
    def bring(seat, character, to, **body):
        path = f"/api/v1/characters/{character.pk}/bring/"
        return api(seat).post(path, {"campaign": to.campaign.pk} | body, format="json")

    return bring


def test_a_user_has_one_personal_campaign_and_it_is_not_listed(api, personal, player):
    assert api(player).post("/api/v1/campaigns/personal/").json()["id"] == str(personal.campaign.pk)
    listed = api(player).get("/api/v1/campaigns/").json()["results"]
    assert [campaign["name"] for campaign in listed] == ["Harbor Watch"]


def test_a_personal_campaign_has_no_invitations_or_fights(api, web, personal):
    invited = api(personal).post(f"/api/v1/campaigns/{personal.campaign.pk}/invitations/")
    assert invited.status_code == 403
    with pytest.raises(RuleError):
        create_encounter(seat=personal, name="Alone")
    page = web(personal).get(personal.campaign.get_absolute_url(), follow=True).text
    for route in ("invite", "encounters", "campaign-settings"):
        assert reverse(route, args=[personal.campaign.pk]) not in page


def test_moving_copies_the_hero_and_archives_the_original(bring, api, judge, personal, player):
    hero = generate(seat=personal, kind="hero", seed=7)
    copy = bring(personal, hero, player, move=True).json()
    hero.refresh_from_db()
    assert (copy["name"], copy["player"], hero.archived) == (hero.name, "player", True)
    record = api(judge).get(f"/api/v1/characters/{copy['id']}/record/").json()
    assert (record["seed"], record["brought_in"]) == (7, True)


def test_a_copy_has_the_karma_but_no_wounds_or_judges_notes(bring, api, player):
    hero = make_character(player, karma=123)
    api(player).post(f"/api/v1/characters/{hero.pk}/damage/", {"amount": 5})
    Dossier.objects.update(judge_notes="A clone", private_notes="Owes money", identity_shared=True)
    own_table = make_seat(user=player.user, role=Role.JUDGE)
    copy = bring(player, hero, own_table).json()
    assert (copy["karma"], copy["health"]) == (123, {"current": 40, "max": 40})
    assert (copy["judge_notes"], copy["private_notes"]) == ("", "Owes money")
    assert not copy["identity_shared"]
    assert not Character.objects.filter(archived=True).exists()


def test_a_copy_has_its_own_portrait(personal, player):
    hero = make_character(player)
    Portrait.objects.create(campaign=player.campaign, digest="abc", webp=b"picture")
    Character.objects.update(portrait="abc")
    bring_character(seat=player, character_id=hero.pk, to=personal, move=False)
    picture = personal.campaign.portraits.get()
    assert bytes(picture.webp) == b"picture"
    assert personal.campaign.characters.get().portrait == picture.digest


def test_a_move_that_cannot_archive_copies_nothing(bring, personal, player, monkeypatch):
    def in_a_fight(character):
        raise RuleError("In a fight.")

    monkeypatch.setattr("characters.services.LEAVING_CHECKS", [in_a_fight])
    assert bring(player, make_character(player), personal, move=True).status_code == 400
    assert not personal.campaign.characters.exists()


def test_a_hero_goes_only_with_their_player_and_to_their_campaigns(bring, judge, player):
    hero = make_character(player)
    assert bring(judge, hero, personal_seat(user=judge.user)).status_code == 403
    assert bring(player, hero, make_seat()).status_code == 404
    assert bring(player, hero, player).status_code == 400
    assert Character.objects.count() == 1
