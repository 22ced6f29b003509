"""What a Judge prepares in a scene, to run with one tap."""

import re

import pytest
from django.urls import reverse

from campaigns.errors import Refusal
from campaigns.journal.reading import entries_for
from campaigns.journal.undo import redo, undo
from characters.bodies import build_of
from characters.calls.models import Call
from characters.calls.selectors import prompt_for
from characters.calls.services import answer_call
from combat.access import table_for
from rules.combat.props import Countdown
from rules.stats import Stat
from stories.adventures import playing, selectors, services
from stories.adventures.models import Cue
from stories.adventures.plans import AwardPlan, CallPlan, CountdownPlan, SchemePlan
from stories.notes.selectors import visible_notes
from stories.notes.services import remove_note
from stories.schemes.models import Scheme
from stories.world.services import add_entry
from tests.factories import make_character
from tests.stories.scenes import card, cue, journal, now


def test_a_call_is_one_tap_and_shows_what_came_of_it(judge, player, scene, hero):
    plan = CallPlan(stat=Stat.INTUITION, intensity=10, purpose="Look up", success="A sniper!")
    prepared = cue(judge, scene, plan)
    playing.play_cue(seat=judge, cue_id=prepared.pk)
    call = Call.objects.get()
    assert (call.stat, call.intensity, card(judge, scene).cues[0].verdict) == (
        "intuition",
        "Good",
        "",
    )
    with pytest.raises(Refusal, match="done already"):
        playing.play_cue(seat=judge, cue_id=prepared.pk)

    answer_call(seat=player, call_id=call.pk, hero=hero.pk, die=1)
    assert card(judge, scene).cues[0].verdict == "Failure"
    playing.play_cue(seat=judge, cue_id=prepared.pk, again=True)
    answer_call(seat=player, call_id=now(prepared).made, hero=hero.pk, die=100)
    assert card(judge, scene).cues[0].verdict == "Success"
    assert "Look up" in journal(player)
    assert "sniper" not in journal(player)


def test_finishing_a_scene_stops_asking_for_its_rolls(judge, player, scene, hero):
    playing.play_cue(seat=judge, cue_id=cue(judge, scene, CallPlan(stat=Stat.REASON)).pk)
    services.set_status(seat=judge, scene_id=scene.pk, status="played")
    assert prompt_for(player) is None
    assert "docks" not in journal(player)
    undo(seat=judge)
    assert (prompt_for(player).hero, now(scene).status) == (hero, "waiting")


def test_an_award_goes_to_those_who_are_here_and_one_undo_takes_it_back(judge, scene, hero):
    friend, away = make_character(judge, "Petrel", karma=0), make_character(judge, "Gone", karma=0)
    away.here_tonight = False
    away.save()
    fame = build_of(hero).popularity
    prepared = cue(judge, scene, AwardPlan(deed="stop_robbery", popularity=2))

    def figures():
        return [now(each.karma).balance for each in (hero, friend, away)], build_of(
            now(hero)
        ).popularity

    playing.play_cue(seat=judge, cue_id=prepared.pk)
    entry = entries_for(judge).first()
    assert figures() == ([10, 10, 0], fame + 2)  # The table's 20, between two.
    undo(seat=judge)
    assert (figures(), now(prepared).done) == (([0, 0, 0], fame), False)
    redo(seat=judge, entry_id=entry.pk)
    assert (figures()[0], now(prepared).done) == ([10, 10, 0], True)


def test_a_clue_is_given_and_goes_with_its_note(judge, player, scene):
    prepared = services.add_note_cue(seat=judge, scene_id=scene.pk, kind="clue", title="Wet straw")
    assert (list(visible_notes(player)), card(judge, scene).cues[0].stamp) == ([], "")
    playing.play_cue(seat=judge, cue_id=prepared.pk)
    assert (visible_notes(player).get().title, card(judge, scene).cues[0].stamp) == (
        "Wet straw",
        "Given",
    )
    remove_note(seat=judge, note_id=prepared.note_id)
    assert card(judge, scene).cues == []


def test_countdowns_start_in_the_fight_or_on_the_clock(judge, scene, web):
    fuse = cue(judge, scene, CountdownPlan(name="Fuse", turns=3, starts="Fire"))
    with pytest.raises(Refusal, match="no fight"):
        playing.play_cue(seat=judge, cue_id=fuse.pk)
    fight = services.add_fight(seat=judge, scene_id=scene.pk)
    playing.play_cue(seat=judge, cue_id=fuse.pk)
    playing.play_cue(seat=judge, cue_id=cue(judge, scene, SchemePlan(name="Tide", amount=2)).pk)

    (countdown,) = table_for(judge, fight.pk).fight.in_play(Countdown)
    assert (countdown.name, countdown.left, len(countdown.reveals)) == ("Fuse", 3, 1)
    assert Scheme.objects.get().due == now(judge.campaign).clock + 2 * 86_400
    assert [each.news for each in card(judge, scene).cues] == ["3 turns left", "Running"]
    assert "Change or stop it" in web(judge).get(scene.get_absolute_url()).text


