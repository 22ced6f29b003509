"""Every API route is tried, and what passes is held against the schema."""

import pytest

from tests import api_schema
from tests.access.walk import METHODS, ROUTES

API = [route for route in ROUTES if route.is_api and route.name not in ("api-schema", "api-docs")]
CALLS = [(route, m) for route in API for m in METHODS if hasattr(route.view.cls, m.lower())]


@pytest.mark.parametrize("role", ["anonymous", "teammate", "judge"])
def test_every_reply_is_as_declared(world, role):
    client, wrong, succeeded = world.client(role), [], 0
    if role == "judge":  # The open question would hold up most changes to the fight.
        answer = {"question": world.values["question"], "choice": "none"}
        url = f"/api/v1/encounters/{world.values['encounter_id']}/answer/"
        assert client.post(url, answer, "application/json").status_code == 200
    for route, method in CALLS:
        reply = route.call(client, method, world.values)
        faults = api_schema.faults_of_reply(reply)
        if reply.status_code < 300:
            succeeded += 1
            faults += api_schema.faults_of_request(reply, route.body(world.values))
        wrong += [f"{method} {route.name} {fault}" for fault in faults]
    assert not wrong, "\n".join(wrong)
    assert succeeded > 10


def test_the_fields_that_a_route_misses_are_those_declared_as_required(world):
    client, wrong = world.client("judge"), []
    for route, method in CALLS:
        reply = route.call(client, method, world.values, body={})
        shape = api_schema.json_request_of(api_schema.operation_of(reply))
        if shape and reply.status_code not in (403, 404):
            errors = reply.json() if reply.status_code == 400 else {}
            missed = {name for name, why in errors.items() if why == ["This field is required."]}
            kinds = map(api_schema.resolved, api_schema.resolved(shape).get("anyOf", [shape]))
            if differing := missed ^ set.intersection(
                *(set(api_schema.required_of(k)) for k in kinds)
            ):
                wrong.append(f"{method} {route.name} {differing}")
    assert not wrong, "\n".join(wrong)


def test_a_download_can_be_asked_for_by_its_declared_type(world):
    client, tried = world.client("judge"), set()
    for route in (route for route, method in CALLS if method == "GET"):
        usual = route.call(client, "GET", world.values)
        declared = api_schema.operation_of(usual)["responses"]["200"]["content"]
        for kind in declared.keys() - {"application/json"}:
            asked = client.get(route.url(world.values), headers={"Accept": kind})
            assert asked.status_code == usual.status_code, route.name
            tried.add(kind)
    assert {"image/webp", "application/gzip", "text/csv"} <= tried
