import pytest

from campaigns.journal.undo import undo
from rules.build import Identity
from rules.popularity import REPUTES, moved
from tests.factories import make_character

HERO, CIVILIAN = Identity.HERO, Identity.CIVILIAN


@pytest.mark.parametrize(
    ("deed", "before", "after"),
    [
        ("villain", (20, 6), (22, 6)),
        ("rescue", (20, 6), (22, 6)),
        ("charity", (20, 6), (21, 6)),
        ("beaten", (3, 6), (-2, 6)),
        ("press", (20, 6), (15, 6)),
        ("accused", (21, 6), (11, 6)),
        ("accused", (-8, 6), (-8, 6)),
        ("cleared", (10, 6), (20, 6)),
        ("convicted", (20, 6), (0, 6)),
        ("convicted", (-8, 6), (-8, 6)),
        ("exposed", (20, 6), (6, 6)),
        ("exposed", (-4, 6), (-4, -4)),
    ],
)
def test_what_the_city_thinks(deed, before, after):
    scores = moved({HERO: before[0], CIVILIAN: before[1]}, HERO, REPUTES[deed])
    assert (scores[HERO], scores[CIVILIAN]) == after


def test_one_tap_moves_one_identity_and_can_be_undone(hero, web, api, judge, player):
    rivet = hero(pri=20, sec=6)
    before, page = rivet.build, web(judge, htmx=True)
    url = f"/characters/{rivet.id}/popularity/"
    assert page.post(url, {"deed": "press", "identity": "civilian"}).status_code == 204
    assert (rivet.build["popularity"], rivet.build["secondaries"]) == (20, {"sec": 1})
    journal = api(player).get(f"/api/v1/campaigns/{judge.campaign.pk}/journal/").json()
    told = journal["results"][0]["text"]
    assert told == "Attacked by the press: Rivet −5 Popularity as a civilian."
    undo(seat=judge)
    assert rivet.build == before
    assert page.post(url, {"reason": "Luck"}).json()["errors"] == {"amount": ["Give an amount."]}


def test_a_hidden_npcs_popularity_is_not_told(api, judge, player):
    lurker = make_character(judge, "Lurker", kind="npc", unique=True)
    reply = api(judge).post(f"/api/v1/characters/{lurker.pk}/popularity/", {"amount": -7})
    assert reply.json()["results"] == [{"identity": "hero", "amount": -7, "score": -7}]
    assert "Lurker" not in api(player).get(f"/api/v1/campaigns/{judge.campaign.pk}/journal/").text
