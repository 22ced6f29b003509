import pytest
from django.urls import reverse

from campaigns.journal.undo import undo
from campaigns.models import Entry
from tests.characters.sheets import FULL, act, create, patch, read


@pytest.fixture
def client(api, player):
    return api(player)


@pytest.fixture
def hero(client, player):
    return create(client, player)


def test_what_is_read_can_be_written_back_the_same(client, player, hero):
    first = read(client, hero)
    twin = create(client, player, first)
    assert read(client, twin) | {"id": first["id"]} == first

    entries = Entry.objects.count()
    assert patch(client, hero, **first).json() == first
    assert Entry.objects.count() == entries


def test_a_stale_edit_gets_409_and_an_undo_makes_it_fresh_again(client, player, hero):
    versions = read(client, hero)["versions"]
    patch(client, hero, abilities={"agility": 50})

    assert patch(client, hero, abilities={"reason": 6}, versions=versions).status_code == 409
    assert read(client, hero)["abilities"]["reason"] == 20
    undo(seat=player)
    assert patch(client, hero, abilities={"reason": 6}, versions=versions).status_code == 200


def test_a_whole_old_sheet_sent_back_leaves_newer_sections_alone(client, hero):
    old = read(client, hero)
    patch(client, hero, abilities={"agility": 50}, talents=[])
    saved = patch(client, hero, **old | {"biography": "New."}).data

    assert (saved["abilities"]["agility"], saved["talents"], saved["biography"]) == (50, [], "New.")


def test_halves_follow_their_primary_into_a_new_rank(client, hero):
    halves = patch(client, hero, abilities={"fighting": 25}).data["secondaries"]
    assert (halves["off"], halves["def"]) == (30, 10)

    sheet = read(client, hero)
    sheet["abilities"] |= {"fighting": 30, "agility": 40}
    halves = patch(client, hero, **sheet).data["secondaries"]
    assert (halves["off"], halves["def"], halves["dex"]) == (40, 20, 40)
    assert patch(client, hero, secondaries={"off": None}).data["secondaries"]["off"] == 30


def test_an_edit_keeps_wounds_and_karma(client, hero):
    act(client, "api-character-damage", hero, amount=34)
    saved = patch(client, hero, abilities={"strength": 50, "reason": 75}).data

    assert (saved["health"], saved["karma"]) == ({"current": 106, "max": 140}, 36)


def test_an_item_sent_with_its_id_keeps_what_is_left_out(client, hero):
    storm = read(client, hero)["powers"][1]
    (saved,) = patch(client, hero, powers=[{"id": storm["id"], "name": "Hail", "number": 30}]).data[
        "powers"
    ]

    assert saved == storm | {"name": "Hail", "number": 30, "rank": "Remarkable"}


def test_a_sheet_that_breaks_the_rules_is_saved_with_a_warning(client, hero):
    before = read(client, hero)["warnings"]
    saved = patch(client, hero, secondaries={"log": 100, "mem": 100}).data

    assert saved["secondaries"]["log"] == 100
    assert any("Reason" in warning for warning in saved["warnings"] if warning not in before)


@pytest.mark.parametrize(
    "body",
    [
        {"name": ""},
        {"name": "Bolt", "versions": {}},
        {"unique": False},
        {"abilities": {"fighting": None}},
        {"secondaries": {"off": -1}},
        {"hyperkinetic": {"luck": "x"}},
        {"powers": [{"name": "Flight"}]},
        {"powers": [None]},
        {"powers": [{"name": "X", "number": 1, "conditional": ""}]},
        {"powers": [{"name": "X", "number": 1, "mechanics": [{"kind": "wish"}]}]},
        {"gear": [{"name": "X", "mechanics": [{"kind": "shift", "columns": 1, "note": "\0"}]}]},
        {"gear": [{"name": "X", "id": "abcd"}, {"name": "Y", "id": "abcd"}]},
        {"gear": [{"name": "X", "id": "fighting"}]},
        {"forms": [{"name": "Suit", "secondaries": {"cash": 4}}]},
        {"biography": "x" * 20_001},
    ],
    ids=lambda body: str(body)[:50],
)
def test_bad_input_gets_400_and_changes_nothing(client, hero, body):
    before = read(client, hero)

    assert patch(client, hero, **body).status_code == 400
    assert read(client, hero) == before


def test_an_alternate_form_changes_health_and_powers_and_keeps_the_wounds(
    client, web, player, hero
):
    act(client, "api-character-damage", hero, amount=10)
    (form,) = read(client, hero)["forms"]
    changed = act(client, "api-change-form", hero, form=form["id"]).data

    assert (changed["form"], changed["health"]) == (form["id"], {"current": 155, "max": 165})
    assert changed["abilities"] == FULL["abilities"]
    page = web(player).get(hero.get_absolute_url()).text
    assert "Flight" in page
    assert "Rivet Storm" not in page.partition("Powers")[2].partition("Talents")[0]
    assert act(client, "api-change-form", hero, form="abcd").status_code == 400
    assert patch(client, hero, forms=[]).data["health"] == {"current": 120, "max": 130}


def test_a_campaigns_entry_brings_its_mechanics_until_it_is_removed(api, client, judge, hero):
    url = reverse("api-custom-entries", args=[judge.campaign.pk])
    armor = [{"kind": "protection", "layer": "armor", "amount": 6}]
    body = {"catalog": "gear", "item": {"name": "Oilskin", "mechanics": armor}}
    assert client.post(url, body).status_code == 403
    entry = api(judge).post(url, body).data

    assert patch(client, hero, gear=[{"name": "oilskin"}]).data["gear"][0]["mechanics"] == armor
    assert api(judge).delete(f"{url}{entry['id']}/").status_code == 204
    assert client.get(url).data["results"] == []
    assert read(client, hero)["gear"][0]["mechanics"] == armor
