from random import Random

import pytest
from django.urls import reverse
from django.utils.html import strip_tags

from campaigns.journal.undo import undo
from campaigns.models import Entry
from characters.bodies import build_of
from characters.builder import finishing, rolling
from characters.builder.drafts import MOST_DRAFTS, drafts_of, start_draft
from characters.builder.models import HeroDraft
from characters.models import Character
from rules.creation import dice_method
from rules.creation.draft import Draft, Step, dump_draft
from rules.stats import ABILITIES, Stat
from tests.characters.editor_page import EditorPage
from tests.factories import make_seat


def generate(api, seat, **body):
    path = f"/api/v1/campaigns/{seat.campaign.pk}/characters/generate/"
    return api(seat).post(path, body, format="json")


def record_of(client, character):
    return client.get(f"/api/v1/characters/{character['id']}/record/")


def test_a_real_die_is_read_on_its_table(start, player):
    _, post = start(player)
    line = post("roll", key="origin", die=42).json()["lines"][0]
    assert (line["result"], line["die"], line["real"]) == ("Mutant", 42, True)
    assert {"low": 31, "high": 60, "result": "Mutant"} in line["table"]


def test_a_draft_is_saved_without_a_journal_entry(start, api, player):
    path, post = start(player)
    post("roll", key="origin", die=95)
    assert api(player).get(path).json()["sheet"]["origin"] == "Robot"
    assert len(api(player).get("/api/v1/drafts/").json()["results"]) == 1
    assert not Entry.objects.exists()


@pytest.mark.parametrize(
    ("route", "body", "field"),
    [
        ("roll", {"key": "origin", "die": 101}, "die"),
        ("roll", {"key": "psyche"}, "key"),
        ("reroll", {"key": "origin"}, "key"),
        ("choose", {"key": "origin", "value": "Alien"}, "key"),
        ("origin", {"origin": "Wizard"}, "origin"),
        ("fill", {"step": "costume"}, "step"),
        ("everything", {"seed": 2**70}, "seed"),
        ("finish", {}, "detail"),
    ],
)
def test_a_move_that_is_not_open_is_refused_and_changes_nothing(start, player, route, body, field):
    _, post = start(player)
    reply = post(route, **body)
    assert (reply.status_code, list(reply.json())) == (400, [field])
    assert HeroDraft.objects.get().document == {}


def test_the_judge_sees_each_die_that_was_thrown_away(start, api, judge, player):
    _, post = start(player)
    post("roll", key="origin", die=5)
    post("reroll", key="origin", die=42)
    post("origin", origin="Alien")
    post("fill")
    record = record_of(api(judge), post("finish").json()).json()
    thrown = [(reroll["die"], reroll["result"]) for reroll in record["rerolls"]]
    assert thrown == [(5, "Altered Human"), (42, "Mutant")]
    assert (record["lines"][0]["result"], record["lines"][0]["die"]) == ("Alien", None)


def test_a_retried_reroll_counts_once(start, player):
    _, post = start(player)
    post("roll", key="origin")
    replies = [post("reroll", {"Idempotency-Key": "tap"}, key="origin") for _ in range(2)]
    assert [reply.json()["rerolls"] for reply in replies] == [1, 1]


def test_the_record_counts_the_heroes_who_were_not_kept(start, api, player):
    path, post = start(player)
    post("everything")
    api(player).delete(path)
    _, post = start(player)
    post("everything")
    post("everything", seed=7)
    record = record_of(api(player), post("finish").json()).json()
    assert (record["set_aside"], record["seed"], record["seed_chosen"]) == (2, 7, True)
    assert record_of(api(player), generate(api, player).json()).json()["set_aside"] == 0


def test_a_teammate_reads_no_record_and_the_judge_no_draft(start, api, web, judge, player):
    path, _ = start(player)
    teammate = make_seat(campaign=judge.campaign)
    assert api(judge).get(path).status_code == 404
    hero = generate(api, player).json()
    assert record_of(api(teammate), hero).status_code == 403
    assert web(teammate).get(reverse("creation-record", args=[hero["id"]])).status_code == 403


def test_a_seed_repeats_a_character(api, judge):
    first, again, other = (generate(api, judge, seed=seed).json() for seed in (7, 7, 8))
    for character in (first, again, other):
        del character["id"]
    assert first == again != other


def test_a_rolled_villain_is_hidden_infamous_and_only_for_the_judge(api, judge, player):
    villain = generate(api, judge, kind="npc").json()
    assert (villain["visibility"], villain["unique"]) == ("hidden", True)
    assert villain["popularity"] <= -5
    assert generate(api, player, kind="npc").status_code == 403


def test_only_a_judge_offers_a_hero_and_a_refusal_leaves_nothing(api, judge, player):
    assert generate(api, player, offer=True).status_code == 403
    assert not Character.objects.exists()
    assert not HeroDraft.objects.exists()
    assert generate(api, judge, offer=True).json()["offered"]


