"""Each way of making a hero in a classic campaign, and drafts that outlast a change of edition."""

import re
from random import Random

import pytest
from django.urls import reverse
from django.utils.html import strip_tags

from campaigns.services import change_settings
from characters.bodies import build_of
from characters.builder import rolling
from characters.builder.models import HeroDraft, Way
from characters.builder.records import Record, record_for
from characters.models import Character
from rules.creation.dice_method import progress_of, reroll, roll_everything
from rules.creation.points import starting_build
from rules.dice import Dice
from rules.editions import EDITIONS
from rules.stats import ABILITIES, Stat
from tests.characters.editor_page import Controls, EditorPage

LACKING = re.compile(
    r"(?i)quirk|halves|split|hyperex|hyperkin|negative health|mental health|offense|dexterity"
)
STEPS = ("origin", "abilities", "powers", "talents", "contacts", "identity", "review")
SEVEN_TYPICAL = 7 * 3


@pytest.fixture
def switch(judge, player):
    def switch(edition):
        change_settings(seat=judge, edition=edition, options={"rank_conditionals": True})
        for seat in (judge, player):
            seat.campaign.refresh_from_db()

    return switch


def lacking_in(reply):
    assert reply.status_code == 200
    return LACKING.findall(strip_tags(reply.text))


def autosave(page, **fields):
    assert page.client.post(f"{page.url}save/", page.values | fields).status_code == 204


def reopen(page):
    reply = page.client.get(page.url)
    page.values = Controls(reply.text).values
    return reply


@pytest.mark.parametrize("begun_in", ["classic", "core"])
def test_no_step_shows_what_classic_lacks_and_the_hero_is_stored_whole(
    switch, web, player, begun_in
):
    switch(begun_in)
    draft = rolling.start_rolled(seat=player, kind="hero", seed=5)
    switch("classic")
    client = web(player)
    assert lacking_in(client.get(reverse("new-hero", args=[player.campaign.pk]))) == []
    for step in STEPS:
        assert lacking_in(client.get(reverse("draft-step", args=[draft.pk, step]))) == []
    assert client.get(reverse("draft-step", args=[draft.pk, "quirks"])).status_code == 302
    client.post(reverse("finish-draft", args=[draft.pk]))
    hero = Character.objects.get()
    assert bool(build_of(hero).quirks) is (begun_in == "core")
    record = reverse("creation-record", args=[hero.pk])
    assert lacking_in(client.get(record)) == []
    switch("core")
    assert ("Bad quirk 1" in client.get(record).text) is (begun_in == "core")


def test_the_api_rolls_step_by_step_at_the_lowest_numbers(switch, start, player):
    switch("classic")
    _, post = start(player)
    assert post("origin", origin="Mutant").json()["pending"]["key"] == "fighting"
    for stat in ABILITIES:
        sheet = post("roll", key=stat, die=70).json()["sheet"]
    # Remarkable, and a mutant's Endurance is Incredible.
    assert list(sheet["abilities"].values()) == [26, 26, 26, 36, 26, 26, 26]
    assert list(sheet["secondaries"]) == ["sec"]
    assert post("choose", key="bad_quirks", value="1").status_code == 400
    assert post("fill", step="quirks").json()["pending"]["key"] == "resources"
    assert {line["step"] for line in post("fill").json()["lines"]} == {*STEPS[1:-1]}
    assert post("finish").status_code == 201


def test_a_random_villain_follows_the_edition(switch, api, judge):
    switch("classic")
    path = f"/api/v1/campaigns/{judge.campaign.pk}/characters/generate/"
    api(judge).post(path, {"kind": "npc", "seed": 9})
    build = build_of(Character.objects.get())
    rolled = roll_everything(9, villain=True, edition=EDITIONS["classic"]).hero.build
    assert (build.abilities, build.quirks) == (rolled.abilities, ())
    assert build.popularity < 0


@pytest.mark.parametrize("way", [Way.POINTS, Way.TYPED])
def test_the_editor_shows_nothing_that_classic_lacks(switch, web, player, way):
    switch("classic")
    page = EditorPage(web(player, htmx=True), player, way=way)
    page.add("powers", "Flight")
    autosave(page)
    assert lacking_in(reopen(page)) + lacking_in(page.preview()) == []
    assert page.save(name="Ace").status_code < 400
    assert build_of(Character.objects.get()).powers[0].name == "Flight"


def test_the_api_refuses_a_quirk_in_a_classic_draft(switch, start, api, player):
    switch("classic")
    path, _ = start(player, "points")
    sheet = api(player).get(path).json()["sheet"] | {"name": "Ace", "version": 0}
    reply = api(player).put(path, sheet | {"quirks": [{"name": "Greed"}]}, format="json")
    assert (reply.status_code, list(reply.json())) == (400, ["quirks"])
    sheet["abilities"]["fighting"] = 20
    assert api(player).put(path, sheet, format="json").json()["budget"]["spent"] == 23


@pytest.fixture(params=[Way.POINTS, Way.TYPED])
def begun(request, switch, web, player):
    """A core draft with a split, a quirk and a rank conditional, in a campaign now classic."""
    switch("core")
    page = EditorPage(web(player, htmx=True), player, way=request.param)
    page.add("quirks", "Greed")
    flight = page.add("powers", "Flight", number="10", conditional="hyperexhaustive")
    page.add(f"{flight}-limitations", "Hyperexhaustive")
    page.values |= {"name": "Ace", "fighting": "10", "off": "20", "def": "6"}
    autosave(page)
    switch("classic")
    return page


