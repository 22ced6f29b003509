from datetime import date, time

import pytest

from campaigns.journal.undo import redo, undo
from campaigns.models import Campaign
from characters.bodies import body_of
from characters.health.services import treat_character
from characters.models import Character, Visibility
from characters.services import set_visibility
from combat.encounters.combatants import Entrant, add_combatants
from combat.encounters.services import change_encounter, create_encounter
from combat.models import Combatant
from combat.play.services import perform
from rules.combat.actions import NewTurn, Treat
from rules.harm.conditions import Kind
from rules.harm.treatments import Damage, Impose
from tests.factories import make_character
from uhweb.clock.passing import Move
from uhweb.clock.services import move_clock, set_start


@pytest.fixture
def url(judge):
    set_start(seat=judge, start_date=date(2030, 5, 14), start_time=time(21, 40))
    return f"/api/v1/campaigns/{judge.campaign.pk}/clock/"


def hurt(seat, character, *treatments):
    for treatment in treatments or [Damage(30)]:
        treat_character(seat=seat, character_id=character.pk, treatment=treatment)
    return character


def body(character):
    return body_of(Character.objects.get(pk=character.pk))


def test_the_preview_says_what_the_move_then_does_and_changes_nothing(api, judge, player, url):
    rivet, move = hurt(judge, make_character(player)), {"amount": 3, "unit": "hours"}
    preview = api(judge).get(f"{url}preview/", move).json()
    assert preview["lines"] == ["Rivet regains 6 Health (now 16 of 40)."]
    assert body(rivet).health == 10
    moved = api(judge).post(url, move).json()
    assert moved["lines"] == ["3 hours later, it is Wed 15 May 2030, 00:40.", *preview["lines"]]
    assert api(player).get(url).json()["date"] == preview["date"] == "2030-05-15T00:40:00"
    assert body(rivet).health == 16


def test_a_move_and_a_new_start_can_be_undone_and_redone(api, judge, url):
    rivet = hurt(judge, make_character(judge))
    entry = move_clock(seat=judge, move=Move(1, "weeks"))
    api(judge).put(url, {"start_date": "1962-08-01", "start_time": "09:30"})
    assert api(judge).get(url).json()["date"] == "1962-08-08T09:30:00"
    undo(seat=judge)
    undo(seat=judge)
    assert (api(judge).get(url).json()["date"], body(rivet).health) == ("2030-05-14T21:40:00", 10)
    redo(seat=judge, entry_id=entry.pk)
    assert body(rivet).health == 40


def test_stored_remainders_make_seven_days_a_week(judge):
    giant = make_character(judge, strength=500, endurance=4)
    hurt(judge, giant, Damage(500), Impose(Kind.IMPAIRED))
    move_clock(seat=judge, move=Move(1, "weeks"))
    at_once = body(giant).vitals
    undo(seat=judge)
    for _ in range(7):
        move_clock(seat=judge, move=Move(1, "days"))
    assert body(giant).vitals == at_once
    assert (at_once.damage, at_once.endurance_lost) == (500 - 7 * 14_400 // 500, 0)


def test_care_and_the_classic_rate_speed_healing(api, judge, player, url):
    rivet = hurt(judge, make_character(player))
    reply = api(player).post(f"/api/v1/characters/{rivet.pk}/care/", {"under_care": True})
    assert reply.json()["under_care"]
    options = {"options": {"classic_healing": True}}
    api(judge).patch(f"/api/v1/campaigns/{judge.campaign.pk}/", options, format="json")
    api(judge).post(url, {"amount": 1, "unit": "hours"})
    assert body(rivet).health == 30


@pytest.mark.parametrize("visibility", [Visibility.HIDDEN, Visibility.KNOWN])
def test_players_read_nothing_of_an_npcs_recovery(api, judge, player, visibility):
    npc = hurt(judge, make_character(judge, "Undertow", kind="npc", unique=True))
    set_visibility(seat=judge, character_id=npc.pk, visibility=visibility)
    move_clock(seat=judge, move=Move(1, "days"))
    latest = api(player).get(f"/api/v1/campaigns/{judge.campaign.pk}/journal/").json()["results"][0]
    assert (len(latest["lines"]), body(npc).health) == (1, 40)
    assert "Undertow" not in str(latest)


@pytest.mark.parametrize("unaided", [False, True])
def test_the_dying_get_aid_first_unless_the_judge_says_not(api, judge, url, unaided):
    rivet = hurt(judge, make_character(judge), Impose(Kind.DYING))
    move = {"amount": 1, "unit": "days", "unaided": unaided}
    preview = api(judge).get(f"{url}preview/", move).json()
    assert ("death’s door" if unaided else "gets aid") in " ".join(preview["lines"])
    api(judge).post(url, move)
    assert (body(rivet).conscious, body(rivet).vitals.death_due) == (not unaided, unaided)


def test_a_running_fight_holds_the_clock_and_a_paused_one_lives_through_it(api, judge, url):
    thug = make_character(judge, "Thug", kind="npc")
    bystander = hurt(judge, make_character(judge))
    fight = {"seat": judge, "encounter_id": create_encounter(seat=judge, name="Pier 9").pk}
    (copy,) = add_combatants(entrants=[Entrant(character=thug.pk)], **fight)
    perform(action=Treat((copy,), Damage(9)), **fight)
    perform(action=NewTurn(), **fight)
    turn = perform(action=NewTurn(), **fight).entry
    assert not turn.changes.filter(key=bystander.vitals_id).exists()

    move = {"amount": 1, "unit": "hours"}
    assert "End or pause it" in api(judge).post(url, move).json()["detail"]
    change_encounter(paused=True, **fight)
    assert "“Pier 9” is paused" in api(judge).get(f"{url}preview/", move).json()["warnings"][0]
    api(judge).post(url, move)
    assert Combatant.objects.get().vitals.damage == 7
    change_encounter(paused=False, **fight)
    perform(action=NewTurn(), **fight)
    assert Campaign.objects.get().clock == 6 + 3600 + 6


@pytest.mark.parametrize(
    ("move", "field"),
    [({"amount": 0}, "amount"), ({"amount": 10**9}, "amount"), ({"unit": "eons"}, "unit")],
)
def test_a_bad_move_names_its_field(api, judge, url, move, field):
    reply = api(judge).post(url, {"amount": 1, "unit": "days"} | move)
    assert (reply.status_code, list(reply.json())) == (400, [field])


def test_a_month_is_thirty_days_on_the_page_and_in_the_api(api, web, judge, url):
    assert (
        api(judge).post(url, {"amount": 1, "unit": "months"}).json()["date"]
        == "2030-06-13T21:40:00"
    )
    page = url.removeprefix("/api/v1")
    assert "Months" in web(judge).get(page).text
    web(judge).post(page, {"amount": 2, "unit": "months"})
    assert api(judge).get(url).json()["date"] == "2030-08-12T21:40:00"


def test_the_calendar_never_overflows(api, judge, url):
    assert (
        api(judge).put(url, {"start_date": "9999-01-01", "start_time": "0:00"}).status_code == 400
    )
    assert (
        api(judge).put(url, {"start_date": "9000-12-31", "start_time": "0:00"}).status_code == 200
    )
    replies = [api(judge).post(url, {"amount": 1000, "unit": "weeks"}) for _ in range(47)]
    assert [reply.status_code for reply in replies] == [200] * 46 + [400]
