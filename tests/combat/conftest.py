import pytest

from tests.combat.maps import MappedBout


@pytest.fixture
def mapped(api, judge, player):
    return MappedBout(api(judge), api(player), judge.campaign.pk)
