"""Writing adventures, and running their scenes."""

import re

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from campaigns.errors import Refusal, Stale
from campaigns.journal.undo import undo
from campaigns.seats import seat_of
from characters.calls.services import roll_for_the_rest
from combat.access import table_for
from combat.drawn_maps.services import use_drawn_map
from rules.stats import Stat
from stories.adventures import playing, selectors, services
from stories.adventures.models import Cue
from stories.adventures.plans import AwardPlan, CallPlan
from stories.notes.selectors import visible_notes
from stories.world.services import add_entry, edit_entry, share_entry
from tests.factories import make_character, make_seat
from tests.stories.scenes import card, cue, edit, journal, now
from uhweb.campaign_file.services import import_campaign
from uhweb.campaign_file.writing import export_campaign


def test_the_api_makes_adventures_and_scenes_for_the_judge_alone(api, judge, player):
    client, listed = api(judge), f"/api/v1/campaigns/{judge.campaign.pk}/adventures/"
    made = client.post(listed, {"name": "The Bell"}, format="json").json()
    scenes = f"/api/v1/adventures/{made['id']}/scenes/"
    bare = client.post(scenes, {"name": "One"}, format="json")
    full = client.post(
        scenes, {"name": "Two", "read_aloud": "Fog.", "notes": "A trap."}, format="json"
    )

    assert (bare.status_code, full.json()["read_aloud"], full.json()["notes"]) == (
        201,
        "Fog.",
        "A trap.",
    )
    assert client.post(scenes, {"notes": "No name"}, format="json").json().keys() == {"name"}
    assert client.get(listed).json()["results"] == [
        {"id": made["id"], "name": "The Bell", "scene_count": 2, "scenes_left": 2}
    ]
    assert api(player).get(listed).status_code == 403
    assert api(player).get(f"/api/v1/scenes/{full.json()['id']}/").status_code == 404


def test_scenes_move_and_are_played_in_any_order(judge, adventure, web):
    one, two, three = (
        services.add_scene(seat=judge, adventure_id=adventure.pk, name=name) for name in "ABC"
    )

    def order():
        return "".join(each.name for each in selectors.scenes_of(judge, adventure.pk))

    def finish(scene, status):
        return web(judge).post(reverse("scene-status", args=[scene.pk]), {"status": status}).url

    services.move_scene(seat=judge, scene_id=three.pk, number=1)
    assert order() == "CAB"
    undo(seat=judge)
    assert order() == "ABC"
    assert finish(two, "skipped") == three.get_absolute_url()
    assert finish(three, "played") == one.get_absolute_url()
    assert selectors.scene_up_next(judge) == one
    assert finish(one, "played") == adventure.get_absolute_url()
    assert selectors.scene_up_next(judge) is None


def test_two_judges_can_edit_different_parts_of_a_scene(judge, scene):
    began = selectors.version(scene)
    edit(judge, scene, began, read_aloud="Fog.", notes="")
    edit(judge, scene, began, read_aloud="", notes="A trap.")
    assert (now(scene).read_aloud, scene.notes) == ("Fog.", "A trap.")
    with pytest.raises(Stale):
        edit(judge, scene, began, notes="No trap.", new_place="Pier 9")
    assert (now(scene).notes, scene.place) == ("A trap.", None)


def test_a_clash_on_the_page_keeps_both_versions(judge, scene, web):
    typed = {"name": scene.name, "notes": "Mine", "version": selectors.version(scene)}
    edit(judge, scene, notes="Theirs", read_aloud="Their fog")
    reply = web(judge, htmx=True).post(reverse("edit-scene", args=[scene.pk]), typed)
    boxes = re.findall(r"<textarea[^>]*>\s*(.*?)</textarea>", reply.text)
    assert "Their version: Judge’s notes" in reply.text
    assert boxes == ["Theirs", "Their fog", "Mine"]


def test_a_scene_takes_nothing_from_another_campaign(judge, scene, api):
    stranger = make_character(make_seat(role="judge"), kind="npc")
    for field, value in (
        ("cast", [stranger.pk]),
        ("place", stranger.pk),
        ("encounter", stranger.pk),
    ):
        body = {field: value, "version": selectors.version(scene)}
        reply = api(judge).patch(f"/api/v1/scenes/{scene.pk}/", body, format="json")
        assert (reply.status_code, *reply.json()) == (400, field)


def test_opening_the_fight_sends_in_tonights_heroes(judge, player, scene, hero, web):
    thug, late = make_character(judge, "Thug", kind="npc"), make_character(judge, "Petrel")
    edit(judge, scene, cast=[thug.pk, hero.pk], notes="Run at <b>half</b> Health.")
    fight = services.add_fight(seat=judge, scene_id=scene.pk)
    use_drawn_map(seat=judge, encounter_id=fight.pk, drawn="warehouse")

    def places():
        table = table_for(judge, fight.pk)
        return {row.character.name: table.board.spot(k).cell.name for k, row in table.rows.items()}

    playing.open_fight(seat=judge, scene_id=scene.pk, heroes=[hero.pk])
    assert (now(fight).status, places()) == ("ready", {"Thug": "D2", "Rivet": "B2"})
    playing.open_fight(seat=judge, scene_id=scene.pk, heroes=[late.pk])
    assert places() == {"Thug": "D2", "Petrel": "B2"}

    assert "Run at &lt;b&gt;half" in web(judge).get(fight.get_absolute_url()).text
    assert "Run at" not in web(player).get(fight.get_absolute_url()).text
    undo(seat=judge)
    undo(seat=judge)
    assert (now(fight).status, places()) == ("draft", {"Thug": "D2"})


