import pytest

from stories.adventures import services
from tests.factories import make_character


@pytest.fixture
def adventure(judge):
    return services.create_adventure(seat=judge, name="The Bell")


@pytest.fixture
def scene(judge, adventure):
    return services.add_scene(seat=judge, adventure_id=adventure.pk, name="The docks")


@pytest.fixture
def hero(player):
    return make_character(player, karma=0)