def test_a_draft_is_finished_once_and_comes_back_with_an_undo(start, player):
    _, post = start(player)
    post("everything")
    assert [post("finish").status_code for _ in range(2)] == [201, 409]
    assert not drafts_of(player.user)
    undo(seat=player, entry_id=None)
    assert drafts_of(player.user).count() == 1


def test_there_is_a_limit_to_open_drafts(api, player):
    fields = {"campaign": player.campaign, "user": player.user, "document": {"villain": False}}
    HeroDraft.objects.bulk_create(HeroDraft(way="dice", **fields) for _ in range(MOST_DRAFTS))
    path = f"/api/v1/campaigns/{player.campaign.pk}/drafts/"
    assert api(player).post(path, {"way": "dice"}).status_code == 400


@pytest.mark.parametrize("seed", range(3))
def test_a_rolled_hero_goes_through_the_editor_unchanged(web, judge, seed):
    hero = finishing.generate(seat=judge, kind="hero", seed=seed)
    assert EditorPage(web(judge), judge, hero).save().status_code == 302
    assert build_of(Character.objects.get()) == build_of(hero)


@pytest.mark.parametrize("seed", range(6))
def test_any_choices_can_be_shown_and_finished_by_the_dice(web, player, seed):
    random, draft = Random(seed), start_draft(seat=player, way="dice")
    where = {"seat": player, "draft_id": draft.pk}
    for _ in range(12):
        rolling.fill(**where)
        draft.refresh_from_db()
        line = random.choice([n for n in rolling.progress_of(draft).lines if n.kind == "choice"])
        rolling.choose(**where, key=line.key, value=random.choice(line.options).value)
    rolling.fill(**where)
    client = web(player)
    for step in (*Step, "review"):
        assert client.get(reverse("draft-step", args=[draft.pk, step])).status_code == 200
    hero = finishing.finish_draft(**where)
    assert hero.name in client.get(reverse("creation-record", args=[hero.pk])).text


def test_a_step_that_is_not_reached_leads_to_the_one_that_is(web, player):
    draft = start_draft(seat=player, way="dice")
    reply = web(player).get(reverse("draft-step", args=[draft.pk, "review"]), follow=True)
    assert reply.redirect_chain[-1][0] == reverse("draft-step", args=[draft.pk, "origin"])


def at_the_abilities(seat):
    draft = start_draft(seat=seat, way="dice")
    rolling.roll(seat=seat, draft_id=draft.pk, key="origin", die=42)
    rolling.choose(seat=seat, draft_id=draft.pk, key="bad_quirks", value="0")
    return draft


def test_roll_all_takes_the_typed_die_first_and_only_once(web, api, player):
    draft = at_the_abilities(player)
    url, sent = reverse("draft-roll", args=[draft.pk]), {"key": "fighting", "step": "abilities"}
    assert web(player, htmx=True).post(url, sent | {"die": 101}).status_code == 400
    for die in (97, 2):
        web(player, htmx=True).post(url, sent | {"die": die})
    lines = api(player).get(f"/api/v1/drafts/{draft.pk}/").json()["lines"]
    fighting, *others = [line for line in lines if line["step"] == "abilities"]
    assert (fighting["die"], fighting["real"], fighting["result"]) == (97, True, "Amazing")
    assert [(bool(line["die"]), line["real"]) for line in others] == [(True, False)] * 7


def test_the_api_rolls_a_step_from_a_real_die(api, player):
    path = f"/api/v1/drafts/{at_the_abilities(player).pk}/roll-step/"
    reply = api(player).post(path, {"step": "abilities", "die": 97}).json()
    assert reply["sheet"]["abilities"]["fighting"] == 50


def test_the_review_shows_the_suit_the_splits_resources_and_popularity(web, player):
    typical = {stat.value: 20 for stat in ABILITIES}
    rolls = typical | {"power1.category": 100, "suit.strength": 100}
    choices = {"bad_quirks": "0", "power1": "Body Armor", "heavy": "no", "suit": "yes"}
    choices |= {"reason.split": "1", "identity": "secret", "reputation": "disliked ally"}
    dice = Draft(origin="Hi-Tech", rolls=rolls, choices=choices)
    progress = dice_method.fill(dice, Random(1))
    draft = start_draft(seat=player, way="dice")
    HeroDraft.objects.filter(pk=draft.pk).update(document=dump_draft(progress.draft))
    page = strip_tags(web(player).get(reverse("draft-step", args=[draft.pk, "review"])).text)
    shown, build = " ".join(page.split()), progress.hero.build
    worn, reason = build.in_form("suit"), build.rank(Stat.REASON)
    assert worn.rank(Stat.STRENGTH) > build.rank(Stat.STRENGTH)
    suit = shown.partition("Battle suit")[2]
    assert f"Strength {worn.rank(Stat.STRENGTH).label}" in suit
    assert "In the battle suit" in shown
    assert f"Reason: {reason.shifted(1).label} ({reason.shifted(1).standard}) logic" in shown
    assert f"Resources: {build.rank(Stat.RESOURCES).label} ({build.resources})" in shown
    assert "Popularity: −5, and 0 as a civilian" in shown
