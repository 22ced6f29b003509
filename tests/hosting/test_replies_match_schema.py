"""Replies that a walk over the routes does not come upon."""

import pytest

from characters.builder.models import Way
from tests.api_schema import faults_of_reply, faults_of_request
from tests.factories import make_character


@pytest.mark.parametrize("way", Way.values)
def test_a_draft_that_is_only_begun(api, player, way):
    url = f"/api/v1/campaigns/{player.campaign.pk}/drafts/"
    reply = api(player).post(url, {"way": way})
    assert (reply.status_code, faults_of_reply(reply)) == (201, [])


def test_a_drafts_sheet_can_be_sent_back_before_it_has_a_name(api, player):
    client = api(player)
    draft = client.post(
        f"/api/v1/campaigns/{player.campaign.pk}/drafts/", {"way": Way.POINTS}
    ).json()
    url, sheet = f"/api/v1/drafts/{draft['id']}/", draft["sheet"] | {"version": draft["version"]}
    assert client.put(url, sheet).status_code == 200
    assert "name" in client.post(f"{url}finish/").json()


def test_a_rolled_drafts_sheet_is_a_new_character(api, judge):
    client, campaign = api(judge), f"/api/v1/campaigns/{judge.campaign.pk}"
    draft = client.post(f"{campaign}/drafts/", {"way": Way.DICE}).json()
    rolled = client.post(f"/api/v1/drafts/{draft['id']}/everything/", {"seed": 3})
    assert faults_of_reply(rolled) == []
    assert client.post(f"{campaign}/characters/", rolled.json()["sheet"]).status_code == 201


def test_an_npc_known_only_by_name(api, judge, player):
    url = f"/api/v1/characters/{make_character(judge, kind='npc').pk}/"
    api(judge).post(f"{url}reveal/", {"visibility": "known"})
    reply = api(player).get(url)
    assert "abilities" not in reply.json()
    assert (reply.status_code, faults_of_reply(reply)) == (200, [])


def test_the_clocks_start_has_no_zone(api, judge):
    start = {"start_date": "1985-06-01", "start_time": "21:30"}
    reply = api(judge).put(f"/api/v1/campaigns/{judge.campaign.pk}/clock/", start)
    assert (reply.status_code, faults_of_reply(reply), faults_of_request(reply, start)) == (
        200,
        [],
        [],
    )
