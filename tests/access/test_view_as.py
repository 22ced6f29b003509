"""A Judge who views as a player gets that player's pages, and nothing of the player's own."""

import pytest
from django.urls import reverse

from campaigns.models import Campaign, Membership, Role
from campaigns.seats import seat_of
from characters.models import Character
from tests.access.walk import ROUTES
from tests.factories import change_sheet, make_character, make_seat

IN_THE_CAMPAIGN = {
    "campaign_id",
    "character_id",
    "encounter_id",
    "combatant_id",
    "note_id",
    "call_id",
}
OF_THE_PLAYERS_OWN = {"bring-character", "edit-character"}
"""One lists the player's other campaigns, and one holds their private notes."""


@pytest.fixture
def viewer(world):
    client = world.client("judge")
    client.post(reverse("view-as", args=[world.values["campaign_id"], world.values["member_id"]]))
    return client


def tries(world, *, reading):
    for route in ROUTES:
        if IN_THE_CAMPAIGN & set(route.arguments) and route.name != "view-as":
            yield from ((route, m) for m in route.methods(world) if (m == "GET") is reading)


def test_the_api_answers_as_it_does_to_the_player(world, viewer):
    player, compared = world.client("owner"), set()
    for route, method in tries(world, reading=True):
        theirs, ours = (route.call(client, method, world.values) for client in (player, viewer))
        if theirs.status_code != 200:
            assert ours.status_code == theirs.status_code, route.name
        elif route.is_api and ours.status_code != 403:
            assert ours.content == theirs.content, route.name
            compared.add(route.name)
    assert {"api-character", "api-encounter", "api-journal"} <= compared


def test_nothing_can_be_changed(world, viewer):
    for route, method in tries(world, reading=False):
        if route.expectation.get("who") != "anyone":
            assert route.call(viewer, method, world.values).status_code == 403, route.name


def test_private_notes_and_other_campaigns_stay_private(world, viewer):
    player = seat_of(world.users["owner"], world.values["campaign_id"])
    hero = Character.objects.get(pk=world.values["character_id"])
    change_sheet(player, hero, private_notes="Quince jam")
    make_character(make_seat(user=player.user, campaign__name="Quince Court"), "Quince Man")
    assert b"Quince" in world.client("owner").get(hero.get_absolute_url()).content
    for route, method in tries(world, reading=True):
        assert b"Quince" not in route.call(viewer, method, world.values).getvalue(), route.name


def test_every_page_offers_the_way_out(world, viewer):
    front = Campaign.objects.get(pk=world.values["campaign_id"]).get_absolute_url()
    for url in (front, f"{front}settings/", "/"):
        assert b"Stop viewing" in viewer.get(url).content
    viewer.post(reverse("stop-viewing"))
    page = viewer.get(f"{front}settings/")
    assert (page.status_code, b"Stop viewing" in page.content) == (200, False)


def test_a_judge_who_is_made_a_player_stops_viewing(world, viewer):
    Membership.objects.filter(user=world.users["judge"]).update(role=Role.PLAYER)
    seat = viewer.get(reverse("campaign", args=[world.values["campaign_id"]])).context["seat"]
    assert (seat.user, seat.borrowed) == (world.users["judge"], False)


def test_every_page_of_the_players_opens(world, viewer):
    player, refused, opened = world.client("owner"), set(), set()
    for route, method in tries(world, reading=True):
        if route.call(player, method, world.values).status_code == 200:
            ours = route.call(viewer, method, world.values)
            (opened if ours.status_code == 200 else refused).add(route.name)
    assert refused == OF_THE_PLAYERS_OWN
    assert {"sheet", "creation-record", "character-history"} <= opened