def test_players_get_the_words_read_aloud_and_nothing_else(judge, player, scene):
    edit(
        judge,
        scene,
        read_aloud="**Fog** & @Gull Rock.\n\nA <bell>.",
        notes="A trap",
        new_place="Gull Rock",
    )
    assert "Fog" not in journal(player)
    playing.read_out(seat=judge, scene_id=scene.pk)
    handout = visible_notes(player).get()
    assert (handout.title, handout.text) == ("Fog & Gull Rock. A <bell>.", now(scene).read_aloud)
    assert [word for word in ("trap", "docks", "The Bell") if word in journal(player)] == []
    with pytest.raises(Refusal):
        playing.read_out(seat=judge, scene_id=scene.pk)


def test_adventures_scenes_and_cues_are_limited_in_number(judge, adventure, scene, monkeypatch):
    for name in ("MOST_ADVENTURES", "MOST_SCENES", "MOST_CUES"):
        monkeypatch.setattr(services, name, 1)
    cue(judge, scene, AwardPlan(amount=1))
    with pytest.raises(Refusal, match="1 adventures at most"):
        services.create_adventure(seat=judge, name="More")
    with pytest.raises(Refusal, match="1 scenes at most"):
        services.add_scene(seat=judge, adventure_id=adventure.pk, name="More")
    with pytest.raises(Refusal, match="1 cues at most"):
        cue(judge, scene, AwardPlan(amount=1))


def test_a_removed_adventure_comes_back_whole(judge, adventure, scene, web):
    services.remove_adventure(seat=judge, adventure_id=adventure.pk)
    assert web(judge).get(scene.get_absolute_url()).status_code == 404
    undo(seat=judge)
    assert web(judge).get(scene.get_absolute_url()).status_code == 200


def fill(judge, adventure, scene, count):
    for number in range(count):
        cast = [*map(str, now(scene).cast), make_character(judge, f"Foe {number}", kind="npc").pk]
        edit(judge, scene, cast=cast, notes=f"{scene.notes} @Foe {number}")
        other = services.add_scene(
            seat=judge, adventure_id=adventure.pk, name="More", new_place="Dock"
        )
        services.add_fight(seat=judge, scene_id=other.pk)
        services.add_note_cue(
            seat=judge, scene_id=scene.pk, kind="clue", title="Straw", text="@Dock"
        )
        call = cue(judge, scene, CallPlan(stat=Stat.REASON))
        playing.play_cue(seat=judge, cue_id=call.pk)
        roll_for_the_rest(seat=judge, call_id=now(call).made)


def test_queries_do_not_grow_with_scenes_cues_or_cast(judge, adventure, scene, hero, web):
    client = web(judge)
    urls = [adventure.get_absolute_url(), scene.get_absolute_url()]
    urls += [f"/api/v1{urls[0]}", reverse("adventures", args=[judge.campaign.pk])]

    def counts():
        with CaptureQueriesContext(connection) as queries:
            assert {client.get(url).status_code for url in urls} == {200}
        return len(queries)

    fill(judge, adventure, scene, 1)
    few = counts()
    fill(judge, adventure, scene, 4)
    assert counts() == few


def test_an_adventure_under_way_travels_in_the_campaigns_file(judge, adventure, scene, hero):
    fill(judge, adventure, scene, 1)
    judge = seat_of(judge.user, judge.campaign.pk)
    moved = import_campaign(user=judge.user, data=export_campaign(judge))
    shown = card(moved, selectors.visible_scenes(moved).get(name="The docks"))
    assert [(each.name, each.campaign) for each in shown.cast] == [("Foe 0", moved.campaign)]
    assert [(each.stamp, bool(each.verdict)) for each in shown.cues] == [
        ("", False),
        ("Called", True),
    ]


def test_a_campaign_file_with_a_broken_cue_is_refused(judge, scene):
    Cue.objects.create(scene=scene, position=1, kind="call", plan={"stat": "luck"})
    with pytest.raises(Refusal, match="damaged"):
        import_campaign(
            user=judge.user, data=export_campaign(seat_of(judge.user, judge.campaign.pk))
        )


def test_read_aloud_keeps_the_typed_words_for_what_players_do_not_know(judge, player, scene, web):
    mill = add_entry(seat=judge, name="Old Mill")
    edit(judge, scene, read_aloud="Go to @Old Mill now")
    services.add_note_cue(seat=judge, scene_id=scene.pk, kind="clue", title="Map", text="@Old Mill")
    edit_entry(seat=judge, entry_id=mill.pk, version=mill.version, name="Cult HQ")
    playing.read_out(seat=judge, scene_id=scene.pk)
    note = visible_notes(player).get()
    assert (note.title, note.text) == ("Go to Old Mill now", "Go to @Old Mill now")
    assert "Cult HQ" not in web(player).get(note.get_absolute_url()).text
    assert "Cult HQ" not in web(judge).get(scene.get_absolute_url()).text
    printed = web(judge).get(reverse("print-adventure", args=[scene.adventure_id])).text
    assert "Cult HQ" not in printed.partition("paper-handouts")[2]
    share_entry(seat=judge, entry_id=mill.pk)
    assert ">Cult HQ</a> now" in web(player).get(note.get_absolute_url()).text


@pytest.mark.parametrize(
    ("shared", "typed", "name"),
    [(False, "", "A fight"), (True, "", "Mill"), (True, "Raid", "Raid")],
)
def test_a_fight_is_not_named_for_a_secret(judge, scene, web, shared, typed, name):
    edit(judge, scene, place=add_entry(seat=judge, name="Mill", shared=shared).pk)
    web(judge).post(reverse("add-scene-fight", args=[scene.pk]), {"name": typed})
    assert now(scene).encounter.name == name
