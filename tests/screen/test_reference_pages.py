import re
from html import unescape

import pytest

from rules.calculators import CALCULATORS
from rules.editions import CORE
from rules.reference.guide import chapters

pytestmark = pytest.mark.django_db


@pytest.mark.parametrize("edition", ["core", "revised", "case", "classic"])
def test_everything_in_the_contents_opens_without_signing_in(client, edition):
    contents = client.get("/rules/", {"edition": edition}).text
    links = set(re.findall(r'href="(/rules/[^"]+)"', contents))
    assert len(links) > len(CALCULATORS) + 20
    assert {client.get(link).status_code for link in links} == {200}


def test_the_sign_in_page_leads_to_the_rules(client):
    assert 'href="/rules/"' in client.get("/", follow=True).text


def test_an_unknown_page_is_not_found(client):
    for url in ("/rules/nope/", "/rules/calculators/nope/", "/api/v1/rules/calculators/nope/"):
        assert client.get(url).status_code == 404


def test_one_page_and_one_route_list_every_ruling(client):
    written = [ruling.text for chapter in chapters(CORE).values() for ruling in chapter.rulings]
    assert len(written) > 150
    page = unescape(client.get("/rules/rulings/").text)
    assert all(text in page for text in written)
    listed = client.get("/api/v1/rules/rulings/").json()["results"]
    assert sorted(ruling["text"] for ruling in listed) == sorted(written)


@pytest.mark.parametrize(("shift", "color"), [(0, "white"), (1, "green")])
def test_42_lights_one_cell_white_at_good_and_green_at_excellent(client, shift, color):
    page = client.get("/rules/table/", {"rank": "Good", "shift": shift, "die": 42}).text
    assert re.findall(r'class="(\w+) lit hit"', page) == [color]


def test_the_table_explains_what_it_cannot_read(client):
    query = {"rank": "Shift A", "edition": "case", "die": "101", "shift": "1e999"}
    page = client.get("/rules/table/", query).text
    assert all(text in page for text in ("has no Shift A", "shows 1 to 100", "A shift is"))


def test_nonsense_is_kept_with_a_message_beside_it(client):
    page = client.get("/rules/calculators/lift/", {"weight": "-5"}).text
    assert 'value="-5"' in page
    assert re.search(r'id="calc-weight-error"[^>]*>This cannot be negative', page)


def test_what_is_searched_for_stays_text(client):
    assert "<script>x" not in client.get("/rules/", {"q": "<script>x"}).text


def test_the_api_works_a_calculator_out_or_names_the_field(client):
    url = "/api/v1/rules/calculators/lift/"
    answer = client.get(url, {"weight": 800, "strength": "Gd", "buddy": "yes"}).json()
    assert (answer["rolls"][0]["needed"], answer["rolls"][0]["chance"]) == ("yellow", 30)
    refusal = client.get(url, {"weight": "1e999"})
    assert (refusal.status_code, list(refusal.json())) == (400, ["weight"])


def test_the_api_lists_the_twelve_tables_and_searches_them(client):
    tables = client.get("/api/v1/rules/tables/").json()["results"]
    assert [table["number"] for table in tables if table["number"]] == list(range(1, 13))
    found = client.get("/api/v1/rules/search/", {"q": "table 8"}).json()["results"]
    assert found[0]["table"]["key"] == "falling"
