"""The fixed routes for encounters, combatants and attacks, on a fight that was never started."""

from uuid import uuid4

import pytest

from tests.combat.fights import Bout, post, stored_state
from tests.factories import make_seat


def test_an_encounter_lists_its_combatants_and_a_player_gets_a_word_for_a_foe(bout):
    rows = bout.get()["combatants"]
    assert [(row["name"], row["health"], row["conditions"]) for row in rows] == [
        ("Rivet", {"current": 40, "max": 40}, []),
        ("Thug", {"current": 40, "max": 40}, []),
    ]
    assert bout.row(bout.thug, bout.player)["health"] == {"word": "Unhurt"}
    assert bout.row(bout.rivet, bout.player)["health"] == {"current": 40, "max": 40}


def test_a_draft_is_unknown_to_players_and_any_encounter_to_strangers(api, judge, player, bout):
    draft = Bout(api(judge), api(player), judge.campaign.pk, draft=True)
    assert bout.player.get(f"/api/v1/{draft.route}/").status_code == 404
    assert draft.attack(defense="none", dice={"attack": 50})["damage"] == 10
    stranger = api(make_seat())
    assert stranger.get(f"/api/v1/{bout.route}/").status_code == 404
    bout.attack(by=stranger, expect=404)


def test_copies_have_their_own_wounds(bout):
    first = bout.add("Guard", count=3)
    bout.attack(target=first, defense="none", dice={"attack": 50})
    guards = {row["name"]: row["health"]["current"] for row in bout.get()["combatants"][2:]}
    assert guards == {"Guard 1": 30, "Guard 2": 40, "Guard 3": 40}


def test_a_hidden_foe_is_absent_for_players_even_when_it_attacks(bout):
    lurker = bout.add("Lurker", hidden=True)
    bout.attack(attacker=lurker, target=bout.rivet, defense="none", dice={"attack": 50})
    assert bout.health(bout.rivet) == 30
    for seen in (str(bout.get(bout.player)), bout.journal(bout.player)):
        assert "Lurker" not in seen
        assert lurker not in seen
    refusals = [bout.attack(by=bout.player, target=key, expect=400) for key in (lurker, uuid4())]
    assert refusals[0] == refusals[1]


@pytest.mark.parametrize(
    ("body", "dice", "reply", "conditions"),
    [
        ({}, {"attack": 45}, ("white", "miss", 0), ""),
        ({}, {"attack": 46}, ("green", "hit", 10), ""),
        ({}, {"attack": 76, "check": 100}, ("yellow", "slam", 10), ""),
        ({}, {"attack": 98, "check": 100}, ("red", "stun", 10), ""),
        ({}, {"attack": "00", "check": 1, "duration": 3}, ("red", "stun", 10), "stunned"),
        ({"damage": 50}, {"attack": 50}, ("green", "hit", 50), "unconscious"),
        ({"type": "EA"}, {"attack": 98, "check": 50}, ("red", "kill", 10), "dying unconscious"),
        ({"type": "Sh", "damage": 6}, {"attack": 80}, ("yellow", "bullseye", 6), ""),
        ({"type": "Ch", "areas": 3}, {"attack": 50}, ("green", "hit", 16), ""),
        ({"type": "Gp"}, {"attack": 80}, ("yellow", "partial hold", 0), "partial_hold"),
        ({"type": "Gp"}, {"attack": 98}, ("red", "hold", 0), "held"),
        ({"type": "Gb"}, {"attack": 98}, ("red", "break", 0), ""),
        ({"defense": "dodge"}, {"defense": 50, "attack": 55}, ("white", "miss", 0), ""),
        ({"defense": "dodge"}, {"defense": 50, "attack": 56}, ("green", "hit", 10), ""),
        ({"defense": "evade"}, {"defense": 1, "attack": 1}, ("green", "hit", 10), ""),
        ({"defense": "evade"}, {"defense": 50, "attack": 99}, (None, "miss", 0), ""),
        ({"defense": "block"}, {"defense": 80, "attack": 50}, ("green", "hit", 6), ""),
    ],
)
def test_the_judges_attack_resolves_at_once_with_real_dice(bout, body, dice, reply, conditions):
    answer = bout.attack(**{"defense": "none"} | body, dice=dice)
    assert (answer["color"], answer["effect"], answer["damage"]) == reply
    assert bout.health(bout.thug) == max(40 - reply[2], 0)
    assert bout.conditions(bout.thug) == set(conditions.split())


def test_catalog_names_bring_armor_and_talents_into_the_attack(bout):
    boxer = bout.add("Boxer", side="heroes", talents=[{"name": "Martial Arts B"}])
    tank = bout.add("Tank", powers=[{"name": "Body Armor", "number": 6}])
    assert (
        bout.attack(attacker=boxer, target=tank, defense="none", dice={"attack": 42})["damage"] == 4
    )


