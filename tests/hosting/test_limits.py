"""Each limit is lowered to what is there already, and one more is refused."""

import pytest
from rest_framework.throttling import SimpleRateThrottle

from campaigns.errors import Refusal
from campaigns.invitations.services import accept_invitation, create_invitation
from campaigns.rates import TooMany
from campaigns.services import create_campaign
from characters.portraits.services import set_portrait
from combat.encounters.services import create_encounter
from combat.models import Encounter
from combat.odds.services import plan_run
from tests.factories import UserFactory, make_character
from uhweb.campaign_file.services import import_campaign
from uhweb.campaign_file.writing import export_campaign
from uhweb.sample import create_sample_campaign


def test_no_way_into_a_campaign_passes_an_accounts_limit(judge, player, monkeypatch):
    other = create_campaign(user=judge.user, name="Another")
    code = create_invitation(seat=other).code
    monkeypatch.setattr("campaigns.services.MOST_CAMPAIGNS", 1)
    for way_in in (
        lambda: create_campaign(user=player.user, name="Mine"),
        lambda: accept_invitation(user=player.user, code=code),
        lambda: import_campaign(user=player.user, data=export_campaign(other)),
    ):
        with pytest.raises(Refusal, match="1 campaigns at most"):
            way_in()
    assert player.user.memberships.count() == 1


def test_a_full_campaign_turns_away_only_newcomers(judge, player, monkeypatch):
    monkeypatch.setattr("campaigns.invitations.services.MOST_MEMBERS", 2)
    code = create_invitation(seat=judge).code
    assert accept_invitation(user=player.user, code=code).campaign == judge.campaign
    with pytest.raises(Refusal, match="2 members at most"):
        accept_invitation(user=UserFactory(), code=code)


def test_a_campaign_holds_only_so_many_encounters(judge, monkeypatch):
    monkeypatch.setattr("combat.encounters.services.MAX_ENCOUNTERS", 1)
    create_encounter(seat=judge, name="Pier 9")
    with pytest.raises(Refusal, match="1 encounters at most"):
        create_encounter(seat=judge, name="Pier 10")


def test_a_campaign_holds_only_so_many_different_pictures(player, monkeypatch):
    monkeypatch.setattr("characters.portraits.services.MAX_PICTURES", 1)
    hero, twin = make_character(player), make_character(player, "Twin")
    set_portrait(seat=player, character_id=hero.pk, webp=b"first")
    set_portrait(seat=player, character_id=twin.pk, webp=b"first")
    with pytest.raises(Refusal, match="1 pictures at most"):
        set_portrait(seat=player, character_id=hero.pk, webp=b"second")


def test_one_judges_many_odds_do_not_hold_up_another(db, rate_limits, monkeypatch):
    monkeypatch.setitem(SimpleRateThrottle.THROTTLE_RATES, "odds", "1/minute")
    for _ in range(2):
        seat = create_sample_campaign(user=UserFactory())
        fight = Encounter.objects.get(campaign=seat.campaign, name="Ambush at Pier 9")
        plan_run(seat=seat, encounter_id=fight.pk)
        with pytest.raises(TooMany):
            plan_run(seat=seat, encounter_id=fight.pk)
