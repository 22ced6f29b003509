import pytest
from django.urls import reverse

from campaigns.journal.undo import undo
from characters.karma.services import adjust_karma
from characters.rolls.services import RollOrder, roll
from characters.services import set_visibility
from combat.encounters.combatants import Entrant
from combat.encounters.services import create_encounter
from rules.tries import Try
from tests.factories import make_character
from uhweb.journal import search


def headlines(seat, **query):
    return [story.headline for story in search.find(seat, **query).stories]


@pytest.fixture
def hero(judge, player):
    hero = make_character(player, "Éclair")
    adjust_karma(seat=judge, character_id=hero.pk, amount=5, reason="Saved 100% of the cats")
    order = RollOrder(attempt=Try(trait="agility"), die=99)
    roll(seat=player, character_id=hero.pk, order=order)
    return hero


@pytest.mark.parametrize("q", ["gains", "ECLAIR cats", "100%"])
def test_a_search_matches_the_words_that_are_read(player, hero, q):
    assert headlines(player, q=q) == ["Éclair gains 5 Karma."]


@pytest.mark.parametrize("q", ["karma_adjusted", "gains agility", "c_ts"])
def test_a_search_matches_nothing_else(player, hero, q):
    assert headlines(player, q=q) == []


def test_a_player_cannot_find_a_masked_foe_by_the_real_name(judge, player):
    boss = make_character(judge, "Mayor", kind="npc", unique=True)
    create_encounter(seat=judge, name="Pier", entrants=[Entrant(character=boss.pk, alias="Ghost")])
    assert len(headlines(judge, q="mayor")) == 2
    assert headlines(player, q="mayor") == []
    assert len(headlines(player, q="ghost")) == 1


def test_a_player_cannot_filter_by_someone_known_only_by_name(judge, player, api):
    boss = make_character(judge, "Mayor", kind="npc")
    set_visibility(seat=judge, character_id=boss.pk, visibility="known")
    url = reverse("api-journal", args=[judge.campaign.pk])
    assert api(player).get(url, {"about": boss.pk}).status_code == 404


def test_filters_narrow_the_journal(judge, player, hero):
    thug = make_character(judge, "Thug", kind="npc")
    rolled = ["Éclair rolls Agility and succeeds."]
    assert headlines(player, show="rolls") == rolled
    assert headlines(player, by="judge") == ["Éclair gains 5 Karma."]
    assert headlines(judge, about=thug.pk) == ["Thug joins the roster."]
    assert headlines(judge, show="secret") == ["Thug joins the roster."]
    assert headlines(player, show="secret") == headlines(player, show="fights") == []
    undo(seat=judge, entry_id=search.find(judge, show="rolls").stories[0].id)
    assert headlines(player, show="undone") == rolled


def test_a_long_journal_is_searched_newest_first_and_says_when_it_is_done(
    player, hero, monkeypatch
):
    monkeypatch.setattr(search, "WORDED_AT_ONCE", 2)
    searches = [search.find(player, q="éclair") for _ in range(2)]
    assert [(len(found.stories), found.complete) for found in searches] == [(2, False), (3, True)]
