from datetime import timedelta

import pytest
from django.utils import timezone

from combat.encounters.combatants import Entrant
from combat.encounters.services import create_encounter
from combat.odds import services
from combat.odds.models import OddsRun
from combat.odds.selectors import latest_report
from tests.factories import make_character


@pytest.fixture
def duel(judge):
    rivals = make_character(judge), make_character(judge, "Thug", kind="npc")
    entrants = [Entrant(character=character.pk) for character in rivals]
    return {
        "seat": judge,
        "encounter_id": create_encounter(seat=judge, name="Duel", entrants=entrants).pk,
    }


def test_the_api_answers_with_wins_and_draws_repeats_a_seed_and_changes_nothing(duel, judge, api):
    url, entries = (
        f"/api/v1/encounters/{duel['encounter_id']}/odds/",
        judge.campaign.entries.count(),
    )
    first, second = (api(judge).post(url, {"fights": 50, "seed": 1}).json() for _ in range(2))
    assert first == second
    assert first["wins"]["heroes"] + first["wins"]["foes"] + first["draws"] == 50
    assert judge.campaign.entries.count() == entries


def test_odds_need_two_sides(judge, api):
    empty = create_encounter(seat=judge, name="Nobody")
    assert api(judge).post(f"/api/v1/encounters/{empty.pk}/odds/", {}).status_code == 400


def test_a_canceled_run_stops_its_process(duel):
    run = services.plan_run(fights=10_000, **duel)
    services.cancel_run(**duel)
    services.see_through(run)
    report = latest_report(*duel.values())
    assert (report.status, report.tally.fights) == ("canceled", 0)


def test_a_run_whose_server_went_away_is_reported_as_failed(duel):
    services.plan_run(**duel)
    OddsRun.objects.update(heard_at=timezone.now() - timedelta(hours=1))
    assert latest_report(*duel.values()).status == "failed"
