"""Writing adventures, and running their scenes."""

import re

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from campaigns.errors import Refusal, Stale
from campaigns.journal.reading import entries_for, stories
from campaigns.journal.undo import redo, undo
from campaigns.seats import seat_of
from characters.bodies import build_of
from characters.calls.models import Call
from characters.calls.selectors import prompt_for
from characters.calls.services import answer_call, roll_for_the_rest
from combat.access import table_for
from combat.drawn_maps.services import use_drawn_map
from rules.combat.props import Countdown
from rules.stats import Stat
from stories.adventures import playing, selectors, services
from stories.adventures.display import card_in_play
from stories.adventures.models import Cue
from stories.adventures.plans import AwardPlan, CallPlan, CountdownPlan, SchemePlan
from stories.notes.selectors import visible_notes
from stories.notes.services import remove_note
from stories.schemes.models import Scheme
from stories.world.services import add_entry, edit_entry, share_entry
from tests.factories import make_character, make_seat
from uhweb.campaign_file.services import import_campaign
from uhweb.campaign_file.writing import export_campaign


@pytest.fixture
def adventure(judge):
    return services.create_adventure(seat=judge, name="The Bell")


@pytest.fixture
def scene(judge, adventure):
    return services.add_scene(seat=judge, adventure_id=adventure.pk, name="The docks")


@pytest.fixture
def hero(player):
    return make_character(player, karma=0)


def now(row):
    row.refresh_from_db()
    return row


def journal(seat):
    lines = [line for story in stories(seat, entries_for(seat)) for line in story.lines]
    return " ".join(word for line in lines for word in (line.text, *line.details))


def cue(judge, scene, plan):
    return services.add_cue(seat=judge, scene_id=scene.pk, plan=plan)


def card(judge, scene):
    return card_in_play(judge, selectors.scene_for(judge, scene.pk))


def edit(judge, scene, version=None, **wanted):
    version = version or selectors.version(selectors.scene_for(judge, scene.pk))
    services.edit_scene(seat=judge, scene_id=scene.pk, version=version, **wanted)


def test_the_fixed_routes(api, judge, player):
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


def test_the_limits(judge, adventure, scene, monkeypatch):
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
