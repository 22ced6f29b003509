import re

import pytest
from django.urls import reverse

from campaigns.errors import Refusal
from campaigns.journal.undo import undo
from characters.health.services import treat_character
from characters.portraits.services import set_portrait
from characters.services import set_visibility
from combat.access import table_for
from combat.encounters.combatants import remove_combatant, stage_combatant
from combat.encounters.services import change_encounter, duplicate_encounter
from combat.order_view import order_of
from combat.table_link import make_link, revoke_link
from combat.tracker.panel import panel_for
from rules.combat import actions
from rules.harm.conditions import Kind
from rules.harm.treatments import Damage, Impose
from tests.factories import make_character
from tests.pages.scenes import Scene

MARKUP = '<img src=x onerror="alert(1)">{0}{{ 7 }}'


def test_a_copys_number_is_never_given_again(scene, thug, judge):
    *_, third = scene.add(thug, count=3)
    remove_combatant(combatant_id=third, **scene.here)
    scene.add(thug)
    undo(seat=judge)
    scene.add(thug)
    assert scene.names() == ["Thug 1", "Thug 2", "Thug 5"]


def test_a_hidden_copy_gets_its_number_when_it_is_revealed(scene, thug):
    _, second = scene.add(thug, count=2, hidden=True)
    scene.add(thug, count=2)
    assert scene.names(public=False) == ["Thug A", "Thug B", "Thug 1", "Thug 2"]
    stage_combatant(combatant_id=second, hidden=False, **scene.here)
    assert sorted(scene.names()) == ["Thug 1", "Thug 2", "Thug 3"]


def test_each_copy_has_its_own_health_and_a_hero_has_the_sheets(scene, thug, hero, player):
    scene.add(hero)
    first, _ = scene.add(thug, count=2)
    scene.do(actions.Treat((first,), Damage(4)))
    treat_character(seat=player, character_id=hero.pk, treatment=Damage(7))
    assert scene.health() == [60, 36, 40]


def test_a_character_is_in_one_running_fight_at_most(scene, hero, judge):
    other = Scene(judge)
    for fight in (scene, other):
        fight.add(hero)
    scene.do(actions.Advance())
    with pytest.raises(Refusal, match="still in"):
        other.do(actions.Advance())
    change_encounter(paused=True, **scene.here)
    other.do(actions.Advance())
    with pytest.raises(Refusal, match="still in"):
        change_encounter(paused=False, **scene.here)


def test_a_duplicate_is_a_secret_draft_with_fresh_copies(scene, thug, judge, player, web):
    first, _ = scene.add(thug, count=2)
    scene.do(actions.Treat((first,), Damage(4)))
    copy = duplicate_encounter(**scene.here)
    rows = order_of(table_for(judge, copy.pk), public=False).rows
    assert [row.health.current for row in rows] == [40, 40]
    assert web(player).get(copy.get_absolute_url()).status_code == 404


def test_unmasking_is_not_retroactive(scene, hero, judge, player, web):
    (me,) = scene.add(hero)
    boss = make_character(judge, "Bilgewater", kind="npc", unique=True)
    (masked,) = scene.add(boss, alias="A figure")
    scene.punch(masked, me, attack=50)
    url = scene.encounter.get_absolute_url()
    assert "Bilgewater" not in web(player).get(url).text
    stage_combatant(combatant_id=masked, alias="", **scene.here)
    page = web(player).get(url).text
    assert "<b>A figure</b> hits <b>Rivet</b>" in page
    assert "turns out to be <b>Bilgewater</b>" in page


def test_a_player_reads_none_of_a_foes_numbers(scene, hero, judge, player, web, api):
    boss = make_character(judge, "Boss", kind="npc", fighting=75, powers={"Body Armor": 23})
    (me,), (foe,) = scene.add(hero), scene.add(boss)
    scene.do(actions.Advance())
    scene.punch(me, foe, attack=50)
    scene.punch(foe, me, attack=22)
    odds = {"actors": me, "target": foe}
    read = [
        web(player).get(reverse("act-odds", args=[scene.encounter.pk]), odds).text,
        *(
            f"{line['text']} {line['details']}"
            for entry in api(player)
            .get(f"/api/v1/campaigns/{judge.campaign.pk}/journal/")
            .json()["results"]
            for line in entry["lines"]
            if "hits" in line["text"]
        ),
    ]
    assert len(read) == 3
    # Armor 23, the 14 that got through, and a Fighting of Monstrous.
    assert not any(secret in text for text in read for secret in ("23", "14", "Monstrous"))
    assert (
        "37 − 23 protection = 14"
        in web(judge).get(reverse("act-odds", args=[scene.encounter.pk]), odds).text
    )


def test_the_judge_is_told_when_an_attack_cannot_hurt(scene, thug, judge, player):
    scene.add(make_character(player, powers={"Body Armor": 20}))
    (foe,) = scene.add(thug)
    panel = panel_for(judge, scene.table, [scene.table.fight.fighters[foe]])
    assert panel.preview.warnings == ["This cannot hurt Rivet: 20 protection stops 10."]


def test_the_panel_remembers_the_target_and_moves_on_within_its_group(scene, thug, hero, judge):
    (me,) = scene.add(hero)
    scene.add(make_character(judge, "Boss", kind="npc"))
    first, second = scene.add(thug, count=2)

    def offered():
        table = scene.table
        panel = panel_for(judge, table, [table.fight.fighters[me]])
        return [option.value for option in panel.targets if option.chosen]

    scene.punch(me, second, attack=1)
    assert offered() == [second]
    scene.do(actions.Treat((second,), Damage(40)))
    assert offered() == [first]


