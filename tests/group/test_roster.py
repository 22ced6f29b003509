import pytest
from django.urls import reverse

from campaigns.journal.undo import undo
from characters.roster import page
from characters.roster.selectors import labels_in_use, search_roster
from characters.roster.services import set_labels
from characters.services import set_visibility
from tests.factories import make_character


@pytest.fixture
def cast(judge, player):
    for character, team, tags in (
        (make_character(player, "Éclair", strength=100), "Watch", ["Flier, tech"]),
        (make_character(judge, "Anvil", strength=9), "Watch", ["technique"]),
        (make_character(judge, "Mayor", kind="npc", strength=30), "Cabal", ["traitor"]),
    ):
        set_labels(seat=judge, character_id=character.pk, team=team, tags=tags)
    set_visibility(seat=judge, character_id=character.pk, visibility="known")


def names(seat, **query):
    return [character.name for character in search_roster(seat, **query)]


@pytest.mark.usefixtures("cast")
class TestSearching:
    def test_words_match_names_players_teams_and_tags(self, player):
        for q in ("éCL", "player", "watch flier"):
            assert names(player, q=q) == ["Éclair"]
        assert names(player, q=".*") == []

    def test_a_tag_is_matched_whole(self, player):
        assert names(player, tag="tech") == ["Éclair"]

    def test_abilities_sort_as_numbers(self, judge):
        assert names(judge, sort="-strength") == ["Éclair", "Mayor", "Anvil"]

    def test_an_npc_known_by_name_gives_away_no_label_and_no_rank(self, judge, player, web):
        for query in ({"q": "cabal"}, {"team": "Cabal"}, {"tag": "traitor"}):
            assert (names(judge, **query), names(player, **query)) == (["Mayor"], [])
        assert names(player, sort="strength") == ["Anvil", "Éclair"]
        shown = web(player).get(reverse("roster", args=[player.campaign.pk])).text
        assert ("Mayor" in shown, "Cabal" in shown, "traitor" in shown) == (True, False, False)

    def test_a_later_page_keeps_the_sort(self, judge, web, monkeypatch):
        monkeypatch.setattr(page, "ON_A_PAGE", 2)
        url = reverse("roster", args=[judge.campaign.pk])
        assert "?sort=strength&amp;page=2" in web(judge).get(url, {"sort": "strength"}).text
        last = web(judge).get(url, {"sort": "strength", "page": 2}).context["rows"]
        assert [row.card.name for row in last] == ["Éclair"]


def test_labels_are_tidied_and_can_be_undone(player, api):
    url = reverse("api-labels", args=[make_character(player).pk])
    reply = api(player).put(url, {"team": "Watch", "tags": ["Tech", " tech , flier"]}).json()
    assert (reply["team"], reply["tags"]) == ("Watch", ["flier", "tech"])
    undo(seat=player)
    assert labels_in_use(player) == ([], [])
