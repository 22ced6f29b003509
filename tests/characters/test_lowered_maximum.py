"""Wounds taken under one maximum Health, carried to a lower one."""

import pytest
from msgspec.structs import replace

from rules.build import Form
from rules.stats import Stat
from tests.factories import CharacterFactory, make_build
from uhweb.clock.passing import Move
from uhweb.clock.services import move_clock

SUIT = Form(id="suit", name="Suit", abilities={Stat.STRENGTH: 80, Stat.ENDURANCE: 40})


@pytest.fixture
def post(api, player):
    """The hero has Health 34, and 140 in the suit, where they have taken 100."""
    build = replace(make_build(strength=4), forms=(SUIT,))
    url = f"/api/v1/characters/{CharacterFactory(seat=player, build=build).pk}/"

    def post(route, **body):
        assert api(player).post(f"{url}{route}/", body).status_code < 300
        sheet = api(player).get(url).json()
        return sheet["health"]["current"], [each["kind"] for each in sheet["conditions"]]

    post("form", form="suit")
    assert post("damage", amount=100) == (40, [])
    return post


def test_healing_in_the_weaker_form_gives_back_only_what_was_healed(post):
    assert post("form", form=None) == (0, ["unconscious"])
    assert post("heal", amount=1) == (0, ["unconscious"])
    assert post("form", form="suit") == (41, [])


def test_time_in_the_weaker_form_heals_at_its_own_rate(post, judge):
    post("form", form=None)
    # Good Endurance heals a point in 300 turns, which is two an hour.
    move_clock(seat=judge, move=Move(5, "hours"))
    assert post("form", form="suit") == (50, [])


def test_waking_from_a_further_blow_gives_back_only_the_endurance_number(post, judge):
    post("form", form=None)
    post("damage", amount=1, dice={"zero_health": 90, "out_for": 1})
    move_clock(seat=judge, move=Move(1, "turns"))
    assert post("form", form="suit") == (50, [])
