import re

from django.test import Client
from django.urls import reverse
from rest_framework.throttling import UserRateThrottle

from uhweb.accounts.models import ApiToken
from uhweb.accounts.tokens import create_token

CAMPAIGNS = "/api/v1/campaigns/"


def script(token):
    return Client(enforce_csrf_checks=True, headers={"Authorization": f"Token {token}"})


def test_a_token_is_shown_once_and_works_until_its_owner_revokes_it(web, judge, player):
    token = re.search(r"[0-9a-f]{48}", web(judge).post("/account/tokens/", {"label": "Bot"}).text)[
        0
    ]
    assert token not in web(judge).get("/account/").text
    assert token not in str(ApiToken.objects.values().get())
    made = script(token).post(CAMPAIGNS, {"name": "Night Shift"}, "application/json")
    assert made.status_code == 201

    revoke = reverse("revoke-token", args=[ApiToken.objects.get().pk])
    assert web(player).post(revoke).status_code == 404
    web(judge).post(revoke)
    assert script(token).get(CAMPAIGNS).status_code == 401


def test_the_api_asks_for_a_token(client, db):
    reply = client.get(CAMPAIGNS)
    assert (reply.status_code, reply["WWW-Authenticate"]) == (401, "Token")


def test_a_disabled_accounts_token_stops_working(judge):
    token = create_token(user=judge.user, label="Bot")
    judge.user.is_active = False
    judge.user.save()
    assert script(token).get(CAMPAIGNS).status_code == 401


def test_the_rate_limit_leaves_room_for_a_thousand_requests_a_minute():
    throttle = UserRateThrottle()
    assert throttle.num_requests / throttle.duration > 1000 / 60


def test_one_users_flood_does_not_hold_up_another(api, judge, player, rate_limits, monkeypatch):
    monkeypatch.setitem(UserRateThrottle.THROTTLE_RATES, "user", "2/minute")
    assert [api(judge).get(CAMPAIGNS).status_code for _ in range(3)] == [200, 200, 429]
    assert api(player).get(CAMPAIGNS).status_code == 200
