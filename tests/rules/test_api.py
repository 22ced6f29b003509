import pytest
from drf_spectacular.generators import SchemaGenerator
from drf_spectacular.validation import validate_schema

from rules.catalogs import CATALOGS
from rules.web.urls import urlpatterns


@pytest.fixture
def get(client, db):
    return lambda query: client.get(f"/api/v1/rules/{query}")


def test_a_roll_is_resolved_without_signing_in(get):
    assert get("resolve/?rank=Ex&shift=1&intensity=Rm&roll=42").json() == {
        "column": "Remarkable",
        "color": "green",
        "needed": "yellow",
        "success": False,
        "chance": 35,
    }


@pytest.mark.parametrize(
    ("query", "expected"),
    [
        ("resolve/?rank=21&roll=00&shift=&intensity=", {"column": "Excellent", "color": "red"}),
        ("resolve/?rank=Ex&roll=1&shift=+2", {"column": "Incredible", "success": False}),
        ("resolve/?rank=Un&roll=1&intensity=Fe", {"needed": "automatic", "success": True}),
        ("resolve/?rank=Fe&roll=100&intensity=Un", {"needed": "impossible", "chance": 0}),
        ("resolve/?rank=Fe&roll=100&intensity=Un&override=true", {"needed": "red", "chance": 1}),
        ("resolve/?rank=Gd&roll=50&intensity=0", {"needed": "automatic"}),
        ("resolve/?rank=Shift A&roll=70", {"color": "white"}),
        ("stunt/?attempt=4", {"needed": "green"}),
        ("stunt/?attempt=4&edition=revised", {"needed": "yellow"}),
        ("stunt/?attempt=11", {"needed": "automatic"}),
        ("loan/?price=Gd", {"months": 4, "intensity": "Poor"}),
        ("loan/?price=Un&edition=case", {"months": 100, "intensity": "Amazing"}),
        ("advancement/?kind=ability&from=14&to=16", {"karma": 690}),
        ("advancement/?kind=popularity&from=-2&to=3", {"karma": 10 + 10 + 10 + 10 + 20}),
        ("material/?rank=Am&inches=24", {"rank": "Unearthly"}),
        ("lift/?pounds=800", {"intensity": "Excellent"}),
        ("lift/?pounds=800.5", {"intensity": "Remarkable"}),
    ],
)
def test_a_question_gets_the_rules_answer(get, query, expected):
    assert get(query).json().items() >= expected.items()


@pytest.mark.parametrize(
    ("query", "field"),
    [
        ("resolve/?roll=5", "rank"),
        ("resolve/?rank=Superb&roll=5", "rank"),
        ("resolve/?rank=%00&roll=5", "rank"),
        (f"resolve/?rank={'9' * 5000}&roll=5", "rank"),
        ("resolve/?rank=Shift A&roll=5&edition=case", "rank"),
        ("resolve/?rank=Ex&roll=101", "roll"),
        ("resolve/?rank=Ex&roll=0", "roll"),
        ("resolve/?rank=Ex&roll=5&shift=1.5", "shift"),
        ("resolve/?rank=Ex&roll=5&intensity=-3", "intensity"),
        ("talents/?edition=fourth", "edition"),
        ("stunt/?attempt=0", "attempt"),
        ("loan/?price=Shift B", "price"),
        ("advancement/?kind=luck&from=1&to=2", "kind"),
        ("advancement/?kind=power&from=9&to=2", "to"),
        ("advancement/?kind=power&from=-1&to=2", "from"),
        ("material/?rank=Am&inches=0", "inches"),
        ("material/?rank=Shift A&inches=3", "rank"),
        ("material/?rank=Am&inches=nan", "inches"),
        ("lift/?pounds=-1", "pounds"),
        ("lift/?pounds=1e999", "pounds"),
    ],
    ids=lambda text: text[:50],
)
def test_bad_input_is_a_400_that_names_the_field(get, query, field):
    response = get(query)
    assert (response.status_code, list(response.json())) == (400, [field])


@pytest.mark.parametrize("key", CATALOGS)
def test_a_catalog_comes_whole_on_one_page(get, key):
    page = get(f"{key}/").json()
    assert [entry["name"] for entry in page["results"]] == [entry.name for entry in CATALOGS[key]]
    assert page["next"] is None


def test_a_catalog_can_be_searched(get):
    found = get("talents/?q=wrestl").json()["results"][0]
    assert (found["name"], found["source"]) == ("Wrestling", "classic")
    assert found["effects"] == ["+2 CS Strength to grapple"]


def test_every_route_has_a_schema():
    schema = SchemaGenerator(patterns=urlpatterns).get_schema(public=True)
    validate_schema(schema)
    assert len(schema["paths"]) == len(urlpatterns)
    parameters = schema["paths"]["/advancement/"]["get"]["parameters"]
    assert {parameter["name"] for parameter in parameters} == {"edition", "kind", "from", "to"}


@pytest.mark.parametrize("route", ["search", "chapters", "rulings", "tables", "calculators"])
def test_the_schema_names_the_fields_of_each_list(get, route):
    schema = SchemaGenerator(patterns=urlpatterns).get_schema(public=True)

    def fields_of(reference):
        return schema["components"]["schemas"][reference["$ref"].rpartition("/")[2]]["properties"]

    reply = schema["paths"][f"/{route}/"]["get"]["responses"]["200"]["content"]["application/json"]
    named = fields_of(fields_of(reply["schema"])["results"]["items"])
    assert named.keys() == get(f"{route}/?q=fall").json()["results"][0].keys()
