"""A refresh is the live part alone, and an action's reply carries it."""

import pytest
from django.urls import reverse

from tests.factories import make_character, make_seat

REFRESH = {"X-Live-Refresh": "true"}


def next_up(client, scene, page):
    url = reverse("next", args=[scene.encounter.pk])
    return client.post(url, headers={"X-Live-Page": page})


def test_a_refresh_is_only_the_title_and_the_page(web, judge, scene):
    html = web(judge, htmx=True).get(scene.encounter.get_absolute_url(), headers=REFRESH).text
    assert html.split()[0] == "<title>Pier"
    assert html.rstrip().endswith("</div>")
    assert [tag for tag in ("<html", "<body", "<script", 'id="drawer"') if tag in html] == []


def test_a_panel_on_a_page_of_its_own_is_refreshed_as_a_page(web, judge, scene):
    url = reverse("treat-many", args=[scene.encounter.pk])
    assert 'id="page"' in web(judge, htmx=True).get(url, headers=REFRESH).text
    assert 'id="page"' not in web(judge, htmx=True).get(url).text


def test_an_actions_reply_is_the_page_as_it_then_stands(web, judge, scene, hero):
    scene.add(hero)
    reply = next_up(web(judge, htmx=True), scene, scene.encounter.get_absolute_url())
    judge.campaign.refresh_from_db()
    assert reply["X-Live-Revision"] == str(judge.campaign.revision)
    assert "Turn 1" in reply.text
    assert "<html" not in reply.text


def test_the_pages_query_is_kept(web, judge, scene, hero):
    scene.add(hero)
    page = reverse("journal", args=[judge.campaign.pk]) + "?q=z%C3%A9bra"
    assert 'value="zébra"' in next_up(web(judge, htmx=True), scene, page).text


@pytest.mark.parametrize("address", ["", "elsewhere", "/no/such/page/", "/%ff%00/", "/api/v1/"])
def test_with_no_page_to_draw_the_action_still_counts(web, judge, scene, hero, address):
    scene.add(hero)
    assert next_up(web(judge, htmx=True), scene, address).status_code == 204
    assert scene.table.fight.turn == 1


def test_it_carries_no_page_that_its_reader_may_not_open(web, judge, scene, hero):
    scene.add(hero)
    theirs = make_character(make_seat(role="judge"), "Secret").get_absolute_url()
    assert next_up(web(judge, htmx=True), scene, theirs).status_code == 204


def test_a_refusal_carries_no_page(web, player, scene, hero):
    scene.add(hero)
    reply = next_up(web(player, htmx=True), scene, scene.encounter.get_absolute_url())
    assert (reply.status_code, "X-Live-Revision" in reply) == (403, False)
