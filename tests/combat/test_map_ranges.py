"""What the map gives a fight: ranges, the length of a charge, and where a slam ends."""

import pytest

from combat.maps.services import set_up_map
from combat.maps.tokens import move_token
from combat.tracker.panel import panel_for
from tests.combat.fights import post
from tests.factories import make_character
from tests.pages.scenes import Scene

SHOT = {"type": "Sh", "damage": 5, "defense": "none"}
CHARGE = {"type": "Ch", "defense": "none", "dice": {"attack": 50}}
SLAM = {"defense": "none", "dice": {"attack": 80, "check": 50}}


@pytest.fixture
def bout(mapped):
    return mapped


def test_three_areas_cost_a_weapon_two_columns_unless_a_range_is_typed(bout):
    # 50 is green for Good, and white for Poor.
    assert bout.attack(**SHOT, dice={"attack": 50})["color"] == "white"
    assert bout.attack(**SHOT, dice={"attack": 50}, areas=1)["color"] == "green"


def test_a_token_that_is_off_the_map_has_no_range(bout):
    bout.judge.delete(f"/api/v1/combatants/{bout.thug}/token/")
    assert bout.attack(**SHOT, dice={"attack": 50})["color"] == "green"


def test_each_attacker_of_a_group_has_a_range_of_its_own(bout):
    near = bout.add("Near")
    bout.move(near, "C2")
    reply = bout.attack(
        attacker=near, more_attackers=[bout.thug], target=bout.rivet, **SHOT | {"damage": 1}
    )
    assert str(reply["lines"]).count("−2 CS range") == 1
    assert "CS range" not in str(reply["lines"][0])


def test_a_throw_that_cannot_arrive_is_refused_before_anyone_defends(bout):
    bout.patch(f"combatants/{bout.rivet}", habits={"ask_defense": True})
    refusal = bout.attack_rivet(type="BT", expect=400)
    assert "3 areas" in refusal["detail"]
    assert bout.get()["question"] is None


def test_a_charge_gains_2_an_area_even_if_the_token_was_moved_up_first(bout):
    bout.start(bout.rivet)
    bout.move(bout.rivet, "E2", by=bout.player)
    assert bout.attack(**CHARGE)["damage"] == 10 + 3 * 2
    assert bout.attack(**CHARGE)["damage"] == 10 + 2


def test_a_move_during_a_question_does_not_change_the_attack(bout):
    bout.patch(f"combatants/{bout.rivet}", habits={"ask_defense": True})
    question = bout.attack_rivet(type="Ch", dice={"attack": 50})["question"]
    bout.move(bout.rivet, "E2", by=bout.player)
    assert bout.answer(question, by=bout.judge, choice="none")["damage"] == 10 + 3 * 2


def test_the_panel_and_its_odds_show_the_distance(bout, web, player):
    bout.start(bout.rivet)
    page = web(player, htmx=True)
    assert "<b>Thug</b> <small>3 areas" in page.get(f"/{bout.route}/").content.decode()

    def odds(**chosen):
        asked = {"actors": bout.rivet, "target": bout.thug} | chosen
        return page.get(f"/{bout.route}/act/odds/", asked).content.decode()

    assert "A hit does 16" in odds(move="charge")
    assert "A hit does 20" in odds(move="charge", areas=5)
    assert "out of arm’s reach" in odds(move="punch")


def test_a_slam_offers_a_move_away_from_the_attacker(bout):
    bout.move(bout.rivet, "D1")
    bout.attack(**SLAM)
    assert bout.token(bout.thug)["slam"] == {"areas": 1, "to": "F3"}
    assert bout.token(bout.thug, bout.player)["slam"] is None
    bout.slam(bout.thug)
    assert (bout.token(bout.thug)["area"], bout.token(bout.thug)["slam"]) == ("F3", None)
    bout.undo()
    bout.undo()
    assert (bout.token(bout.thug)["area"], bout.token(bout.thug)["slam"]) == ("E2", None)


def test_the_tracker_offers_the_slams_move_as_a_button(bout, web, judge):
    bout.attack(**SLAM)
    desk = web(judge, htmx=True)
    assert "Move to F2" in desk.get(f"/{bout.route}/").content.decode()
    desk.post(f"/combatants/{bout.thug}/token/slam/", {"accept": ""})
    assert "Thug is thrown to F2." in bout.journal(bout.player)


def test_a_grand_slam_in_one_area_carries_on_the_way_the_attacker_came(bout):
    bout.start(bout.thug)
    bout.move(bout.rivet, "D2")
    bout.move(bout.thug, "D2")
    bout.attack_rivet(damage=20, defense="none", dice={"attack": 80, "check": 1})
    assert bout.token(bout.rivet, bout.player)["slam"] == {"areas": 2, "to": "B2"}


def test_a_player_may_stay_put_and_an_offer_lapses_with_the_turn(bout):
    bout.start(bout.thug)
    bout.attack_rivet(**SLAM)
    bout.slam(bout.rivet, by=bout.player, accept=False)
    bout.slam(bout.rivet, expect=400)
    post(bout.player, f"{bout.campaign}/undo")
    assert bout.token(bout.rivet)["slam"]
    while bout.get()["turn"] == 1:
        bout.post("next")
    assert (bout.token(bout.rivet)["area"], bout.token(bout.rivet)["slam"]) == ("B2", None)


def test_a_hidden_attackers_slam_is_offered_only_to_the_judge(bout):
    lurker = bout.add("Lurker", hidden=True)
    bout.move(lurker, "B1")
    bout.attack(attacker=lurker, target=bout.rivet, **SLAM)
    assert bout.token(bout.rivet)["slam"]["to"] == "B3"
    assert bout.token(bout.rivet, bout.player)["slam"] is None
    bout.slam(bout.rivet, by=bout.player, expect=400)


@pytest.mark.parametrize(("area", "move"), [("A1", "Punch"), ("C1", "Handgun")])
def test_the_panel_opens_on_an_attack_that_reaches(judge, area, move):
    scene = Scene(judge)
    (me,) = scene.add(make_character(judge, "Rivet", strength=50, gear=["Handgun"]))
    (foe,) = scene.add(make_character(judge, "Thug", kind="npc"))
    set_up_map(**scene.here)
    move_token(combatant_id=me, area="A1", **scene.here)
    move_token(combatant_id=foe, area=area, **scene.here)

    panel = panel_for(judge, scene.table, [scene.table.fight.fighter(me)])

    assert [option.label.split()[0] for option in panel.moves if option.chosen] == [move]


def test_the_odds_warn_of_every_target_that_is_out_of_reach(bout, web, judge):
    near = bout.add("Near")
    bout.move(near, "B2")
    asked = {"actors": bout.rivet, "target": near, "also": bout.thug, "move": "punch"}

    odds = web(judge, htmx=True).get(f"/{bout.route}/act/odds/", asked).text

    assert "Thug is out of arm’s reach" in odds
    assert "Near is out" not in odds