def assert_whole(fighting, offense, defense):
    build = build_of(Character.objects.get())
    scores = [build.score(stat) for stat in (Stat.FIGHTING, Stat.OFFENSE, Stat.DEFENSE)]
    assert scores == [fighting, offense, defense]
    assert [quirk.name for quirk in build.quirks] == ["Greed"]
    (flight,) = build.powers
    assert (flight.conditional, len(flight.limitations)) == ("hyperexhaustive", 1)


def test_a_core_draft_finished_in_classic_keeps_what_it_no_longer_shows(begun, player):
    assert lacking_in(reopen(begun)) + lacking_in(begun.preview()) == []
    autosave(begun, fighting="20")
    autosave(begun, fighting="30")
    begun.save(fighting="30")
    assert_whole(30, 40, 20)
    record = record_for(player, Character.objects.get())
    # Three ranks of Fighting and Good Flight. The quirk and the limitation pay nothing here.
    assert record.spent == (SEVEN_TYPICAL + 3 + 4 if record.way == Way.POINTS else 0)
    assert record.warnings == ()


def test_a_page_that_was_open_during_the_change_finishes_whole(begun):
    begun.save()
    assert_whole(10, 20, 6)


@pytest.mark.parametrize("reloaded", [True, False])
def test_a_draft_edited_in_classic_is_whole_again_in_core(begun, switch, reloaded):
    reopen(begun)
    autosave(begun, fighting="20")
    switch("core")
    if reloaded:
        assert "Greed" in reopen(begun).text
    autosave(begun, fighting="20")
    begun.save(fighting="20")
    assert_whole(20, 30, 10)


def test_the_api_reads_and_writes_such_a_draft_without_loss(begun, api, player):
    client, path = api(player), f"/api/v1/drafts/{HeroDraft.objects.get().pk}/"
    read = client.get(path).json()
    assert (read["sheet"]["quirks"], read["warnings"]) == ([], [])
    saved = client.put(path, read["sheet"] | {"version": read["version"]}, format="json")
    assert (saved.status_code, client.post(f"{path}finish/").status_code) == (200, 201)
    assert_whole(10, 20, 6)


def test_a_mistake_left_in_core_is_still_there_to_mend_in_classic(begun):
    autosave(begun, strength="mighty")
    reopen(begun)
    assert begun.values["strength"] == ["mighty"]
    autosave(begun, strength="20")
    begun.save(strength="20")
    assert_whole(10, 20, 6)


@pytest.mark.parametrize("box", ["strength", "number"])
def test_a_mistake_left_in_classic_is_still_there_to_mend_in_core(begun, switch, box):
    reopen(begun)
    name = next(key for key in begun.values if key.endswith(box))
    autosave(begun, **{name: "mighty"})
    switch("core")
    reopen(begun)
    assert begun.values[name] == ["mighty"]
    begun.save(**{name: "10"})
    assert_whole(10, 20, 6)


def test_a_draft_with_no_name_yet_opens_in_the_new_edition_with_its_origin(begun):
    autosave(begun, name="", origin="Alien")
    assert lacking_in(reopen(begun)) == []
    assert begun.values["origin"] == ["Alien"]


def test_a_record_of_points_names_no_quirk_in_classic_and_still_adds_up(switch, web, player):
    page = EditorPage(web(player, htmx=True), player, way=Way.POINTS)
    page.add("quirks", "Greed")
    page.save(name="Ace")
    hero = Character.objects.get()
    switch("classic")
    shown = web(player).get(reverse("creation-record", args=[hero.pk]))
    assert "Greed" not in shown.text
    assert sum(cost.points for cost in shown.context["record"].costs) == SEVEN_TYPICAL - 1


def test_a_record_of_dice_counts_a_quirks_reroll_in_classic_without_naming_it():
    draft = reroll(roll_everything(1).draft, "bad-quirk1.kind", Dice(Random(1)))
    record = Record(way=Way.DICE, build=starting_build(), rerolls=draft.rerolls)
    (in_core,), (in_classic,) = (record.shown_in(EDITIONS[k]).rerolls for k in ("core", "classic"))
    assert in_core.label == "Bad quirk 1: kind"
    assert (in_classic.die, LACKING.findall(in_classic.label)) == (in_core.die, [])


def test_the_resources_roll_says_what_the_origin_makes_of_it():
    progress = roll_everything(1, origin="Mutant", edition=EDITIONS["classic"])
    draft = reroll(progress.draft, "resources", Dice(Random(1)), real=20)
    assert progress_of(draft).line("resources").note == "Your origin then makes it Poor."


@pytest.mark.parametrize("edition", ["core", "classic"])
def test_a_rolled_hero_is_summed_up_by_health_and_karma(switch, web, player, edition):
    switch(edition)
    draft = rolling.start_rolled(seat=player, kind="hero", seed=1)
    page = web(player).get(reverse("draft-step", args=[draft.pk, "review"]))
    assert [figure.label for figure in page.context["totals"]] == ["Health", "Starting Karma"]
