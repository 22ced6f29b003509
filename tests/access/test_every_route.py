from uuid import uuid4

import pytest
from django.urls import reverse

from tests.access.walk import EXPECTATIONS, ROUTES

ROLES = ("anonymous", "stranger", "teammate", "owner", "judge", "host")
OK, SIGN_IN = "allowed", "sent to sign in"

# What each of ROLES gets, in that order.
OUTCOMES = {
    "anyone": (OK, OK, OK, OK, OK, OK),
    "signed_in": (SIGN_IN, OK, OK, OK, OK, OK),
    "member": (SIGN_IN, 404, OK, OK, OK, 404),
    "owner": (SIGN_IN, 404, 403, OK, OK, 404),
    "player": (SIGN_IN, 404, 403, OK, 403, 404),
    "judge": (SIGN_IN, 404, 403, 403, OK, 404),
    "secret": (SIGN_IN, 404, 404, 404, OK, 404),
    "self": (SIGN_IN, 404, 404, OK, 404, 404),
    "private": (SIGN_IN, 404, 404, OK, OK, 404),
    "told": (SIGN_IN, 404, 404, 403, OK, 404),
    "host": (SIGN_IN, 403, 403, 403, 403, OK),
}


def outcome(response):
    status = response.status_code
    if status == 401 or response.get("Location", "").startswith(f"{reverse('sign-in')}?next="):
        return SIGN_IN
    return status if status in (403, 404) or status >= 500 else OK


def test_every_route_has_a_name_and_an_expectation():
    assert {route.name for route in ROUTES} == set(EXPECTATIONS)


@pytest.mark.parametrize("role", ROLES)
def test_every_route_admits_only_whom_it_should(world, role):
    client, wrong = world.client(role), []
    for route in ROUTES:
        for method in route.methods(world):
            level = route.expectation.get(method) or route.expectation.get("who")
            assert level, f"Nothing is expected of {method} {route.name}."
            expected = route.expectation.get("status") or OUTCOMES[level][ROLES.index(role)]
            got = outcome(route.call(client, method, world.values))
            if got != expected:
                wrong.append(f"{method} {route.name}: {got}, not {expected}")
    assert wrong == []


def test_a_secret_is_answered_like_something_that_does_not_exist(world):
    client, tried = world.client("owner", headers={"HX-Request": "true"}), 0
    for route in ROUTES:
        for name in world.secrets.keys() & set(route.arguments):
            for method in route.methods(world):
                secret = route.call(client, method, world.values | {name: world.secrets[name]})
                missing = route.call(client, method, world.values | {name: uuid4()})
                assert (secret.status_code, missing.status_code) == (404, 404), route.name
                if route.is_api:
                    assert secret.content == missing.content, route.name
                tried += 1
    assert tried > 50
