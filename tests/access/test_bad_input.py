"""Every route that takes input is sent nonsense in every field it could know."""

import pytest
from django import forms
from rest_framework import serializers

from tests.access.walk import ROUTES

NONSENSE = ["-1", "9" * 100, "nul\x00"]
NONSENSE_IN_JSON = [None, 10**30, [[]], {"a": {}}, "\ud800"]


def subclasses(base):
    for child in base.__subclasses__():
        yield child
        yield from subclasses(child)


def field_names(api):
    if api:
        shapes = subclasses(serializers.Serializer)
        return {name for shape in shapes for name in shape._declared_fields}
    return {
        name for form in subclasses(forms.BaseForm) for name in getattr(form, "base_fields", ())
    }


@pytest.mark.parametrize("api", [False, True], ids=["pages", "api"])
def test_nonsense_never_gives_a_server_error(world, api):
    client = world.client("judge", headers={"HX-Request": "true"}, raise_request_exception=False)
    crashed, names = [], field_names(api)
    for route in ROUTES:
        if route.is_api is not api or route.name in ("sign-out", "api-schema"):
            continue
        for method in route.methods(world):
            values = NONSENSE + (NONSENSE_IN_JSON if api and method != "GET" else [])
            for value in values[:1] if method == "GET" and not api else values:
                body = dict.fromkeys(names, value) | route.body(world.values)
                if route.call(client, method, world.values, body).status_code >= 500:
                    crashed.append(f"{method} {route.name} {value!r:.20}")
    assert crashed == []


@pytest.mark.parametrize("body", ["[]", "7", '"text"', "{", "[" * 100_000, "null"], ids=len)
def test_a_body_that_is_no_json_object_gets_a_400(world, body):
    url = f"/api/v1/campaigns/{world.values['campaign_id']}/characters/"
    assert world.client("judge").post(url, body, "application/json").status_code == 400


def test_a_ten_megabyte_name_gets_a_400(world):
    client, name = world.client("judge"), "x" * 10_000_000
    assert client.post("/api/v1/campaigns/", {"name": name}, "application/json").status_code == 400
    assert client.post("/campaigns/new/", {"name": name, "edition": "core"}).status_code == 400
