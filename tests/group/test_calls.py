from datetime import timedelta

import pytest
from django.urls import reverse
from django.utils import timezone

from campaigns.errors import Refusal
from campaigns.journal.undo import redo, undo
from characters.attendance.services import set_here_tonight
from characters.calls import services
from characters.calls.models import Call
from characters.calls.selectors import current_call, prompt_for, tally_of
from rules.ranks import Rank
from rules.stats import Stat
from tests.factories import make_character
from tests.karma.downtime import Books


@pytest.fixture
def hero(player):
    return make_character(player, "Rivet", karma=100)


@pytest.fixture
def call(judge, hero):
    make_character(judge, "Zephyr")
    return services.call_for_roll(seat=judge, stat=Stat.INTUITION, purpose="Spot the sniper")


def statuses(seat, call):
    return {part.hero.name: part.status for part in tally_of(seat, call).parts}


def test_by_default_only_heroes_who_are_here_are_called(judge, hero, api):
    make_character(judge, "Thug", kind="npc")
    set_here_tonight(seat=judge, character_id=make_character(judge, "Away").pk, here=False)
    reply = api(judge).post(reverse("api-calls", args=[judge.campaign.pk]), {"stat": "psyche"})
    assert [result["name"] for result in reply.json()["results"]] == ["Rivet"]


def test_the_call_is_pinned_on_every_page_until_it_is_answered(player, hero, call, web):
    client, pinned = web(player), b"Rivet, roll Intuition"
    assert pinned in client.get(reverse("journal", args=[player.campaign.pk])).content
    client.post(reverse("answer-call", args=[call.pk]), {"hero": hero.pk, "die": "90"})
    assert pinned not in client.get(hero.get_absolute_url()).content
    assert statuses(player, call) == {"Rivet": "succeeded", "Zephyr": "waiting"}


@pytest.mark.parametrize(("die", "status"), [(46, "failed"), (80, "succeeded")])
def test_the_judges_intensity_sets_the_color_needed(judge, player, hero, die, status):
    # Good against Good needs yellow, which begins at 76.
    call = services.call_for_roll(seat=judge, stat=Stat.REASON, intensity=Rank.GOOD)
    services.answer_call(seat=player, call_id=call.pk, hero=hero.pk, die=die)
    assert statuses(judge, call) == {"Rivet": status}


def test_karma_spent_on_the_roll_changes_the_result(judge, player, hero, call, api):
    answer = {"hero": hero.pk, "karma": True, "die": 20}
    mine, _ = api(player).post(reverse("api-answer-call", args=[call.pk]), answer).json()["results"]
    assert mine["status"] == "deciding"
    spend = {"roll": mine["roll"], "color": "green"}
    api(player).post(reverse("api-spend-karma", args=[hero.pk]), spend)
    assert statuses(judge, call)["Rivet"] == "succeeded"


def test_nobody_rolls_twice_when_the_judge_rolls_for_the_slow(judge, player, hero, call):
    services.answer_call(seat=player, call_id=call.pk, hero=hero.pk, die=1)
    services.roll_for_the_rest(seat=judge, call_id=call.pk)
    assert statuses(judge, call)["Rivet"] == "failed"
    assert "waiting" not in statuses(judge, call).values()
    with pytest.raises(Refusal, match="already rolled"):
        services.answer_call(seat=player, call_id=call.pk, hero=hero.pk, die=100)


def test_undoing_a_roll_asks_again_and_undoing_the_call_takes_it_away(judge, player, hero, call):
    services.answer_call(seat=player, call_id=call.pk, hero=hero.pk, die=90)
    rolled = undo(seat=judge)
    assert prompt_for(player).call == call
    redo(seat=judge, entry_id=rolled.pk)
    assert statuses(player, call)["Rivet"] == "succeeded"
    undo(seat=judge, entry_id=rolled.pk)
    undo(seat=judge)
    assert prompt_for(player) is None


def test_an_ended_call_asks_nobody(judge, player, hero, call):
    services.close_call(seat=judge, call_id=call.pk)
    assert prompt_for(player) is None
    with pytest.raises(Refusal, match="ended"):
        services.answer_call(seat=player, call_id=call.pk, hero=hero.pk)


def test_a_secret_call_is_rolled_at_once(judge, player, hero):
    call = services.call_for_roll(seat=judge, stat=Stat.INTUITION, secret=True)
    assert statuses(judge, call)["Rivet"] in ("succeeded", "failed")
    assert prompt_for(player) is None


def test_a_call_needs_heroes(judge):
    for heroes in (None, [], [make_character(judge, "Thug", kind="npc").pk]):
        with pytest.raises(Refusal) as refusal:
            services.call_for_roll(seat=judge, stat=Stat.PSYCHE, heroes=heroes)
        assert refusal.value.field == "heroes"


def test_a_hero_who_gave_all_to_the_pool_may_still_declare_karma(player, hero, call, api, web):
    books = Books(api(player), hero)
    books.post("pool", name="Fund")
    books.post("pool/gifts", amount=100)
    assert "Karma (100)" in web(player).get(reverse("journal", args=[player.campaign.pk])).text
    services.answer_call(seat=player, call_id=call.pk, hero=hero.pk, die=20, karma=True)
    assert books.karma == (0, 90, 0)


def test_a_hero_who_is_away_is_asked_when_the_judge_names_them(judge, player, hero, web):
    set_here_tonight(seat=judge, character_id=hero.pk, here=False)
    call = services.call_for_roll(seat=judge, stat=Stat.INTUITION, heroes=[hero.pk])
    assert b"Rivet, roll Intuition" in web(player).get(hero.get_absolute_url()).content
    assert b"(away tonight)" in web(judge).get(call.get_absolute_url()).content


def test_an_unanswered_call_lapses_after_an_hour(judge, player, hero, call, web, api):
    Call.objects.update(created_at=timezone.now() - timedelta(minutes=59))
    assert prompt_for(player).call == call
    Call.objects.update(created_at=timezone.now() - timedelta(minutes=61))
    assert (prompt_for(player), current_call(judge)) == (None, None)
    assert b"Did not roll" in web(judge).get(call.get_absolute_url()).content
    assert api(player).get(reverse("api-call", args=[call.pk])).json()["closed"]
    with pytest.raises(Refusal, match="lapsed"):
        services.answer_call(seat=player, call_id=call.pk, hero=hero.pk)
