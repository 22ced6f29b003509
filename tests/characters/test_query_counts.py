"""A list takes as many queries for many rows as for one."""

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from campaigns.services import change_settings
from characters.advancement.services import advance
from characters.calls.services import call_for_roll
from characters.karma.pools import found_pool
from rules.growth import Raise
from rules.stats import Stat
from tests.factories import make_character


def call(judge, player, hero):
    call_for_roll(seat=judge, stat=Stat.INTUITION, heroes=[hero.pk], secret=True)


def ask_to_advance(judge, player, hero):
    assert advance(seat=player, character_id=hero.pk, plan=Raise("reason"))


def found(judge, player, hero):
    found_pool(seat=player, character_id=hero.pk, name=hero.name)


@pytest.mark.parametrize(
    ("route", "add"), [("api-calls", call), ("api-waiting", ask_to_advance), ("api-pools", found)]
)
def test_more_rows_take_no_more_queries(api, judge, player, route, add):
    change_settings(seat=judge, options={"advancement_needs_approval": True})
    player.campaign.refresh_from_db()
    client, counts = api(judge), []
    for rows, name in enumerate(("Rivet", "Zephyr", "Moth"), 1):
        add(judge, player, make_character(player, name, karma=5000))
        with CaptureQueriesContext(connection) as queries:
            reply = client.get(reverse(route, args=[judge.campaign.pk]))
        assert len(reply.json()["results"]) == rows
        counts.append(len(queries))
    assert counts[2] <= counts[0]
