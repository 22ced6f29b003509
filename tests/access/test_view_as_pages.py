"""A Judge who views as a player can open every page that the player can."""

from tests.access.test_view_as import tries, viewer  # noqa: F401 - a fixture

OF_THE_PLAYERS_OWN = {"bring-character", "edit-character"}
"""One lists the player's other campaigns, and one holds their private notes."""


def test_every_page_of_the_players_opens(world, viewer):  # noqa: F811
    player, refused, opened = world.client("owner"), set(), set()
    for route, method in tries(world, reading=True):
        if route.call(player, method, world.values).status_code == 200:
            ours = route.call(viewer, method, world.values)
            (opened if ours.status_code == 200 else refused).add(route.name)
    assert refused == OF_THE_PLAYERS_OWN
    assert {"sheet", "creation-record", "character-history"} <= opened
