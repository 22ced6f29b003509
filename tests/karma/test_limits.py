"""Each limit is lowered to one, and a second is refused."""

from functools import partial

import pytest

from campaigns.errors import Refusal
from campaigns.journal.reading import latest_in_effect
from campaigns.journal.undo import undo
from campaigns.services import change_settings
from characters.karma.pools import found_pool
from characters.karma.services import adjust_karma
from tests.factories import make_character
from tests.karma.downtime import pass_days


def test_a_campaign_has_only_so_many_pools(judge, monkeypatch):
    monkeypatch.setattr("characters.karma.pools.MOST_POOLS", 1)
    found_pool(seat=judge, character_id=make_character(judge).pk, name="Fund")
    with pytest.raises(Refusal, match="1 pools at most"):
        found_pool(seat=judge, character_id=make_character(judge, "Petrel").pk, name="Other")


def test_only_so_many_requests_wait_for_the_judge(hero, judge, monkeypatch):
    monkeypatch.setattr("characters.advancement.services.MOST_WAITING", 1)
    change_settings(seat=judge, options={"advancement_needs_approval": True})
    rivet = hero(karma=1000)
    rivet.post("advancements", trait="reason")
    assert "1 requests are waiting" in rivet.refused("advancements", trait="psyche")


def test_a_character_takes_only_so_many_loans(hero, judge, monkeypatch):
    monkeypatch.setattr("characters.resources.purchases.MOST_LOANS", 1)
    rivet, boat = hero(), {"name": "Boat", "price": "Gd", "loan": True, "die": 100}
    rivet.post("purchases", **boat)
    pass_days(judge, 8)
    assert "1 loans at most" in rivet.refused("purchases", **boat)


def test_an_account_holds_no_more_than_a_file_can_carry(judge):
    rivet = make_character(judge, karma=999_999_998)
    here = {"seat": judge, "character_id": rivet.pk}
    adjust_karma(**here, amount=-5)
    loss = latest_in_effect(judge)
    adjust_karma(**here, amount=6)
    for one_too_many in (
        partial(adjust_karma, **here, amount=1),
        partial(undo, seat=judge, entry_id=loss.pk),
    ):
        with pytest.raises(Refusal, match="999,999,999 Karma at most"):
            one_too_many()
