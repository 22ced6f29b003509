import re

import pytest
from django.contrib.auth import get_user
from django.contrib.auth.models import User
from django.test import Client
from django.urls import reverse
from django.utils import timezone

from campaigns.errors import Forbidden, Refusal
from campaigns.invitations.services import accept_invitation, create_invitation
from campaigns.models import Role
from campaigns.services import create_campaign, personal_seat
from tests.factories import PASSWORD, make_seat
from uhweb.accounts import links
from uhweb.accounts.models import SetUpLink, SignInLink
from uhweb.accounts.services import create_account
from uhweb.accounts.tokens import create_token

pytestmark = pytest.mark.django_db

NEW = {"password": "another long phrase"}
MORGAN = {"name": "Morgan", "password": PASSWORD}


def test_the_set_up_link_makes_one_host_and_looking_does_not_spend_it(client):
    secret = links.create_set_up_link()
    assert secret not in str(SetUpLink.objects.values().get())
    assert Client().get(f"/set-up/{secret}/").status_code == 200
    client.post(f"/set-up/{secret}/", MORGAN)
    assert get_user(client).is_superuser
    assert Client().post(f"/set-up/{secret}/", MORGAN | {"name": "Sam"}).status_code == 404
    with pytest.raises(Refusal):
        links.use_set_up_link(secret=secret, name="Sam", password=PASSWORD)
    assert User.objects.count() == 1


@pytest.mark.parametrize("sample", [True, False])
def test_the_host_lands_in_the_sample_campaign_if_they_want_it(client, sample):
    reply = client.post(f"/set-up/{links.create_set_up_link()}/", MORGAN | {"sample": sample})
    judged = get_user(client).memberships.filter(role=Role.JUDGE)
    assert len(judged) == sample
    assert reply.url == (judged[0].campaign.get_absolute_url() if sample else "/")


def test_a_refused_name_does_not_spend_the_set_up_link(client, judge):
    secret = links.create_set_up_link()
    assert client.post(f"/set-up/{secret}/", MORGAN | {"name": "Judge"}).status_code == 400
    assert links.is_set_up_link(secret)


def test_only_the_latest_set_up_link_works_and_only_while_there_is_no_host():
    first, second = links.create_set_up_link(), links.create_set_up_link()
    assert (links.is_set_up_link(first), links.is_set_up_link(second)) == (False, True)
    create_account(**MORGAN, is_host=True)
    assert not links.is_set_up_link(second)


def test_a_judges_link_lets_their_player_choose_a_password_once(client, web, judge, invited):
    old_device = web(invited)
    create_token(user=invited.user, label="Bot")
    route = reverse("link-for-member", args=[judge.campaign.pk, invited.user.memberships.get().pk])
    page = re.search(r"/sign-in/[\w-]+/", web(judge, htmx=True).post(route).text)[0]
    assert page.split("/")[2] not in str(SignInLink.objects.values().get())

    assert Client().get(page).status_code == 200
    assert client.post(page, {"password": "short"}).status_code == 400
    client.post(page, NEW)

    assert get_user(client) == invited.user
    assert get_user(client).check_password(NEW["password"])
    assert Client().post(page, NEW).status_code == 404
    assert not get_user(old_device).is_authenticated
    assert not invited.user.api_tokens.exists()


def test_a_sign_in_link_expires(host, judge):
    secret = links.create_sign_in_link(issuer=host, user=judge.user)
    assert links.sign_in_link_with(secret).user == judge.user
    SignInLink.objects.update(expires_at=timezone.now())
    assert links.sign_in_link_with(secret) is None


def test_a_judge_has_no_link_for_an_account_that_their_invitation_did_not_make(judge, player):
    with pytest.raises(Forbidden):
        links.create_sign_in_link(issuer=judge.user, user=player.user)


def join_another_judge(user):
    accept_invitation(user=user, code=create_invitation(seat=make_seat(role=Role.JUDGE)).code)


def start_a_campaign(user):
    create_campaign(user=user, name="Night Shift")


def become_a_host(user):
    User.objects.filter(pk=user.pk).update(is_superuser=True)


@pytest.mark.parametrize("move_on", [join_another_judge, start_a_campaign, become_a_host])
def test_once_an_account_opens_more_than_the_judges_campaigns_only_the_host_can_help(
    judge, invited, host, move_on
):
    earlier = links.create_sign_in_link(issuer=judge.user, user=invited.user)
    move_on(invited.user)
    with pytest.raises(Refusal):
        links.use_sign_in_link(secret=earlier, **NEW)
    with pytest.raises(Forbidden):
        links.create_sign_in_link(issuer=judge.user, user=invited.user)
    from_host = links.create_sign_in_link(issuer=host, user=invited.user)
    assert links.use_sign_in_link(secret=from_host, **NEW) == invited.user


def test_a_second_campaign_of_the_same_judge_changes_nothing(judge, invited):
    second = create_campaign(user=judge.user, name="Night Shift")
    accept_invitation(user=invited.user, code=create_invitation(seat=second).code)
    secret = links.create_sign_in_link(issuer=judge.user, user=invited.user)
    assert links.use_sign_in_link(secret=secret, **NEW) == invited.user


def test_heroes_made_outside_any_campaign_change_nothing(judge, invited):
    personal_seat(user=invited.user)
    secret = links.create_sign_in_link(issuer=judge.user, user=invited.user)
    assert links.use_sign_in_link(secret=secret, **NEW) == invited.user


def test_only_the_host_makes_links_from_the_list_of_accounts(client, web, host, judge, invited):
    route = reverse("link-for-account", args=[invited.user.pk])
    assert web(judge).post(route).status_code == 403
    client.force_login(host)
    assert route in client.get("/site/").text
    assert "/sign-in/" in client.post(route).text
