"""A new Judge who follows the blue button misses nothing in a scene."""

import re

from django.urls import reverse
from django.utils import timezone

from rules.combat.state import Phase
from rules.stats import Stat
from stories.adventures import playing, services
from stories.adventures.plans import AwardPlan, CallPlan, CountdownPlan
from stories.templatetags.prose import gist
from tests.stories.scenes import cue


def blue(client, scene):
    page = client.get(scene.get_absolute_url()).text
    return re.findall(r'<button class="primary"[^>]*>([^<]*)', page)


def test_the_blue_button_works_down_the_cues_and_then_finishes(judge, scene, hero, web):
    client = web(judge)
    call = cue(judge, scene, CallPlan(stat=Stat.INTUITION))
    award = cue(judge, scene, AwardPlan(reason="Well done", amount=10))
    assert blue(client, scene) == ["Call for it"]
    playing.play_cue(seat=judge, cue_id=call.pk)
    assert blue(client, scene) == ["Award it"]
    playing.play_cue(seat=judge, cue_id=award.pk)
    assert blue(client, scene) == ["Finish the scene →"]


def test_a_fight_comes_first_and_takes_its_rolls_with_it(judge, scene, hero, web):
    fight = services.add_fight(seat=judge, scene_id=scene.pk, name="Brawl")
    cue(judge, scene, CountdownPlan(name="Fuse", turns=3))
    cue(judge, scene, CallPlan(stat=Stat.INTUITION))
    assert blue(web(judge), scene) == ["Open the fight"]
    fight.draft, fight.phase, fight.finished_at = False, Phase.OVER, timezone.now()
    fight.save()
    assert blue(web(judge), scene) == ["Finish the scene →"]


def test_the_clock_leads_back_to_the_scene(judge, scene, web):
    page = web(judge).get(reverse("clock", args=[judge.campaign.pk])).text
    assert f'href="{scene.get_absolute_url()}"' in page


def test_a_handouts_gist_does_not_repeat_a_title_that_trails_off():
    html = "<p>The fog is thick tonight.</p>"
    assert gist(html, "The fog is…") == "…thick tonight."
    assert gist(html, "The fog") == "The fog is thick tonight."
