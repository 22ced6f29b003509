"""Settings' edition and house rules: what is offered, what is said beforehand, and what waits."""

import re
from html import unescape

import msgspec
import pytest
from django.urls import reverse

from campaigns.errors import Refusal
from campaigns.models import Entry
from campaigns.services import change_settings
from characters.models import Character
from rules.options import Options
from tests.combat.fights import GOOD, post
from uhweb.journal.search import find

HALVES_AND_QUIRK = {"secondaries": {"off": 20, "def": 6}, "quirks": [{"name": "Sturdiness"}]}


@pytest.fixture
def table(judge, api, web):
    class Table:
        client, route = api(judge), f"campaigns/{judge.campaign.pk}"
        page = reverse("campaign-settings", args=[judge.campaign.pk])

        def patch(self, expect=200, **body):
            reply = self.client.patch(f"/api/v1/{self.route}/", body, format="json")
            assert reply.status_code == expect, reply.content
            return reply.json()

        def latest(self):
            return str(Entry.objects.latest("sequence").pk)

        def undo(self, entry, expect=200):
            return post(self.client, f"{self.route}/undo", expect, entry=entry)

        def redo(self, entry, expect=200):
            return post(self.client, f"{self.route}/redo", expect, entry=entry)

        def preview(self, **query):
            return self.client.get(f"/api/v1/{self.route}/edition/preview/", query).json()

        def settings(self):
            return web(judge).get(self.page).text

        def save(self, **typed):
            reply = web(judge, htmx=True).post(self.page, {"name": "Harbor"} | typed)
            judge.campaign.refresh_from_db()
            return reply

        def add(self, name, **sheet):
            sheet = {"name": name, "kind": "npc", "abilities": GOOD} | sheet
            return post(self.client, f"{self.route}/characters", **sheet)["id"]

    return Table()


def choices(page, name):
    select = re.search(rf'<select name="{name}".*?</select>', page, re.DOTALL)[0]
    return re.findall(r'<option value="(\w*)"[^>]*>(.*?)</option>', select)


def test_house_rules_are_under_one_closed_heading_and_offer_only_what_differs(table):
    before, inside = table.settings().split('<details id="house-rules" class="panel more">')
    assert "_from" not in before
    assert 'name="classic_healing"' in inside.partition("</details>")[0]
    assert choices(inside, "dodging_from") == [
        ("", "As usual in Core Rules"),
        ("classic", "From Classic FASERIP"),
    ]
    assert "Classic FASERIP: One roll a turn" in inside
    table.patch(edition="classic")
    assert choices(table.settings(), "healing_from") == [
        ("", "As usual in Classic FASERIP"),
        ("core", "From Core Rules, Revised and CASE"),
    ]


def test_options_that_classic_has_no_use_for_are_not_shown_and_are_kept(judge, table):
    idle = ("damage_spills_over", "kill_by_intensity", "rank_conditionals", "lowest_numbers")
    chosen = dict.fromkeys((*idle, "classic_healing"), True) | {"dodging_from": "classic"}
    shown = table.patch(edition="classic", options=chosen)["options"]
    page = table.settings()
    assert [name for name in chosen if name in shown or f'name="{name}"' in page] == [
        "dodging_from"
    ]
    left_out = re.search(r'name="left_out" value="(.*?)"', page)[1]
    own = choices(page, "dodging_from")[0][0]
    table.save(edition="classic")
    table.save(edition="core", left_out=left_out, dodging_from=own)
    assert judge.campaign.options == Options(**chosen)


def test_a_box_that_was_shown_can_be_cleared_and_so_can_a_house_rule(judge, table):
    table.patch(edition="classic", options={"rank_conditionals": True, "healing_from": "case"})
    table.save(edition="core", left_out="", healing_from="", initiative_from="classic")
    assert judge.campaign.options == Options(initiative_from="classic")
    assert judge.campaign.edition.initiative_by_sides


@pytest.mark.parametrize("key", ["basic", "Core", 3, None, ["core"]])
def test_a_house_rule_from_no_edition_is_never_stored(judge, table, key):
    assert "dodging_from" in str(table.patch(400, options={"dodging_from": key}))
    assert "dodging_from" in table.save(edition="core", dodging_from=f"{key}.").json()["errors"]
    with pytest.raises(Refusal):
        change_settings(seat=judge, options={"dodging_from": key})
    with pytest.raises(msgspec.ValidationError):
        msgspec.convert({"dodging_from": key}, Options)
    assert judge.campaign.option_values == {}


def test_the_preview_names_who_sets_what_aside_and_what_comes_back(table):
    table.add("Plain", secondaries={"sec": 10})
    hero = table.add("Rivet", **HALVES_AND_QUIRK)
    table.add("Flare", powers=[{"name": "Flight", "number": 30, "conditional": "hyperexhaustive"}])
    stored = Character.objects.get(pk=hero).build
    going = {c["name"]: c["set_aside"] for c in table.preview(edition="classic")["characters"]}
    assert going == {
        "Flare": ["Flight being hyperexhaustive"],
        "Rivet": ["the halves of Fighting", "the quirk Sturdiness"],
    }
    assert table.preview(edition="case")["characters"] == []
    table.patch(edition="classic")
    back = {c["name"]: c["coming_back"] for c in table.preview(edition="case")["characters"]}
    assert back == going
    table.patch(edition="core")
    assert Character.objects.get(pk=hero).build == stored


