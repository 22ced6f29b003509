"""Countdowns on the game clock."""

import pytest
from msgspec.structs import replace

from campaigns.errors import Forbidden, Refusal, Stale
from campaigns.journal.reading import entries_for, latest_in_effect, stories
from campaigns.journal.undo import redo, undo
from characters.bodies import build_of
from characters.notices.models import Notice
from characters.rolls.services import spend_karma
from combat.encounters.combatants import Entrant
from combat.encounters.services import create_encounter
from combat.play.services import perform
from rules.combat.actions import Advance
from rules.combat.props import Task
from rules.ranks import Rank
from rules.stats import Stat
from rules.table import Color
from stories.notes.services import write_note
from stories.schemes.plans import Plan
from stories.schemes.selectors import in_words
from stories.schemes.services import MOST_SCHEMES, change_scheme, end_scheme, start_scheme, try_task
from stories.world.services import add_entry
from tests.factories import CharacterFactory, make_build, make_character, make_seat
from tests.stories.scenes import now
from uhweb.clock.passing import Move
from uhweb.clock.selectors import preview_of
from uhweb.clock.services import move_clock

HOUR, DAY = 3600, 86_400
# On the Good column, green begins at 46 and yellow at 76. Good against Good needs yellow.
TRACE = Task(Stat.REASON, Rank.GOOD, 2, "Trace the signal")


@pytest.fixture
def hero(player):
    build = replace(make_build(), popularity=10)
    return CharacterFactory(seat=player, name="Rivet", karma=100, build=build)


def start(judge, **plan):
    return start_scheme(seat=judge, plan=Plan(**{"name": "The flood"} | plan))


def wait(judge, amount, unit="days"):
    return move_clock(seat=judge, move=Move(amount, unit))


def journal(seat):
    return " ".join(line.text for story in stories(seat, entries_for(seat)) for line in story.lines)


def attempt(seat, scheme, hero, **given):
    return try_task(seat=seat, scheme_id=scheme.pk, character_id=hero.pk, **given)


@pytest.mark.parametrize(
    ("seconds", "words"),
    [
        (21 * DAY, "3 weeks"),
        (14 * DAY, "14 days"),
        (2 * DAY + 1, "3 days"),
        (DAY, "24 hours"),
        (HOUR, "1 hour"),
        (6, "1 minute"),
        (0, "0 minutes"),
    ],
)
def test_time_left_is_rounded_up(seconds, words):
    assert in_words(seconds) == words


def test_the_consequence_happens_once_at_0(judge, player, hero):
    fight = create_encounter(seat=judge, name="The sea wall", draft=True)
    demand = write_note(seat=judge, title="A ransom demand", kind="handout")
    lead = add_entry(seat=judge, kind="lead", name="Who opened the sluice?")
    reveals = (fight.pk, demand.pk, lead.pk)
    scheme = start(judge, consequence="The docks go under.", popularity=3, reveals=reveals)
    wait(judge, 71, "hours")
    assert not now(scheme).outcome
    assert "go under" not in journal(player)
    entry = wait(judge, 1, "hours")
    wait(judge, 5)
    assert journal(player).count("Time runs out on The flood. The docks go under.") == 1
    assert (build_of(now(hero)).popularity, now(fight).draft, now(demand).shared) == (
        7,
        False,
        True,
    )
    assert Notice.objects.get().text.endswith("The docks go under.")
    assert now(lead).shared
    assert now(entry).topic is None


def test_undoing_the_clock_takes_it_all_back_and_a_redo_repeats_it(judge, hero):
    fight = create_encounter(seat=judge, name="The sea wall", draft=True)
    scheme = start(judge, popularity=3, reveals=(fight.pk,))
    move = wait(judge, 1, "weeks")
    undo(seat=judge)
    assert (now(scheme).outcome, build_of(now(hero)).popularity, now(fight).draft) == ("", 10, True)
    redo(seat=judge, entry_id=move.pk)
    assert (now(scheme).outcome, build_of(now(hero)).popularity) == ("ran_out", 7)


