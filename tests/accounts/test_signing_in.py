from datetime import timedelta

import pytest
from axes.models import AccessAttempt
from django.contrib.auth import get_user
from django.db import IntegrityError
from django.test import Client
from django.utils import timezone

from campaigns.errors import Refusal
from tests.factories import PASSWORD, UserFactory
from uhweb.accounts.services import create_account, set_password

pytestmark = pytest.mark.django_db


def sign_in(client, name, password=PASSWORD, **more):
    return client.post("/sign-in/", {"name": name, "password": password, **more})


@pytest.mark.parametrize(
    ("name", "typed"),
    [("Sam", "sAM "), ("Élodie", "éLODIE"), ("Mary Ann", "mary  ann"), ("O'Neil", "o’neil")],
)
def test_names_ignore_case_and_what_phone_keyboards_do(visitor, name, typed):
    user = create_account(name=name, password=PASSWORD)
    sign_in(visitor, typed)
    assert get_user(visitor) == user
    with pytest.raises(Refusal, match="taken"):
        create_account(name=typed, password=PASSWORD)


def test_the_database_itself_refuses_a_name_that_differs_only_in_case():
    UserFactory(username="Sam")
    with pytest.raises(IntegrityError):
        UserFactory(username="SAM")


def test_a_sign_in_lasts_a_year(visitor, host):
    assert sign_in(visitor, "Morgan").cookies["sessionid"]["max-age"] == 365 * 24 * 60 * 60


def test_a_wrong_password_and_an_unknown_name_get_the_same_answer(visitor, host):
    wrong, unknown = sign_in(visitor, "Morgan", "guess"), sign_in(visitor, "Nobody")
    assert wrong.status_code == unknown.status_code == 400
    assert wrong.json() == unknown.json()
    assert not get_user(visitor).is_authenticated


@pytest.mark.parametrize(
    ("wanted", "reached"),
    [
        ("/account/", "/account/"),
        ("https://elsewhere.example/", "/"),
        ("//elsewhere.example/", "/"),
        ("/\\elsewhere.example/", "/"),
        ("/a\nb", "/"),
        ("account", "/"),
    ],
)
def test_signing_in_leads_only_to_this_site(visitor, host, wanted, reached):
    assert sign_in(visitor, "Morgan", next=wanted)["HX-Redirect"] == reached


def test_signing_out_ends_the_session(web, judge):
    client = web(judge)
    client.post("/sign-out/")
    assert client.get("/account/").url == "/sign-in/?next=/account/"


@pytest.fixture
def locked_out(visitor, host):
    for name in ["Morgan", "MORGAN"] * 5:
        sign_in(visitor, name, "guess")


def test_ten_guesses_lock_that_name_but_not_the_rest_of_the_table(visitor, locked_out, player):
    refused = sign_in(visitor, "morgan")
    assert refused.status_code == 429
    assert "Wait 10 minutes" in refused.json()["errors"]["password"][0]
    sign_in(visitor, "player")
    assert get_user(visitor) == player.user


def test_guesses_from_one_address_do_not_lock_the_owner_out_at_another(locked_out, host):
    elsewhere = Client(REMOTE_ADDR="192.0.2.7")
    sign_in(elsewhere, "Morgan")
    assert get_user(elsewhere) == host


def test_a_lockout_passes(visitor, locked_out, host):
    AccessAttempt.objects.update(attempt_time=timezone.now() - timedelta(minutes=11))
    sign_in(visitor, "Morgan")
    assert get_user(visitor) == host


def test_a_new_password_lifts_a_lockout(visitor, locked_out, host):
    set_password(user=host, password="another long phrase")
    sign_in(visitor, "Morgan", "another long phrase")
    assert get_user(visitor) == host


def test_changing_a_password_takes_the_old_one_and_signs_other_devices_out(web, judge):
    here, there = web(judge, htmx=True), web(judge)
    form = {"current_password": "guess", "password": "another long phrase"}
    assert list(here.post("/account/password/", form).json()["errors"]) == ["current_password"]
    assert get_user(there) == judge.user
    here.post("/account/password/", form | {"current_password": PASSWORD})
    assert get_user(here).check_password("another long phrase")
    assert not get_user(there).is_authenticated
