import pytest
from django.contrib.auth.models import User
from django.db.models import CASCADE
from django.test import Client
from django.urls import reverse

from campaigns.errors import Refusal
from campaigns.journal.undo import undo
from campaigns.members.services import hand_over
from campaigns.models import Campaign, Entry, Role
from campaigns.services import personal_seat
from characters.models import Character
from characters.ownership import hand_over as hand_hero_over
from tests.access.world import build_world
from tests.factories import PASSWORD, make_character, make_seat
from uhweb.accounts.closing import delete_account, disable_account
from uhweb.accounts.services import set_password
from uhweb.accounts.tokens import create_token
from uhweb.sample import create_sample_campaign


def delete(user):
    set_password(user=user, password=PASSWORD)
    delete_account(user=user, current_password=PASSWORD)


def test_a_disabled_account_is_shut_out_until_it_is_enabled(host, invited, visitor, web, client):
    token = {"Authorization": f"Token {create_token(user=invited.user, label='A bot')}"}
    phone = web(invited)

    def ways_in():
        sign_in = visitor.post(reverse("sign-in"), {"name": "Sam", "password": PASSWORD})
        replies = [phone.get("/"), Client().get("/api/v1/campaigns/", headers=token), sign_in]
        return [reply.status_code for reply in replies]

    client.force_login(host, backend="django.contrib.auth.backends.ModelBackend")
    client.post(reverse("disable-account", args=[invited.user.pk]))
    assert ways_in() == [302, 401, 400]
    client.post(reverse("enable-account", args=[invited.user.pk]))
    assert ways_in() == [200, 200, 200]


def test_a_disabled_judges_invitation_makes_no_more_accounts(judge, invitation, visitor):
    disable_account(user=judge.user)
    assert visitor.get(reverse("join", args=[invitation.code])).status_code == 400


def test_the_only_host_is_neither_disabled_nor_deleted(host):
    with pytest.raises(Refusal, match="needs a host"):
        disable_account(user=host)
    with pytest.raises(Refusal, match="needs a host"):
        delete(host)


def test_deleting_takes_the_password_and_signs_out(invited, web):
    page, url = web(invited, htmx=True), reverse("delete-account")
    assert "current_password" in page.post(url, {"current_password": "no"}).json()["errors"]
    assert page.post(url, {"current_password": PASSWORD})["HX-Redirect"] == reverse("sign-in")
    assert not User.objects.filter(username="Sam").exists()


def test_a_players_hero_stays_in_its_fight_and_their_own_things_go(db):
    world = build_world()
    owner = world.users["owner"]
    make_character(personal_seat(user=owner), "At home")
    alone = create_sample_campaign(user=owner).campaign
    entries = set(Entry.objects.filter(campaign=world.values["campaign_id"]))
    delete(owner)
    assert Character.objects.get(pk=world.values["character_id"]).owner is None
    assert entries < set(Entry.objects.filter(campaign=world.values["campaign_id"]))
    assert not Campaign.objects.filter(pk=alone.pk).exists()
    assert not Character.objects.filter(name="At home").exists()
    tracker = reverse("tracker", args=[world.values["encounter_id"]])
    assert world.client("judge").get(tracker).status_code == 200


def test_a_judge_with_a_campaign_in_full_swing_and_no_players_erases_it(db):
    world = build_world()
    for role in ("owner", "teammate", "judge"):
        delete(world.users[role])
    assert not Campaign.objects.filter(pk=world.values["campaign_id"]).exists()


def test_the_only_judge_must_hand_over_first(judge, player, web):
    assert "needs a Judge" in web(judge).get(reverse("delete-account")).text
    with pytest.raises(Refusal, match="needs a Judge"):
        delete(judge.user)
    hand_over(seat=judge, member_id=player.user.memberships.get().pk)
    delete(judge.user)
    assert list(judge.campaign.memberships.values_list("user", "role")) == [
        (player.user.pk, Role.JUDGE)
    ]


def test_an_undo_hands_no_hero_to_a_deleted_account(judge, player):
    hero, heir = make_character(player), make_seat(campaign=judge.campaign)
    hand_hero_over(seat=judge, character_id=hero.pk, player=heir.user.username)
    delete(player.user)
    undo(seat=judge)
    hero.refresh_from_db()
    assert hero.owner is None


def test_only_a_users_own_rows_are_deleted_with_them():
    relations = [each for each in User._meta.get_fields(include_hidden=True) if each.auto_created]
    going = [each for each in relations if getattr(each, "on_delete", None) is CASCADE]
    assert {each.related_model.__name__ for each in going} == {
        *("Account", "ApiToken", "SignInLink", "User_groups", "User_user_permissions"),
        *("PendingImport", "Receipt"),
        *("Campaign", "HeroDraft", "Membership"),  # Only the campaign of their own heroes.
    }
