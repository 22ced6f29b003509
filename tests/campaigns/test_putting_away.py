"""Archiving a campaign, and deleting one."""

import pytest
from django.urls import reverse

from campaigns.journal.undo import undo
from campaigns.models import Campaign, Role
from characters.builder.drafts import drafts_of
from characters.builder.rolling import start_rolled
from characters.karma import pools
from characters.karma.accounts import standing_of
from characters.karma.services import set_aside
from characters.models import Character
from characters.ownership import hand_over, set_offered
from characters.services import create_character, set_archived
from combat.table_link import make_link
from tests.access.world import build_world
from tests.factories import make_build, make_character, make_seat
from uhweb.sharing.services import share


def listed(client, **query):
    return [each["name"] for each in client.get("/api/v1/campaigns/", query).json()["results"]]


def at_home(seat):
    return {hero.name: hero for hero in Character.objects.filter(campaign__personal_to=seat.user)}


@pytest.fixture
def delete(api, judge):
    url = reverse("api-delete-campaign", args=[judge.campaign.pk])
    return lambda name="Harbor Watch": api(judge).post(url, {"name": name})


def test_archiving_takes_it_off_everyones_list_and_is_reversed(api, web, judge, player):
    front = judge.campaign.get_absolute_url()
    web(judge).post(f"{front}archive/", {"archived": "on"})
    for seat in (judge, player):
        assert (listed(api(seat)), listed(api(seat), archived=True)) == ([], ["Harbor Watch"])
        assert not web(seat).get("/").context["memberships"]
    assert front in web(player).get("/").text
    assert "This campaign is archived" in web(player).get(front).text
    assert api(judge).patch(f"/api/v1{front}", {"archived": False}).json()["archived"] is False
    assert listed(api(player)) == ["Harbor Watch"]
    undo(seat=judge)
    api(judge).patch(f"/api/v1{front}", {"name": "Pier Patrol"})
    assert listed(api(player), archived=True) == ["Pier Patrol"]


def test_deleting_needs_the_name_and_offers_the_file(web, judge, player, delete):
    make_character(player)
    page = web(judge).get(reverse("delete-campaign", args=[judge.campaign.pk])).text
    assert reverse("export-campaign", args=[judge.campaign.pk]) in page
    assert list(delete("Harbor").json()) == ["name"]
    assert (Campaign.objects.get(), at_home(player)) == (judge.campaign, {})
    assert delete("harbor  watch").status_code == 204


def test_everyone_keeps_their_heroes_with_all_their_karma(web, judge, player, delete):
    other_judge = make_seat(campaign=judge.campaign, role=Role.JUDGE)
    story = {"private_notes": "Afraid of moths."}
    rivet = create_character(seat=player, name="Rivet", build=make_build(), karma=500, story=story)
    own = {"seat": player, "character_id": rivet.pk}
    set_aside(amount=100, **own)
    pool = pools.found_pool(name="Fund", rule="approval", **own)
    pools.give_to_pool(amount=60, **own)
    petrel = {"seat": judge, "character_id": make_character(judge, "Petrel", karma=0).pk}
    pools.join_pool(pool_id=pool.pk, **petrel)
    hand_over(player=other_judge.user.username, **petrel)
    hand_over(player="judge", lend=True, **own)
    set_archived(seat=player, character_id=make_character(player, "Moth").pk, archived=True)
    set_offered(seat=judge, character_id=make_character(judge, "Spare").pk, offered=True)
    make_character(judge, "Unclaimed")
    make_character(judge, "Lurker", kind="npc")
    draft = start_rolled(seat=player, kind="hero", seed=1)

    assert delete().status_code == 204
    mine = at_home(player)
    assert (set(mine), set(at_home(judge))) == ({"Rivet", "Moth"}, {"Unclaimed"})
    assert (mine["Rivet"].karma.balance, standing_of(mine["Rivet"]).savings.balance) == (370, 100)
    assert (mine["Rivet"].dossier.private_notes, mine["Moth"].archived) == (*story.values(), True)
    assert at_home(other_judge)["Petrel"].karma.balance == 30
    assert list(drafts_of(player.user)) == [draft]
    assert web(player).get(draft.get_absolute_url(), follow=True).status_code == 200
    assert "The Judge deleted Harbor Watch. You keep Rivet." in web(player).get("/").text


def test_its_pages_and_links_end(client, web, judge, player, delete):
    links = [share(seat=judge).get_absolute_url(), f"/table/{make_link(seat=judge).code}/"]
    assert [client.get(link).status_code for link in links] == [200, 200]
    delete()
    assert [client.get(link).status_code for link in links] == [404, 404]
    assert web(player).get(reverse("revision", args=[judge.campaign.pk])).status_code == 404
    assert delete().status_code == 404


def test_a_campaign_with_one_of_everything_can_be_deleted(db):
    world = build_world()
    campaign = Campaign.objects.get(pk=world.values["campaign_id"])
    url = reverse("delete-campaign", args=[campaign.pk])
    assert world.client("judge").post(url, {"name": campaign.name}).url == "/"
    assert not Campaign.objects.filter(pk=campaign.pk).exists()
