import pytest

from tests.factories import make_character
from tests.pages.scenes import Scene


@pytest.fixture
def scene(judge):
    return Scene(judge)


@pytest.fixture
def thug(judge):
    return make_character(judge, "Thug", kind="npc")


@pytest.fixture
def hero(player):
    return make_character(player, strength=37)