def test_a_fight_can_run_the_clock_out(judge, player, hero):
    ambush = create_encounter(seat=judge, name="The ambush", draft=True)
    scheme = start(
        judge, amount=1, unit="hours", consequence="Boom.", popularity=2, reveals=(ambush.pk,)
    )
    wait(judge, 599, "turns")
    fight = create_encounter(seat=judge, name="Pier 9", entrants=[Entrant(character=hero.pk)])
    while now(fight).turn < 2:
        assert not now(scheme).outcome
        perform(seat=judge, encounter_id=fight.pk, action=Advance(), unasked=True)
    assert now(scheme).outcome == "ran_out"
    assert "Boom." in journal(player)
    assert (build_of(now(hero)).popularity, now(ambush).draft) == (8, False)
    assert latest_in_effect(judge).topic == fight.pk
    undo(seat=judge)
    assert (now(scheme).outcome, build_of(now(hero)).popularity) == ("", 10)


def test_the_preview_warns_of_a_move_that_would_pass_one(judge):
    start(judge, secret=True, consequence="The docks go under.")
    assert preview_of(judge, Move(2, "days")).warnings == []
    assert preview_of(judge, Move(3, "days")).warnings == [
        "The secret scheme “The flood” runs out after 3 days. The docks go under."
    ]


def test_a_secret_one_is_told_to_the_judge_alone(judge, player, hero, api, web):
    scheme = start(judge, secret=True, consequence="The docks go under.", popularity=1, task=TRACE)
    assert now(judge.campaign).public_revision == 1  # The hero's making.
    assert api(player).get(f"/api/v1/schemes/{scheme.pk}/").status_code == 404
    wait(judge, 3)
    assert "The docks go under" in journal(judge)
    assert "flood" not in journal(player) + web(player).get(scheme.get_absolute_url()).text
    assert "A crime went unchecked: Rivet −1 Popularity" in journal(player)
    assert not Notice.objects.exists()


def test_made_secret_again_it_leaves_the_players_journal(judge, player):
    scheme = start(judge)
    hidden = Plan(name="The flood", secret=True)
    change_scheme(seat=judge, scheme_id=scheme.pk, version=scheme.version, plan=hidden)
    assert "flood" not in journal(player)
    with pytest.raises(Stale):
        change_scheme(seat=judge, scheme_id=scheme.pk, version=scheme.version, plan=hidden)


def test_each_hero_tries_once_a_game_day_until_it_is_foiled(judge, player, hero):
    scheme = start(judge, amount=4, task=TRACE, popularity=5)
    attempt(player, scheme, hero, die=75)
    assert now(scheme).successes == 0
    wait(judge, 15, "hours")  # From 08:00 to 23:00.
    with pytest.raises(Refusal, match="today’s try"):
        attempt(player, scheme, hero, die=99)
    wait(judge, 1, "hours")
    attempt(player, scheme, hero, die=76)
    assert (now(scheme).successes, scheme.outcome) == (1, "")
    attempt(judge, scheme, make_character(judge, "Petrel"), die=90)
    wait(judge, 1, "weeks")
    assert (now(scheme).outcome, build_of(now(hero)).popularity) == ("foiled", 10)
    assert "The flood is foiled, with 4 days to spare." in journal(player)


def test_karma_buys_a_success_and_one_undo_takes_back_the_try(judge, player, hero):
    scheme = start(judge, task=TRACE)
    thrown = attempt(player, scheme, hero, die=40, karma=True)
    assert now(scheme).successes == 0
    spend_karma(seat=player, character_id=hero.pk, roll_id=thrown.pk, color=Color.YELLOW)
    assert (now(scheme).successes, now(hero.karma).balance) == (1, 100 - 36)
    undo(seat=judge)
    assert (now(scheme).successes, now(hero.karma).balance) == (0, 100)
    attempt(player, scheme, hero, die=80)
    assert now(scheme).successes == 1


