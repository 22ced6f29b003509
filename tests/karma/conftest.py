import pytest

from tests.factories import make_character
from tests.karma.downtime import Books


@pytest.fixture
def hero(api, player):
    """hero(name, ...) makes one of the player's, and gives its books."""
    return lambda name="Rivet", **sheet: Books(api(player), make_character(player, name, **sheet))


@pytest.fixture
def award(api, judge):
    def award(expect=200, **body):
        url = f"/api/v1/campaigns/{judge.campaign.pk}/awards/"
        reply = api(judge).post(url, body, format="json")
        assert reply.status_code == expect, reply.content
        return reply.json()

    return award
