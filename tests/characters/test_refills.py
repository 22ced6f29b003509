import pytest
from django.urls import reverse

from campaigns.journal.undo import undo
from tests.characters.sheets import ABILITIES, act, create


@pytest.fixture
def hero(api, player):
    power = {"name": "Growth", "number": 30, "limitations": [{"name": "Single Use"}]}
    return create(api(player), player, {"name": "Ember", "abilities": ABILITIES, "powers": [power]})


@pytest.fixture
def grows(api, player, hero):
    def grows():
        reply = act(api(player), "api-character-switch", hero, power="Growth", on=True)
        act(api(player), "api-character-switch", hero, power="Growth", on=False)
        return reply.status_code == 200

    return grows


def test_the_judge_refills_from_the_sheet_what_the_clock_never_would(
    web, judge, player, hero, grows
):
    sheet, refill = hero.get_absolute_url(), reverse("refill", args=[hero.pk])
    assert refill not in web(judge).get(sheet).text
    assert [grows(), grows()] == [True, False]
    assert refill in web(judge).get(sheet).text
    assert refill not in web(player).get(sheet).text

    web(judge).post(refill, {"item": hero.build["powers"][0]["id"]})
    assert "is refilled." in web(player).get(sheet).text
    assert [grows(), grows()] == [True, False]


def test_a_refill_needs_a_spent_use_and_can_be_undone(api, judge, hero, grows):
    grows()
    replies = [act(api(judge), "api-refill", hero, item="growth") for _ in range(2)]
    assert [reply.status_code for reply in replies] == [200, 400]

    undo(seat=judge)
    assert not grows()
