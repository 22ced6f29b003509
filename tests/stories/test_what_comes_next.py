"""A new Judge who follows the blue button misses nothing in a scene."""

import re

import pytest
from django.urls import reverse

from campaigns.journal.reading import latest_in_effect
from campaigns.journal.undo import undo
from characters.calls.services import answer_call
from combat.scenes.services import change_prop
from rules.combat import actions
from rules.harm.conditions import Kind
from rules.stats import Stat
from stories.adventures import playing, selectors
from stories.adventures.plans import (
    AwardPlan,
    CallPlan,
    CountdownPlan,
    FoilPlan,
    SchemePlan,
    TimePlan,
)
from stories.templatetags.prose import gist
from tests.factories import make_character
from tests.stories.evenings import Brawl, villain
from tests.stories.scenes import card, cue, edit, now

PRIZE = AwardPlan(reason="Well done", amount=10)
HOUR = TimePlan(amount=1, unit="hours")


def blue(client, page):
    html = client.get(page.get_absolute_url()).text.split("<main")[1].split("</main")[0]
    found = re.findall(r'<(?:button|a) class="[^"]*primary[^"]*"[^>]*>([^<]*)', html)
    return [words.strip() for words in found]


def play(judge, *cues):
    for each in cues:
        playing.play_cue(seat=judge, cue_id=each.pk)


@pytest.fixture
def brawl(judge, scene, hero):
    brawl = Brawl(judge, hero, crime="robbery")
    (brawl.foe,) = brawl.add(villain(judge))
    edit(judge, scene, encounter=brawl.encounter.pk)
    return brawl


@pytest.mark.parametrize(("intensity", "then"), [(0, "Award it"), (3000, "Let it pass")])
def test_a_roll_is_waited_for_and_picks_the_cues_after_it(judge, scene, hero, web, intensity, then):
    client = web(judge)
    shift = -5 if intensity else 0
    call = cue(judge, scene, CallPlan(stat=Stat.INTUITION, intensity=intensity, shift=shift))
    endings = {
        "Award it": cue(judge, scene, PRIZE, "success"),
        "Let it pass": cue(judge, scene, HOUR, "failure"),
    }
    assert blue(client, scene) == ["Call for it"]
    play(judge, call)
    assert blue(client, scene) == ["Roll for the rest"]
    client.post(reverse("roll-the-rest", args=[now(call).made]))
    assert blue(client, scene) == [then]
    play(judge, endings[then])
    assert blue(client, scene) == ["Finish the scene →"]


def test_a_roll_that_is_closed_after_one_miss_has_failed(judge, scene, hero, web, dice):
    make_character(judge, name="Latecomer")
    call = cue(judge, scene, CallPlan(stat=Stat.INTUITION))
    cue(judge, scene, PRIZE, "success")
    cue(judge, scene, HOUR, "failure")
    play(judge, call)
    assert not any(each.moot for each in card(judge, scene).cues)
    dice.d100s = [1]
    answer_call(seat=judge, call_id=now(call).made, hero=hero.pk)
    web(judge).post(reverse("close-call", args=[now(call).made]))
    assert [each.moot for each in card(judge, scene).cues] == [False, True, False]
    assert blue(web(judge), scene) == ["Let it pass"]


def test_a_roll_passed_by_and_a_scheme_never_started_are_left_out(judge, scene, hero, web):
    cue(judge, scene, CallPlan(stat=Stat.INTUITION))
    prize = cue(judge, scene, PRIZE, "success")
    cue(judge, scene, FoilPlan(name="The tide"))
    play(judge, prize)
    assert blue(web(judge), scene) == ["Finish the scene →"]


def test_a_cue_for_before_the_fight_leads_on_both_pages(judge, scene, brawl, web):
    fuse = cue(judge, scene, CountdownPlan(name="Fuse", turns=3), "before")
    assert blue(web(judge), scene) == blue(web(judge), brawl.encounter) == ["Start it"]
    play(judge, fuse)
    assert blue(web(judge), scene) == ["Open the fight"]
    assert blue(web(judge), brawl.encounter) == ["Start the fight →"]


