from dataclasses import replace

import pytest

from campaigns.errors import AlreadyDone, Refusal
from characters.health.services import treat_character
from characters.ownership import claim, set_offered
from characters.rolls.services import RollOrder, roll
from rules.harm.treatments import Damage
from rules.tries import Try
from tests.factories import make_character, make_seat
from tests.threads import at_once

WRITERS = 20

pytestmark = pytest.mark.django_db(transaction=True)


def all_at_once(write):
    """Runs write(0) to write(19) on threads of their own, and gives what each was refused with."""

    def writer(number):
        try:
            write(number)
        except ValueError as refusal:
            return refusal

    return [refusal for refusal in at_once(writer, range(WRITERS)) if refusal]


def test_twenty_writers_lose_nothing(judge):
    hero = make_character(judge, endurance=500)

    def wound(number):
        for _ in range(5):
            treat_character(seat=judge, character_id=hero.pk, treatment=Damage(1))

    assert all_at_once(wound) == []
    hero.vitals.refresh_from_db()
    assert hero.vitals.damage == WRITERS * 5
    sequences = judge.campaign.entries.order_by("sequence").values_list("sequence", flat=True)
    assert list(sequences) == list(range(1, WRITERS * 5 + 2))


def test_twenty_sendings_of_one_action_apply_once(judge):
    hero, seat = make_character(judge), replace(judge, action_key="one tap")
    refusals = all_at_once(
        lambda _: treat_character(seat=seat, character_id=hero.pk, treatment=Damage(5))
    )
    hero.vitals.refresh_from_db()
    assert hero.vitals.damage == 5
    assert [type(refusal) for refusal in refusals] == [AlreadyDone] * (WRITERS - 1)


def test_the_last_karma_is_spent_once(player):
    hero = make_character(player, karma=10)
    order = RollOrder(attempt=Try(trait="strength"), karma=True)
    refusals = all_at_once(lambda _: roll(seat=player, character_id=hero.pk, order=order))
    hero.karma.refresh_from_db()
    assert (hero.karma.balance, len(refusals)) == (0, WRITERS - 1)


def test_one_player_gets_the_hero_that_all_claim(judge):
    hero = make_character(judge)
    set_offered(seat=judge, character_id=hero.pk, offered=True)
    players = [make_seat(campaign=judge.campaign) for _ in range(WRITERS)]
    refusals = all_at_once(lambda number: claim(seat=players[number], character_id=hero.pk))
    assert [type(refusal) for refusal in refusals] == [Refusal] * (WRITERS - 1)