@pytest.mark.parametrize(
    ("given", "change"),
    [
        (
            {"kind": "call", "stat": "reason", "intensity": "Good", "purpose": "Think"},
            {"shift": -1},
        ),
        ({"kind": "countdown", "name": "Fuse", "turns": 2, "successes": 1}, {"damage": 20}),
        (
            {"kind": "scheme", "name": "Tide", "amount": 2, "unit": "hours", "secret": False},
            {"amount": 5},
        ),
        ({"kind": "award", "amount": 10, "each": True}, {"popularity": 1}),
    ],
)
def test_a_cue_is_made_and_changed_alike_on_the_page_and_in_the_api(
    api, web, judge, scene, given, change
):
    client, page = api(judge), web(judge, htmx=True)
    plan = {name: value for name, value in given.items() if name != "kind"}
    made = client.post(f"/api/v1/scenes/{scene.pk}/cues/", given, format="json").json()
    assert page.post(reverse("add-cue", args=[scene.pk, given["kind"]]), plan).status_code == 204
    assert [c["plan"] for c in client.get(f"/api/v1/scenes/{scene.pk}/").json()["cues"]] == [
        plan
    ] * 2
    assert page.get(reverse("cue", args=[made["id"]])).status_code == 200

    url, version = f"/api/v1/cues/{made['id']}/", {"version": made["version"]}
    assert client.patch(url, change | version, format="json").json()["plan"] == plan | change
    other = dict.fromkeys(change, 3) | version
    assert client.patch(url, other, format="json").status_code == 409
    assert page.post(reverse("cue", args=[made["id"]]), plan | other).status_code == 409


@pytest.mark.parametrize(
    ("given", "field"),
    [
        ({"kind": "dance"}, "kind"),
        ({"kind": "award"}, "amount"),
        ({"kind": "clue"}, "title"),
        ({"kind": "call", "stat": "luck"}, "stat"),
        ({"kind": "countdown", "name": "Fuse", "turns": 0}, "turns"),
        ({"kind": "scheme", "name": "Tide", "task": "Bail"}, "stat"),
    ],
)
def test_a_bad_cue_is_refused_by_its_field(api, judge, scene, given, field):
    reply = api(judge).post(f"/api/v1/scenes/{scene.pk}/cues/", given, format="json")
    assert (reply.status_code, *reply.json()) == (400, field)


def test_cues_foil_a_scheme_and_reveal_a_lead_and_both_can_be_redone(judge, player, scene, api):
    lead, cues = add_entry(seat=judge, kind="lead", name="Who?"), f"/api/v1/scenes/{scene.pk}/cues/"
    assert api(judge).post(cues, {"kind": "reveal"}, format="json").status_code == 400
    reveal, foil = (
        api(judge).post(cues, given, format="json").json()["id"]
        for given in (
            {"kind": "reveal", "reveals": [lead.pk]},
            {"kind": "foil", "name": "the tide"},
        )
    )
    with pytest.raises(Refusal, match="none to foil"):
        playing.play_cue(seat=judge, cue_id=foil)
    playing.play_cue(seat=judge, cue_id=cue(judge, scene, SchemePlan(name="The tide")).pk)

    def state():
        stamps = [each.stamp for each in card(judge, scene).cues[:2]]
        return now(lead).shared, Scheme.objects.get().outcome, stamps

    for key in (reveal, foil):
        before = state()
        playing.play_cue(seat=judge, cue_id=key)
        undone = undo(seat=judge)
        assert state() == before
        redo(seat=judge, entry_id=undone.pk)
    assert state() == (True, "foiled", ["Revealed", "Foiled"])


def test_a_reveal_is_prepared_and_edited_on_the_page(judge, scene, web):
    mill, cave = (add_entry(seat=judge, name=name) for name in ("Mill", "Cave"))
    web(judge).post(reverse("add-cue", args=[scene.pk, "reveal"]), {"reveals": [mill.pk]})
    made = Cue.objects.get()
    url = reverse("cue", args=[made.pk])
    assert re.search(rf'value="{mill.pk}"[^>]* checked', web(judge).get(url).text)
    web(judge).post(url, {"reveals": [cave.pk], "version": selectors.version(made)})
    assert card(judge, scene).cues[0].title == "Cave"
