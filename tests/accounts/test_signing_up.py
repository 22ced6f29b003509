import pytest
from django.contrib.auth import get_user
from django.contrib.auth.models import User
from django.http import Http404
from django.test import Client

from campaigns.invitations.services import revoke_invitation
from campaigns.seats import seat_of
from tests.factories import PASSWORD, make_seat
from uhweb.accounts.services import sign_up_by_invitation

SAM = {"name": "Sam", "password": PASSWORD}


def test_an_invited_player_signs_up_and_lands_in_the_campaign(visitor, invitation, judge):
    reply = visitor.post(f"/join/{invitation.code}/", SAM)
    assert reply["HX-Redirect"] == judge.campaign.get_absolute_url()
    assert not seat_of(get_user(visitor), judge.campaign.pk).is_judge


def test_someone_signed_in_joins_by_the_button_and_not_by_looking(web, invitation, judge):
    other = make_seat()
    client, page = web(other), f"/join/{invitation.code}/"
    assert client.get(page).status_code == 200
    assert other.user.memberships.count() == 1
    client.post(page)
    assert client.get(page).url == judge.campaign.get_absolute_url()


@pytest.mark.parametrize(
    ("field", "text"),
    [
        ("name", ""),
        ("name", "JUDGE"),
        ("name", "x" * 41),
        ("name", "<b>Sam</b>"),
        ("name", "Sam\x00"),
        ("name", "Sam\u200b"),
        ("name", "..."),
        ("password", "short"),
        ("password", "password"),
        ("password", "x" * 201),
    ],
)
def test_a_bad_name_or_password_is_refused_beside_its_field(visitor, invitation, field, text):
    reply = visitor.post(f"/join/{invitation.code}/", SAM | {field: text})
    assert (reply.status_code, list(reply.json()["errors"])) == (400, [field])
    assert User.objects.count() == 1


def test_a_ten_megabyte_name_is_a_bad_request(visitor, invitation):
    reply = visitor.post(f"/join/{invitation.code}/", SAM | {"name": "x" * 10_000_000})
    assert reply.status_code == 400


def test_a_revoked_invitation_makes_no_account(client, invitation, judge):
    revoke_invitation(seat=judge, invitation_id=invitation.pk)
    reply = client.post(f"/join/{invitation.code}/", SAM)
    assert reply.status_code == 404
    assert judge.campaign.name not in reply.text
    with pytest.raises(Http404):  # As when it is revoked during the sign-up.
        sign_up_by_invitation(invitation=invitation, **SAM)
    assert User.objects.count() == 1


@pytest.mark.parametrize("pasted", [" {} ", "http://192.0.2.7:8000/join/{}/"])
def test_a_pasted_code_or_link_leads_to_the_invitation(visitor, invitation, pasted):
    reply = visitor.post("/join/", {"code": pasted.format(invitation.code)})
    assert reply["HX-Redirect"] == f"/join/{invitation.code}/"


@pytest.mark.parametrize("pasted", ["unknown", "/", "é ?"])
def test_an_unknown_code_is_refused_beside_its_field(visitor, pasted):
    assert list(visitor.post("/join/", {"code": pasted}).json()["errors"]) == ["code"]


def test_sign_up_is_by_invitation_until_the_host_opens_it(visitor, client, host, web, judge):
    assert web(judge).post("/site/", {"is_open": "true"}).status_code == 403
    assert visitor.post("/sign-up/", SAM).status_code == 403
    client.force_login(host)
    client.post("/site/", {"is_open": "true"})
    visitor.post("/sign-up/", SAM)
    assert (get_user(visitor).username, get_user(visitor).is_superuser) == ("Sam", False)
    client.post("/site/")
    assert Client().get("/sign-up/").status_code == 403


def test_one_address_makes_at_most_a_hundred_accounts_an_hour(invitation, rate_limits):
    def sign_up(number, **client):
        return Client(**client).post(f"/join/{invitation.code}/", SAM | {"name": f"Sam {number}"})

    assert [sign_up(number).status_code for number in range(101)] == [302] * 100 + [429]
    assert sign_up(101, REMOTE_ADDR="192.0.2.7").status_code == 302