def test_nobody_rolls_for_anothers_hero_or_wastes_a_day_on_the_impossible(judge, player, hero):
    scheme = start(judge, task=Task(Stat.REASON, Rank.MONSTROUS))
    with pytest.raises(Forbidden):
        attempt(make_seat(campaign=judge.campaign), scheme, hero)
    with pytest.raises(Refusal, match="beyond Rivet"):
        attempt(player, scheme, hero)


def test_a_move_stays_while_a_scheme_or_a_try_is_dated_by_it(judge, player, hero):
    first = wait(judge, 1)
    scheme = start(judge, task=TRACE)
    with pytest.raises(Refusal, match="clock is ticking"):
        undo(seat=judge, entry_id=first.pk)
    second = wait(judge, 1)
    attempt(player, scheme, hero, die=1)
    with pytest.raises(Refusal, match="stands in the way"):
        undo(seat=judge, entry_id=second.pk)


def test_no_undo_leaves_one_running_past_its_time_or_out_of_sight(judge):
    scheme = start(judge)
    end_scheme(seat=judge, scheme_id=scheme.pk)
    called_off = latest_in_effect(judge)
    other = start(judge, name="The coup")
    move = wait(judge, 4)
    with pytest.raises(Refusal, match="past its time"):
        undo(seat=judge, entry_id=called_off.pk)
    end_scheme(seat=judge, scheme_id=other.pk)
    with pytest.raises(Refusal, match="put away since"):
        undo(seat=judge, entry_id=move.pk)


def test_a_campaign_runs_twenty_schemes_at_most(judge):
    for _ in range(MOST_SCHEMES):
        start(judge)
    with pytest.raises(Refusal, match="20 schemes at most"):
        start(judge)


def test_a_scheme_is_started_read_and_foiled_on_its_pages(judge, player, hero, web):
    form = {"name": "<b>Flood</b>", "amount": 2, "unit": "weeks", "task": "Trace it"}
    new = f"/campaigns/{judge.campaign.pk}/schemes/new/"
    assert "stat" in web(judge, htmx=True).post(new, form).json()["errors"]
    web(judge).post(new, form | {"stat": "reason", "consequence": "Glug."})
    scheme = judge.campaign.schemes.get()
    page = web(player).get(scheme.get_absolute_url()).text
    assert "&lt;b&gt;Flood" in page
    assert "14 days left" in page
    assert "Glug" not in page
    url = f"/schemes/{scheme.pk}/tries/{hero.pk}/"
    assert "a 55% chance" in web(player).get(url).text
    assert "foiled" in web(player, htmx=True).post(url, {"die": 46}).text


def test_a_scheme_is_started_changed_tried_and_ended_through_the_api(judge, player, hero, api):
    given = {"name": "The flood", "stat": "reason", "intensity": "Gd", "successes": 3}
    made = api(judge).post(f"/api/v1/campaigns/{judge.campaign.pk}/schemes/", given, "json").json()
    url = f"/api/v1/schemes/{made['id']}/"
    assert (made["left"], made["task"]["intensity"]) == (3 * DAY, "Good")
    change = {"version": made["version"], "amount": 5, "unit": "hours", "consequence": "Glug."}
    assert api(judge).patch(url, change, "json").json()["task"] == made["task"]
    assert api(judge).patch(url, change, "json").status_code == 409
    assert api(player).post(f"{url}tries/{hero.pk}/", {"die": 80}, "json").json()["success"]
    seen = api(player).get(url).json()
    assert (seen["left"], seen["successes"], seen["consequence"]) == (5 * HOUR, 1, "")
    assert not {"secret", "reveals", "popularity", "version"} & seen.keys()
    assert api(judge).post(f"{url}end/", {"foiled": True}, "json").json()["outcome"] == "foiled"
