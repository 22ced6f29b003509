"""Crowds, and what rescues and wreckage come to at the end."""

import pytest

from combat.access import table_for
from combat.awards.victory import is_won
from combat.models import Combatant, Encounter
from tests.combat.fights import GOOD, post, put, stored_state


@pytest.fixture
def bout(bout):
    mighty = GOOD | {"strength": 75}
    bout.titan = bout.add("Titan", by=bout.player, side="heroes", kind="hero", abilities=mighty)
    return bout


def lines(bout, key="awards"):
    names = {sheet: bout.row(key)["name"] for key, sheet in bout.sheets.items()}
    found = bout.judge.get(f"/api/v1/{bout.route}/awards/").json()[key]
    return [(e["reason"], e["amount"], [names[c] for c in e["characters"]]) for e in found]


def smash(bout, name, by=None, **where):
    thing = bout.post("things", name=name, material="Pr", pounds=50, **where)["id"]
    bout.attack(attacker=by or bout.titan, target=thing, defense="none", dice={"attack": 100})
    assert next(each for each in bout.get()["things"] if each["id"] == thing)["broken"]
    return thing


def test_a_crowd_joins_in_one_step_leaves_the_roster_alone_and_is_undone_in_one(bout):
    roster = bout.judge.get(f"/api/v1/{bout.campaign}/characters/").json()["results"]
    before = stored_state()
    added = bout.post("crowds", count=3, name="Teller")["added"]
    seen = [bout.row(key, bout.player) for key in added]
    assert [(row["name"], row["side"]) for row in seen] == [
        (f"Teller {number}", "bystanders") for number in (1, 2, 3)
    ]
    assert bout.judge.get(f"/api/v1/{bout.campaign}/characters/").json()["results"] == roster
    bout.undo()
    assert stored_state() == before


def test_crowds_of_one_name_share_a_sheet_and_a_duplicate_keeps_them(bout):
    for _ in range(2):
        bout.post("crowds", count=2, stat="agility", intensity="Ex")
    twin = bout.post("duplicate")["id"]
    people = Combatant.objects.filter(side="bystanders")
    assert people.values("character").order_by().distinct().count() == 1
    plights = people.filter(encounter=twin).values_list("plight", flat=True)
    assert [plight["stat"] for plight in plights] == ["agility"] * 4


def test_the_pages_add_a_crowd_with_the_line_up_or_alone(bout, judge, web):
    page = web(judge, htmx=True)
    form = {"name": "Fire", "crowd_size": 4, bout.sheets[bout.titan].replace("-", ""): "on"}
    page.post(f"/{bout.campaign}/encounters/new/", form)
    assert Encounter.objects.get(name="Fire").combatants.count() == 5
    form = {"crowd_size": 2, "crowd_name": "Guard", "area": "B2"}
    assert list(page.post(f"/{bout.route}/add/", form).json()["errors"]) == ["area"]
    page.post(f"/{bout.route}/map/")
    assert page.post(f"/{bout.route}/add/", form).status_code == 204
    fight = table_for(judge, bout.route.partition("/")[2]).fight
    guards = [each for each in fight.fighters.values() if each.side == "bystanders"]
    assert [fight.area_of(guard) for guard in guards] == ["B2", "B2"]


def test_a_players_hero_is_never_a_bystander(bout):
    url = f"/api/v1/combatants/{bout.rivet}/"
    assert "side" in bout.judge.patch(url, {"side": "bystanders"}, format="json").json()


def test_a_rescue_earns_20_each_and_100_at_most_for_one_act(bout):
    people = bout.post("crowds", count=10, name="Teller")["added"]
    bout.post("rescues", rescuer=bout.titan, targets=people[:7])
    bout.post("rescues", rescuer=bout.titan, targets=people[7:9])
    bout.post("rescues", rescuer=bout.rivet, targets=people[9:])
    assert lines(bout) == [
        ("Rescued Teller 10", 20, ["Rivet"]),
        ("Rescued 9 people", 100 + 40, ["Titan"]),
    ]
    assert lines(bout, "popularity") == [("Seen saving lives", 2, ["Rivet", "Titan"])]
    bout.undo()
    assert [reason for reason, *_ in lines(bout)] == ["Rescued 9 people"]


def test_a_failed_rescue_and_an_allys_earn_nothing(bout):
    first, second = bout.post("crowds", count=2)["added"]
    ally = bout.add("Sergeant", side="heroes")
    bout.post("rescues", rescuer=ally, targets=[first])
    put(bout.judge, f"combatants/{second}/plight", stat="reason", intensity="Ex")
    # Good against Excellent needs red.
    bout.post("rescues", rescuer=bout.rivet, targets=[second], dice={"attack": 50})
    assert "rescued" not in bout.conditions(second)
    assert lines(bout) == []


def test_with_no_map_each_thing_that_a_hero_broke_costs_5(bout):
    smash(bout, "Door")
    smash(bout, "Counter")
    smash(bout, "Window", by=bout.thug)
    assert lines(bout) == [("Property damage: Door, Counter", -10, ["Titan"])]


def test_on_a_map_an_area_costs_5_once(bout):
    bout.put("map")
    for name, area in (("Door", "B2"), ("Counter", "B2"), ("Vault", "C2")):
        post(bout.judge, f"combatants/{bout.titan}/token", area=area)
        smash(bout, name, area=area)
    assert [amount for _, amount, _ in lines(bout)] == [-10]


def test_the_fight_is_not_won_while_a_bomb_can_be_stopped(bout, judge):
    bout.post("countdowns", name="Bomb", turns=4, task="Cut the wires")
    bout.post("crowds", count=2)
    bout.post("next")
    post(bout.judge, f"combatants/{bout.thug}/conditions", kind="unconscious")
    assert not is_won(table_for(judge, Encounter.objects.get().pk))
    for _ in range(4):
        bout.post("next", new_turn=True)
    assert is_won(table_for(judge, Encounter.objects.get().pk))


def test_the_summary_tells_players_only_of_what_they_saw(bout, web, player):
    saved, _ = bout.post("crowds", count=2)["added"]
    bout.post("crowds", count=5, hidden=True)
    bout.post("countdowns", name="Bomb", turns=1)
    bout.post("countdowns", name="Gas", turns=1, secret=True)
    bout.post("rescues", rescuer=bout.rivet, targets=[saved])
    for _ in range(2):
        bout.post("next", new_turn=True)
    bout.post("finish")
    assert (
        "<b>1 of 2 bystanders rescued. Bomb: time ran out.</b>"
        in web(player).get(f"/{bout.route}/").text
    )