def test_a_fight_takes_its_rolls_with_it_and_its_karma_is_not_forgotten(judge, scene, brawl, web):
    cue(judge, scene, CountdownPlan(name="Fuse", turns=3))
    cue(judge, scene, CallPlan(stat=Stat.INTUITION))
    assert blue(web(judge), scene) == ["Open the fight"]
    brawl.start()
    brawl.do(actions.Finish())
    assert blue(web(judge), brawl.encounter) == ["Back to the scene →"]
    assert blue(web(judge), scene) == ["Award Karma"]
    brawl.end()
    assert blue(web(judge), scene) == ["Finish the scene →"]


@pytest.mark.parametrize(
    ("fallen", "fuse", "won"),
    [
        ("foe", None, True),
        ("hero", None, False),
        ("foe", "runs out", False),
        ("foe", "is left ticking", False),
        ("hero", "is stopped", True),
    ],
)
def test_how_the_fight_went_picks_the_cues_after_it(judge, scene, brawl, web, fallen, fuse, won):
    tide = cue(judge, scene, SchemePlan(name="The tide"))
    clock = cue(judge, scene, CountdownPlan(name="Fuse", turns=1, decisive=True))
    foil = cue(judge, scene, FoilPlan(name="The tide"), "success")
    day = cue(judge, scene, TimePlan(amount=1, unit="days"), "failure")
    play(judge, tide, *([clock] if fuse else []))
    brawl.start()
    if fuse == "runs out":
        brawl.do(actions.NewTurn())
    elif fuse == "is stopped":
        change_prop(prop_id=now(clock).made, over=True, **brawl.here)
    brawl.impose(getattr(brawl, fallen), Kind.UNCONSCIOUS)
    brawl.end()
    assert blue(web(judge), scene) == ["Foil it" if won else "Let it pass"]
    play(judge, foil if won else day)
    assert card(judge, scene).won is won
    assert blue(web(judge), scene) == ["Finish the scene →"]


def test_time_passes_on_cue_and_one_undo_takes_it_back(judge, scene):
    later = cue(judge, scene, TimePlan(amount=23, unit="hours"))
    play(judge, later)
    assert now(judge.campaign).clock == 23 * 3600
    undo(seat=judge, entry_id=latest_in_effect(judge).pk)
    assert (now(judge.campaign).clock, now(later).done) == (0, False)


def test_a_clue_can_be_timed_on_the_page_and_through_the_api(judge, scene, web, api):
    fields = {"title": "A feather", "when": "failure"}
    web(judge).post(reverse("add-cue", args=[scene.pk, "clue"]), fields)
    clue = scene.cues.get()
    assert clue.when == "failure"
    change = {"version": selectors.version(clue), "when": "success"}
    reply = api(judge).patch(f"/api/v1/cues/{clue.pk}/", change, format="json")
    assert reply.json()["when"] == "success"
    change = {"version": reply.json()["version"], "when": "always"}
    web(judge).post(reverse("cue", args=[clue.pk]), change)
    assert now(clue).when == "always"


def test_an_outcome_typed_over_several_lines_is_kept_as_one(judge, scene, web):
    fields = {"stat": "intuition", "success": "A glint.\r\nLook up!"}
    web(judge).post(reverse("add-cue", args=[scene.pk, "call"]), fields)
    assert scene.cues.get().plan["success"] == "A glint. Look up!"


def test_the_clock_leads_back_to_the_scene(judge, scene, web):
    page = web(judge).get(reverse("clock", args=[judge.campaign.pk])).text
    assert f'href="{scene.get_absolute_url()}"' in page


def test_a_handouts_gist_does_not_repeat_a_title_that_trails_off():
    html = "<p>The fog is thick tonight.</p>"
    assert gist(html, "The fog is…") == "…thick tonight."
    assert gist(html, "The fog") == "The fog is thick tonight."


def test_a_last_foe_in_hiding_is_revealed_rather_than_waited_for(judge, brawl, web):
    brawl.stage(brawl.foe, hidden=True)
    brawl.start()
    if "No foe is in sight" not in web(judge).get(brawl.encounter.get_absolute_url()).text:
        brawl.do(actions.Pass((brawl.foe,)))
    offered = blue(web(judge), brawl.encounter)
    assert offered[0] == "Reveal Bilgewater"
    assert "Wait and see" not in offered