def test_a_thrown_thing_can_be_caught(bout):
    juggler = bout.add("Juggler", secondaries={"dex": 40})
    reply = bout.attack(target=juggler, type="BT", defense="catch", dice={"defense": 98})
    assert (reply["effect"], bout.health(juggler)) == ("miss", 40)


def test_the_held_can_escape(bout):
    bout.attack(type="Gp", defense="none", dice={"attack": 98})
    assert bout.attack_rivet(type="Es", defense="none", dice={"attack": 98})["effect"] == "reverse"
    assert (bout.conditions(bout.thug), bout.conditions(bout.rivet)) == (set(), {"partial_hold"})


@pytest.mark.parametrize(
    ("die", "conditions"), [(1, {"dying", "unconscious"}), (46, {"unconscious"})]
)
def test_a_hero_at_zero_rolls_unasked_and_the_sheet_keeps_the_wounds(bout, die, conditions):
    dice = {"attack": 50, "zero_health": die, "out_for": 2}
    assert bout.attack_rivet(damage=40, defense="none", dice=dice)["question"] is None
    assert bout.conditions(bout.rivet) == conditions
    bout.attack_rivet(damage=5, defense="none", dice={"attack": 50})
    sheet = bout.sheet(bout.rivet)
    assert (sheet["health"]["current"], sheet["negative_health"]["current"]) == (0, 17)


@pytest.mark.parametrize(
    ("body", "field"),
    [
        ({"type": "XX"}, "type"),
        ({"attacker": "nobody"}, "attacker"),
        ({"attacker": str(uuid4())}, "attacker"),
        ({"target": str(uuid4())}, "target"),
        ({"damage": -1}, "damage"),
        ({"type": "Sh"}, "damage"),
        ({"type": "Ch", "areas": -1}, "areas"),
        ({"dice": {"attack": 101}}, "dice"),
        ({"dice": {"duration": 11}}, "dice"),
        ({"defense": "duck"}, "defense"),
        ({"type": "Sh", "damage": 6, "defense": "block"}, "defense"),
        ({"type": "BT", "defense": "catch"}, "defense"),
        ({"tactics": ["ambush", "blindside"]}, "tactics"),
        ({"move": "heat vision"}, "move"),
        ({"type": "Es"}, "detail"),
    ],
)
def test_a_bad_attack_names_its_field_and_changes_nothing(bout, body, field):
    before = stored_state(), bout.journal(bout.judge)
    assert list(bout.attack(**{"defense": "none"} | body, expect=400)) == [field]
    assert (stored_state(), bout.journal(bout.judge)) == before


def test_a_player_cannot_do_the_judges_part(bout):
    bout.start(first=bout.rivet)
    before = stored_state()
    bout.attack_rivet(by=bout.player, expect=403)
    for body in [
        {"defense": "none"},
        {"force": True},
        {"dice": {"check": 1}},
        {"type": "En", "damage": 9},
    ]:
        bout.attack(by=bout.player, expect=403, **body)
    for route in ("next", "finish"):
        bout.post(route, bout.player, expect=403)
    bout.post("combatants", bout.player, character=bout.sheets[bout.rivet], expect=403)
    hold = {"kind": "held", "name": bout.rivet}
    post(bout.player, f"combatants/{bout.thug}/conditions", expect=403, **hold)
    assert stored_state() == before


def test_a_players_attack_does_not_tell_a_foes_armor(bout):
    tank = bout.add("Tank", powers=[{"name": "Body Armor", "number": 7}])
    bout.start(first=bout.rivet)
    bout.post("hold", combatants=[bout.rivet])
    reply = bout.attack(by=bout.player, target=tank, worst_color="green", dice={"attack": 100})
    assert (reply["effect"], reply["damage"], bout.health(tank)) == ("hit", None, 37)
    assert "protection" not in str(reply["lines"])


def test_an_action_that_cannot_happen_is_explained(bout):
    assert "initiative" in bout.attack(by=bout.player, expect=400)["detail"]
    bout.start(first=bout.thug)
    assert "not Rivet’s turn" in bout.attack(by=bout.player, expect=400)["detail"]
    bout.attack_rivet(defense="none", dice={"attack": 100, "check": 50})
    assert "stunned" in bout.attack(expect=400)["detail"]
    bout.patch(bout.route, paused=True)
    assert "paused" in bout.attack_rivet(expect=400)["detail"]
    bout.post("finish")
    assert "over" in bout.attack_rivet(expect=400)["detail"]


def test_a_combatant_can_be_marked_as_fled_and_brought_back(bout):
    post(bout.judge, f"combatants/{bout.thug}/conditions", kind="fled")
    assert bout.conditions(bout.thug) == {"fled"}
    post(bout.judge, f"combatants/{bout.thug}/conditions/lift", kind="fled")
    assert bout.conditions(bout.thug) == set()