def test_the_preview_lists_only_what_will_differ_at_this_table(table):
    def differing(**query):
        return {row["rule"] for row in table.preview(**query)["rules"]}

    assert differing() == set()
    assert differing(healing_from="classic") == {"Healing", "Recovery"}
    table.patch(options={"dodging_from": "classic"})
    assert {"Quirks", "Initiative"} <= differing(edition="classic")
    assert not {"Dodging", "A roll is called", "A surge ends"} & differing(edition="classic")


def test_the_pages_preview_keeps_what_was_typed_and_saves_nothing(judge, table, web):
    table.add("<i>Rivet", **HALVES_AND_QUIRK)
    typed = {"edition": "classic", "count_ammunition": "on", "points_budget": "77", "left_out": ""}
    page = web(judge).get(reverse("edition-preview", args=[judge.campaign.pk]), typed).text
    assert "<i>" not in page
    assert "sets aside the halves of Fighting; the quirk Sturdiness." in unescape(page)
    assert re.search(r'name="count_ammunition"[^>]*checked', page)
    assert 'value="77"' in page
    assert 'name="damage_spills_over"' not in page
    judge.campaign.refresh_from_db()
    assert judge.campaign.edition_key == "core"


@pytest.mark.parametrize("paused", [False, True])
def test_fight_rules_wait_for_the_end_of_a_fight(table, bout, paused):
    bout.start(bout.rivet)
    bout.patch(bout.route, paused=paused)
    assert "“Pier 9” has begun" in table.preview(edition="classic")["refusal"]
    assert "“Pier 9” has begun" in table.patch(400, edition="classic")["edition"][0]
    assert list(table.patch(400, options={"dodging_from": "classic"})) == ["dodging_from"]
    for edition in ("revised", "case", "core"):
        table.patch(edition=edition, options={"classic_healing": True, "count_ammunition": True})
    bout.post("finish")
    assert table.patch(edition="classic")["edition"] == "classic"


def test_fight_rules_wait_for_an_answer_even_before_the_first_turn(table, bout):
    assert bout.attack(karma=True, dice={"defense": 1, "attack": 20})["question"]
    asked = table.latest()
    assert "waiting on an answer" in table.patch(400, edition="classic")["edition"][0]
    table.undo(asked)
    table.patch(edition="classic")
    assert "now plays Classic FASERIP" in str(table.redo(asked, 400))


def test_a_change_cannot_be_undone_or_redone_under_a_fight(table, bout):
    table.patch(edition="classic")
    change = table.latest()
    bout.post("next")
    started = table.latest()
    table.undo(change, 400)
    table.undo(started)
    table.undo(change)
    assert "now plays Classic FASERIP" in str(table.redo(started, 400))
    bout.post("next")
    table.redo(change, 400)


@pytest.mark.parametrize("body", [{"edition": "classic"}, {"options": {"dodging_from": "classic"}}])
def test_a_fight_is_not_reopened_under_other_rules(table, bout, body):
    bout.start(bout.rivet)
    bout.post("finish")
    ended = table.latest()
    table.patch(**body)
    change = table.latest()
    assert "Classic FASERIP" in str(table.undo(ended, 400))
    table.undo(change)
    table.undo(ended)
    table.redo(change, 400)


def test_a_discarded_fight_is_not_brought_back_under_other_rules(table, bout):
    bout.start(bout.rivet)
    bout.patch(bout.route, paused=True)
    assert table.client.delete(f"/api/v1/{bout.route}/").status_code == 204
    discarded = table.latest()
    table.patch(edition="classic")
    assert "Classic FASERIP" in str(table.undo(discarded, 400))


def test_the_older_editions_still_undo_in_the_middle_of_a_fight(table, bout):
    table.patch(edition="case")
    change = table.latest()
    bout.start(bout.rivet)
    table.undo(change)
    table.redo(change)


def test_a_roll_that_waits_for_karma_is_settled_as_it_was_thrown(table):
    hero = table.add("Rivet", kind="hero", **HALVES_AND_QUIRK)
    roll = post(table.client, f"characters/{hero}/rolls", trait="off", die=25, karma=True)
    table.patch(edition="classic")
    # 41 is green at Excellent, the half that was rolled, and white at Good.
    done = post(table.client, f"characters/{hero}/rolls/karma", roll=roll["id"], color="green")
    assert done["karma"] == 16


def test_the_journal_names_the_change_and_is_searched_in_the_new_words(judge, table):
    hero = table.add("Rivet", kind="hero", **HALVES_AND_QUIRK)
    post(table.client, f"characters/{hero}/rolls", trait="off", die=50)

    def found(words):
        judge.campaign.refresh_from_db()
        return [story.headline for story in find(judge, q=words).stories]

    assert len(found("rolls offense")) == 1
    table.patch(edition="classic")
    table.patch(options={"extra_attacks_from": "core"})
    assert (found("rolls offense"), len(found("rolls fighting"))) == ([], 1)
    assert found("campaign now") == [
        "The campaign now takes extra attacks from Core Rules.",
        "The campaign now plays Classic FASERIP.",
    ]