def test_a_next_pressed_for_an_earlier_moment_is_refused(scene, hero, judge, web):
    scene.add(hero)
    client, url = web(judge, htmx=True), reverse("next", args=[scene.encounter.pk])
    moment = web(judge).get(scene.encounter.get_absolute_url()).context["moment"]
    assert [client.post(url, {"moment": moment}).status_code for _ in range(2)] == [204, 400]


def test_the_summary_counts_what_is_still_in_effect(scene, hero, thug, judge, web):
    (me,), (foe,) = scene.add(hero), scene.add(thug)
    scene.do(actions.Advance())
    scene.punch(me, foe, attack=1)
    scene.punch(me, foe, attack=50)
    scene.punch(foe, me, attack=50)
    undo(seat=judge)
    scene.do(actions.Finish())
    tallies = web(judge).get(scene.encounter.get_absolute_url()).context["tallies"]
    assert [(t.row.name, t.attacks, t.hits, t.dealt, t.taken) for t in tallies] == [
        ("Rivet", 2, 1, 37, 0),
        ("Thug", 0, 0, 0, 37),
    ]


def test_the_table_view_needs_no_sign_in_until_its_link_is_revoked(
    scene, thug, hero, judge, client
):
    scene.add(hero)
    scene.add(thug, hidden=True)
    scene.do(actions.Advance())
    url = reverse("table-view", args=[make_link(seat=judge).code])
    page = client.get(url).text
    assert ("Rivet" in page, "Thug" in page, "<form" in page) == (True, False, False)
    revoke_link(seat=judge)
    assert client.get(url).status_code == 404


def test_markup_typed_anywhere_in_a_fight_stays_text(scene, judge, player, web):
    change_encounter(name=MARKUP, **scene.here)
    hero = make_character(player, MARKUP)
    (me,) = scene.add(hero)
    foe, _ = scene.add(make_character(judge, MARKUP, kind="npc"), count=2, alias=MARKUP)
    scene.do(actions.Advance())
    scene.do(actions.Act(actors=(me,), targets=(foe,), move="grab", note=MARKUP), attack=99)
    scene.do(actions.Treat((me,), Impose(Kind.CUSTOM, MARKUP, -1)))
    undo(seat=judge)
    campaign = judge.campaign.pk
    urls = [
        scene.encounter.get_absolute_url(),
        hero.get_absolute_url(),
        reverse("combatant", args=[me]),
    ]
    urls += [
        reverse(name, args=[campaign]) for name in ("campaign", "journal", "roster", "encounters")
    ]
    for page in (web(seat).get(url).text for seat in (judge, player) for url in urls):
        assert "&lt;img src=x" in page
        assert "<img src=x" not in page


@pytest.mark.parametrize(("strikes_as", "taken"), [("", 35), ("BA", 5), ("En", 25)])
def test_damage_to_several_can_count_each_ones_armor(scene, thug, judge, web, strikes_as, taken):
    """Body armor stops its number of a blow, and 20 less of energy."""
    tank = make_character(judge, "Tank", kind="npc", powers={"Body Armor": 30})
    blast = {"do": "damage", "amount": 35, "strikes_as": strikes_as}
    blast["targets"] = [*scene.add(tank), *scene.add(thug)]

    web(judge).post(reverse("treat-many", args=[scene.encounter.pk]), blast)

    assert scene.health() == [40 - taken, 40 - 35]


def test_a_blast_through_the_api_overloads_a_force_field(scene, judge, api):
    """A field stops its number of energy, and falls to anything stronger."""
    shielded = make_character(judge, "Dome", kind="npc", powers={"Force Field Generation": 20})
    (dome,) = scene.add(shielded)
    scene.do(actions.Advance())

    api(judge).post(f"/api/v1/combatants/{dome}/damage/", {"amount": 25, "strikes_as": "En"})

    assert scene.health() == [35]
    assert scene.table.fight.fighters[dome].turn.field_down


@pytest.mark.parametrize(
    ("staging", "status"), [({}, 200), ({"hidden": True}, 404), ({"alias": "A figure"}, 404)]
)
def test_the_table_view_shows_only_the_portraits_that_players_see(
    scene, thug, judge, client, staging, status
):
    set_visibility(seat=judge, character_id=thug.pk, visibility="known")
    set_portrait(seat=judge, character_id=thug.pk, webp=b"picture")
    (foe,) = scene.add(thug, **staging)
    scene.do(actions.Advance())
    code = make_link(seat=judge).code
    picture = reverse("table-portrait", args=[code, foe])

    assert client.get(picture).status_code == status
    assert (picture in client.get(reverse("table-view", args=[code])).text) == (status == 200)


def test_routine_steps_are_redone_from_the_tracker_in_order(scene, thug, hero, judge, web):
    scene.add(hero)
    scene.add(thug)
    scene.do(actions.Advance())
    steps = [str(scene.do(actions.Advance()).entry.pk) for _ in range(2)]
    desk = web(judge, htmx=True)

    def offered():
        page = web(judge).get(scene.encounter.get_absolute_url()).text
        return re.findall(r'value="([^"]+)" title="Redo', page)

    assert offered() == []
    undo(seat=judge)
    undo(seat=judge)
    for step in steps:
        assert offered() == [step]
        desk.post(reverse("redo", args=[judge.campaign.pk]), {"entry": step})
    assert offered() == []

    undo(seat=judge)
    scene.do(actions.NewTurn())
    assert offered() == []
