import os
from datetime import timedelta

import msgspec
import pytest
from django.utils import timezone

from campaigns.models import Campaign
from combat.encounters.combatants import Entrant, add_combatants
from combat.encounters.services import create_encounter
from combat.odds import services
from combat.odds.models import OddsRun
from combat.odds.selectors import latest_report
from rules.odds.processes import start_worker
from rules.odds.simulation import Tally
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


@pytest.mark.system
def test_only_one_run_at_a_time_has_the_spare_cores(duel, judge, monkeypatch):
    asked = []
    monkeypatch.setattr(services, "spare_cores", lambda: 7)
    monkeypatch.setattr(services, "start_worker", lambda ask: asked.append(ask) or start_worker())
    entrants = [Entrant(character=each.pk) for each in judge.campaign.characters.all()]
    other = create_encounter(seat=judge, name="Rematch", entrants=entrants)
    first = services.plan_run(fights=1, **duel)
    services.see_through(services.plan_run(seat=judge, encounter_id=other.pk, fights=1))
    services.see_through(first)
    assert asked == ["--cores=1", "--cores=7"]


def test_a_run_under_way_shows_its_verdict_so_far(duel, judge, web):
    services.plan_run(**duel)
    page = f"/encounters/{duel['encounter_id']}/odds/?progress"
    assert 'class="verdict"' not in web(judge).get(page).text
    tally = Tally(fights=20, wins={"heroes": 19, "foes": 1}, turns={3: 20})
    OddsRun.objects.update(tally=msgspec.to_builtins(tally, str_keys=True))
    shown = web(judge).get(page).text
    for words in ('class="verdict">easy<', "so far", "95.0%", "20 of 1000 fights", "?progress"):
        assert words in shown


def test_a_run_whose_server_went_away_is_reported_as_failed(duel):
    services.plan_run(**duel)
    OddsRun.objects.update(heard_at=timezone.now() - timedelta(seconds=10))
    assert latest_report(*duel.values()).status == "failed"


def test_a_run_has_a_heartbeat_while_its_worker_is_silent():
    reading, writing = os.pipe()
    with os.fdopen(reading, "rb") as output:
        beats = services._heartbeats(output)
        assert next(beats) == {}
        os.write(writing, b'{"fights": 1}\n{"fights": 2}\n{"figh')
        os.close(writing)
        assert [beat for beat in beats if beat][-1] == {"tally": {"fights": 2}}


@pytest.mark.system
def test_a_verdict_is_current_only_while_the_fight_is_as_it_was(duel, judge, api, web):
    key = duel["encounter_id"]
    ogre = make_character(judge, "Ogre", kind="npc", strength=50, powers={"Body Armor": 30})
    url, page = f"/api/v1/encounters/{key}/odds/", f"/encounters/{key}/odds/"
    add_combatants(entrants=[Entrant(character=ogre.pk)], **duel)
    assert api(judge).post(url, {"fights": 5, "seed": 1}).json()["stale"] is False
    Campaign.objects.update(clock=3600)
    assert 'class="verdict"' in web(judge).get(page).text

    add_combatants(entrants=[Entrant(character=ogre.pk)], **duel)
    assert api(judge).get(url).json()["stale"] is True
    shown = web(judge).get(page).text
    assert "The fight has changed" in shown
    assert 'class="verdict"' not in shown

    api(judge).post(f"/api/v1/campaigns/{judge.campaign.pk}/undo/", {})
    assert api(judge).get(url).json()["stale"] is False
