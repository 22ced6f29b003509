"""One copy that is unlike the rest. A thug is Good (10) in everything, so has 40 Health."""

import pytest
from msgspec.structs import replace

from campaigns.journal.undo import redo
from characters.bodies import build_of
from characters.editing.services import take_form
from characters.models import Character
from combat.access import table_for
from combat.models import Encounter
from rules.build import Form, dump_build
from rules.combat.order import queue
from rules.odds.snapshot import Stage, snapshot_of
from rules.stats import Stat
from tests.combat.fights import post, put, stored_state


@pytest.fixture
def bout(bout):
    bout.gang = bout.post("combatants", character=bout.sheets[bout.thug], count=3)["added"]
    bout.lou = bout.gang[1]
    return bout


def differ(bout, who=None, **body):
    return put(bout.judge, f"combatants/{who or bout.lou}/difference", **body)


def fight_of(judge):
    return table_for(judge, Encounter.objects.get().pk).fight


def rewrite_sheet(bout, **changes):
    sheet = Character.objects.get(pk=bout.sheets[bout.thug])
    sheet.build = dump_build(replace(build_of(sheet), **changes))
    sheet.save()
    return sheet


def test_one_is_tougher_and_neither_the_rest_nor_the_sheet_changes(bout):
    sheet = bout.sheet(bout.thug)
    differ(bout, columns={"strength": 2}, health=15)
    assert [bout.health(key) for key in bout.gang] == [40, 40 + 20 + 15, 40]
    assert bout.sheet(bout.thug) == sheet
    punch = {"target": bout.rivet, "defense": "none", "dice": {"attack": 60}}
    assert [bout.attack(attacker=key, **punch)["damage"] for key in bout.gang[:2]] == [10, 30]


def test_a_weapon_and_armor_come_with_their_mechanics(bout):
    assert differ(bout, gear=["sniper rifle", "Flak Jacket"])["gear"] == [
        "Sniper Rifle",
        "Flak Jacket",
    ]
    moves = [{move["name"]: move["id"] for move in bout.row(key)["moves"]} for key in bout.gang]
    assert ["Sniper Rifle" in each for each in moves] == [False, True, False]
    hit = {"defense": "none", "dice": {"attack": 60}}
    shot = {"attacker": bout.lou, "target": bout.rivet, "move": moves[1]["Sniper Rifle"]}
    assert bout.post("attacks", **shot, **hit)["damage"] == 15
    # A flak jacket is Good armor.
    assert [bout.attack(target=key, damage=25, **hit)["damage"] for key in bout.gang[:2]] == [
        25,
        15,
    ]


def test_whoever_has_another_weapon_acts_apart_from_the_group(bout, judge):
    differ(bout, gear=["Rifle"])
    differ(bout, bout.gang[2], gear=["Flak Jacket"], columns={"fighting": 1})
    bout.post("next")
    due = [[fighter.id for fighter in unit] for unit in queue(fight_of(judge))]
    assert [bout.gang[0], bout.gang[2]] in due
    bout.post("pass", combatants=[bout.gang[0], bout.gang[2]])
    assert [bout.lou] in [[fighter.id for fighter in unit] for unit in queue(fight_of(judge))]


def test_players_see_the_name_and_nothing_else(bout):
    bout.post("next")
    before = bout.get(bout.player), bout.journal(bout.player)
    differ(bout, columns={"endurance": 3}, gear=["Shotgun"])
    assert (bout.get(bout.player), bout.journal(bout.player)) == before
    differ(bout, name="Big Lou", gear=["Shotgun"])
    assert bout.row(bout.lou, bout.player)["name"] == "Big Lou"
    assert "Shotgun" in bout.journal(bout.judge)
    assert "Shotgun" not in bout.journal(bout.player)


def test_undo_redo_and_putting_back(bout, judge):
    before = stored_state()
    differ(bout, name="Big Lou", health=20)
    bout.undo()
    assert stored_state() == before
    undone = judge.campaign.entries.exclude(undone_by=None).get()
    redo(seat=judge, entry_id=undone.pk)
    assert bout.health(bout.lou) == 60
    bout.judge.delete(f"/api/v1/combatants/{bout.lou}/difference/")
    assert stored_state() == before


def test_it_follows_an_edit_of_the_sheet_and_a_change_of_form(bout, judge):
    differ(bout, columns={"strength": 1})
    beast = Form(name="Beast", abilities={Stat.STRENGTH: 50}, secondaries={Stat.UPPER: 75})
    abilities = build_of(Character.objects.get(name="Thug")).abilities | {Stat.STRENGTH: 30}
    sheet = rewrite_sheet(bout, abilities=abilities, forms=(beast,))
    assert bout.health(bout.lou) == 30 + 40
    take_form(seat=judge, character_id=sheet.pk, form_id=beast.id)
    lou = fight_of(judge).fighters[bout.lou]
    assert (lou.number(Stat.STRENGTH), lou.number(Stat.UPPER), lou.health) == (75, 100, 105)


def test_wounds_stay_and_can_outgrow_the_usual_maximum(bout, judge):
    differ(bout, health=30)
    bout.post("next")
    post(bout.judge, f"combatants/{bout.lou}/damage", amount=50)
    assert bout.health(bout.lou) == 20
    differ(bout)
    assert not fight_of(judge).fighters[bout.lou].conscious


def test_the_odds_and_a_duplicate_have_it_too(bout, judge):
    differ(bout, health=25, gear=["Rifle"])
    lou = Stage(snapshot_of(fight_of(judge)), karma=False).new_fight().fighters[bout.lou]
    assert (lou.health, [item.name for item in lou.profile.build.gear]) == (65, ["Rifle"])
    twins = bout.post("duplicate")["combatants"]
    assert sorted(row["health"]["max"] for row in twins) == [40, 40, 40, 40, 65]


@pytest.mark.parametrize(
    ("body", "field"),
    [
        ({"gear": ["Mansion"]}, "gear"),
        ({"gear": ["Ray of doom"]}, "gear"),
        ({"health": -1}, "health"),
        ({"columns": {"fighting": 7}}, "columns"),
    ],
)
def test_bad_input_names_its_field(bout, body, field):
    assert field in differ(bout, expect=400, **body)


def test_someone_one_of_a_kind_is_refused(bout):
    assert "one of a kind" in differ(bout, bout.rivet, expect=400, health=5)["detail"]


def test_the_form_toughens_and_arms_in_one_step_and_puts_back_in_another(bout, judge, web):
    page, url = web(judge, htmx=True), f"/combatants/{bout.lou}/difference/"
    assert url in page.get(f"/combatants/{bout.lou}/").text
    assert page.post(url, {"weapon": "Club", "tougher": "on"}).status_code == 204
    assert bout.health(bout.lou) == 80
    assert 'value="1" selected>Excellent 20' in page.get(url).text
    page.post(url, {"reset": "on", "health": "x"})
    assert bout.health(bout.lou) == 40
