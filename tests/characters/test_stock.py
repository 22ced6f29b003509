import pytest
from django.urls import reverse

from campaigns.errors import Forbidden
from campaigns.models import Role
from characters.models import Character, Visibility
from characters.services import set_archived
from characters.stock.catalog import stock
from characters.stock.selectors import gallery
from characters.stock.services import add_stock_npc
from combat.encounters.combatants import Entrant
from combat.encounters.services import create_encounter
from combat.models import Combatant
from rules.catalogs import GEAR, POWERS, TALENTS
from rules.creation.cautions import cautions_for
from rules.options import Options
from tests.factories import make_seat


def url(route, seat):
    return reverse(route, args=[seat.campaign.pk])


def test_there_are_two_dozen_or_more_each_with_its_own_key_and_flavor():
    assert len({npc.key for npc in stock()}) == len({npc.summary for npc in stock()})
    assert len({npc.key for npc in stock()}) == len(stock()) >= 24


def test_every_power_talent_and_piece_of_gear_is_from_the_catalogs():
    catalogs = {"powers": POWERS, "talents": TALENTS, "gear": GEAR}
    for npc in stock():
        for field, catalog in catalogs.items():
            for item in getattr(npc.build, field):
                kinds = [map(type, each.mechanics) for each in (item, catalog[item.name])]
                assert list(kinds[0]) == list(kinds[1])


def test_nobody_below_the_cosmic_level_breaks_a_rule():
    earthly = (npc for npc in stock() if npc.category != "Cosmic villains")
    assert [caution for npc in earthly for caution in cautions_for(npc.build, Options())] == []


def test_villains_are_one_of_a_kind_and_come_with_tactics():
    for npc in stock():
        assert npc.unique == bool(npc.tactics) == npc.category.endswith("villains")


@pytest.mark.parametrize(
    ("search", "name"),
    [
        ("POLICE off", "Police officer"),
        ("cop", "Police officer"),
        ("katana", "Ninja"),
        ("animals", "Bear"),
        ("fire gen", "Pilot Light"),
    ],
)
def test_search_finds_by_name_keyword_kit_and_group(judge, search, name):
    found = [listing.npc.name for listing in gallery(judge, search)]
    assert name in found
    assert "Bystander" not in found


def test_one_tap_adds_a_hidden_npc_that_fights_as_copies(judge, web):
    reply = web(judge, htmx=True).post(url("add-stock-npc", judge), {"key": "thug"})
    thug = Character.objects.get()
    assert reply.status_code == 204
    assert (thug.name, thug.kind, thug.visibility) == ("Thug", "npc", Visibility.HIDDEN)
    assert thug.get_absolute_url() in web(judge).get(url("stock-npcs", judge)).text
    create_encounter(seat=judge, name="Alley", entrants=[Entrant(character=thug.pk, count=3)])
    assert Combatant.objects.count() == 3


def test_every_one_can_be_added_through_the_api_as_it_was_listed(judge, api):
    listed = api(judge).get(url("api-stock", judge)).json()["results"]
    assert len(listed) == len(stock())
    for entry in listed:
        added = api(judge).post(url("api-stock", judge), {"key": entry["key"]}, format="json")
        assert added.status_code == 201
        assert added.json().items() >= entry["sheet"].items()
        assert added.json()["health"]["max"] == entry["health"]


def test_a_second_tap_adds_nobody_until_the_first_is_archived(judge, api):
    first = add_stock_npc(seat=judge, key="mother-girder")
    again = api(judge).post(url("api-stock", judge), {"key": "mother-girder"}, format="json")
    assert again.status_code == 400
    assert "already on the roster" in again.json()["key"][0]
    set_archived(seat=judge, character_id=first.pk, archived=True)
    assert add_stock_npc(seat=judge, key="mother-girder").pk != first.pk


def test_undo_takes_an_added_npc_off_the_roster(judge, api):
    add_stock_npc(seat=judge, key="bear")
    api(judge).post(f"/api/v1/campaigns/{judge.campaign.pk}/undo/", {}, format="json")
    assert [listing.on_roster for listing in gallery(judge, "grizzly")] == [None]


@pytest.mark.parametrize("key", ["", "nobody", "\0", "x" * 500])
def test_an_unknown_key_is_refused(judge, web, api, key):
    assert web(judge).post(url("add-stock-npc", judge), {"key": key}).status_code == 400
    assert "key" in api(judge).post(url("api-stock", judge), {"key": key}, format="json").json()
    assert not Character.objects.exists()


def test_only_the_judge_browses_and_adds(judge, player, web, api):
    for seat, status in ((player, 403), (make_seat(role=Role.JUDGE), 404)):
        assert web(seat).get(url("stock-npcs", judge)).status_code == status
        assert web(seat).post(url("add-stock-npc", judge), {"key": "thug"}).status_code == status
        assert api(seat).get(url("api-stock", judge)).status_code == status
    with pytest.raises(Forbidden):
        add_stock_npc(seat=player, key="thug")


def test_an_empty_line_up_leads_to_the_gallery_and_back(judge, web):
    encounter = create_encounter(seat=judge, name="Alley")
    new, tracker = url("new-encounter", judge), encounter.get_absolute_url()
    for page, back in ((new, new), (reverse("add-combatants", args=[encounter.pk]), tracker)):
        link = f"{url('stock-npcs', judge)}?back={back}"
        assert link in web(judge).get(page).text
        assert f'href="{back}">Back to the encounter' in web(judge).get(link).text


@pytest.mark.parametrize("back", ["//example.com/", "https://example.com/", "javascript:x", "/\\x"])
def test_the_way_back_never_leaves_the_site(judge, web, back):
    page = web(judge).get(url("stock-npcs", judge), {"back": back})
    assert "Back to the roster" in page.text
