import pytest
from django.db import transaction

from campaigns.live.shared_reads import shared_read
from rules.combat import actions
from rules.harm.treatments import Damage
from tests.factories import make_character
from tests.pages.scenes import Scene

pytestmark = pytest.mark.django_db(transaction=True)


def test_a_read_serves_every_caller_until_the_revision_rises(judge):
    campaign, answers = judge.campaign, iter([["first"], ["second"]])

    def read():
        return shared_read(campaign, "news", lambda: next(answers))

    assert read() == read() == ["first"]
    campaign.revision += 1
    assert read() == ["second"]


def test_what_a_transaction_reads_is_not_shared(judge):
    with transaction.atomic():
        shared_read(judge.campaign, "news", lambda: "rolled back")

    assert shared_read(judge.campaign, "news", lambda: "kept") == "kept"


def test_a_player_who_reads_after_the_judge_gets_no_secret(judge, player, web):
    scene = Scene(judge)
    (shade,) = scene.add(make_character(judge, "Shade", kind="npc", unique=True), hidden=True)
    scene.do(actions.Advance())
    scene.do(actions.Treat((shade,), Damage(1)))
    tracker = scene.encounter.get_absolute_url()

    assert "Shade" in web(judge).get(tracker).text
    assert "Shade" not in web(player).get(tracker).text
