"""A request waits while the sheet changes under it."""

import pytest
from django.urls import reverse

from campaigns.journal.undo import undo
from campaigns.services import change_settings
from characters.models import Character
from tests.characters.sheets import patch


@pytest.fixture
def rivet(hero, judge):
    change_settings(seat=judge, options={"advancement_needs_approval": True})
    return hero(karma=1000)


@pytest.fixture
def asked_then_set(rivet, api, judge):
    """Asks for Reason 10 to 12, at 100 + 110. Then the Judge sets Reason."""

    def ask(reason):
        request = rivet.post("advancements", trait="reason", to=12)["request"]
        patch(api(judge), Character.objects.get(), abilities={"reason": reason})
        return request

    return ask


def front_page(web, seat):
    return web(seat).get(seat.campaign.get_absolute_url()).text


def test_a_cheaper_one_is_charged_the_lower_price(rivet, asked_then_set, api, web, judge):
    request = asked_then_set(11)
    assert "Reason from 11 to 12, for 110 Karma. It cost 210" in front_page(web, judge)
    rivet.by(api(judge)).send("patch", f"advancements/{request}", approve=True)
    assert (rivet.karma[0], rivet.build["abilities"]["reason"]) == (890, 12)


def test_a_dearer_one_is_never_charged_more_than_was_agreed(rivet, asked_then_set, api, web, judge):
    request = asked_then_set(9)
    for price in ({}, {"price": 300}):
        route, judged = f"advancements/{request}", rivet.by(api(judge))
        assert "now costs 300" in judged.refused(route, 409, "patch", approve=True, **price)
    assert "Allow for 210" in front_page(web, judge)
    url = reverse("decide-advancement", args=[rivet.id, request])
    assert web(judge, htmx=True).post(url, {"approve": "on", "price": 210}).status_code == 204
    assert (rivet.karma[0], rivet.build["abilities"]["reason"]) == (790, 12)


def test_one_that_is_already_on_the_sheet_charges_nothing(rivet, asked_then_set, api, web, judge):
    route = f"advancements/{asked_then_set(12)}"
    page = front_page(web, judge)
    assert ("can no longer be bought" in page, 'name="approve"' in page) == (True, False)
    rivet.by(api(judge)).refused(route, 409, "patch", approve=True)
    assert rivet.karma[0] == 1000


def test_a_refusal_is_told_to_the_player_with_the_new_price(
    rivet, asked_then_set, api, web, judge, player
):
    rivet.by(api(judge)).send("patch", f"advancements/{asked_then_set(9)}", approve=False)
    told = "turned down Rivet’s advancement: Reason from 10 to 12. It now costs 300 Karma"
    assert told in front_page(web, player)
    undo(seat=judge)
    assert told not in front_page(web, player)
