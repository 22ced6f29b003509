"""Playing the foes by their defaults."""

import pytest

from tests.combat.fights import post, stored_state

# Unqueued rolls are 40, which is white on Good, so everyone misses unless a test queues better.
pytestmark = pytest.mark.usefixtures("dice")


def start(bout, *order):
    bout.post("next")
    for key, die in zip(order, range(10, 0, -2), strict=False):
        bout.post("initiative", combatant=key, die=die)


def up(bout):
    return [row["name"] for row in bout.get()["combatants"] if row["up"]]


def test_every_foe_before_the_hero_acts_and_one_undo_takes_it_all_back(bout, dice):
    boss, late = bout.add("Boss"), bout.add("Late")
    start(bout, bout.thug, boss, bout.rivet, late)
    before, dice.d100s = stored_state(), [1, 60, 1, 60]
    bout.post("play-foes")
    assert (up(bout), bout.health(bout.rivet)) == (["Rivet"], 20)
    played = stored_state()
    bout.post("play-foes")
    assert stored_state() == played
    bout.undo()
    assert stored_state() == before


def test_only_the_judge_plays_them_and_not_in_a_paused_fight(bout):
    start(bout, bout.thug, bout.rivet)
    bout.post("play-foes", bout.player, expect=403)
    bout.patch(bout.route, paused=True)
    bout.post("play-foes", expect=400)


def test_it_stops_at_a_question_which_is_part_of_the_same_undo(bout):
    boss = bout.add("Boss")
    bout.patch(f"combatants/{bout.rivet}", habits={"ask_defense": True})
    start(bout, bout.thug, boss, bout.rivet)
    before = stored_state()
    question = bout.post("play-foes")["question"]
    assert question["topic"] == "defense"
    bout.answer(question)
    assert up(bout) == ["Boss"]
    bout.undo()
    assert stored_state() == before


def test_foes_go_for_a_hero_whom_they_can_hurt(bout, dice):
    armor = [{"name": "Body Armor", "number": 30}]
    brick = bout.add("Brick", side="heroes", kind="hero", powers=armor)
    soft = bout.add("Soft", side="heroes", kind="hero")
    post(bout.judge, f"combatants/{bout.rivet}/conditions", kind="unconscious")
    start(bout, bout.thug, brick, soft)
    dice.d100s = [1, 60]
    bout.post("play-foes")
    assert bout.health(soft) == 30


def test_foes_share_the_heroes_out(bout, dice):
    petrel, boss = bout.add("Petrel", side="heroes", kind="hero"), bout.add("Boss")
    start(bout, bout.thug, boss, bout.rivet, petrel)
    dice.d100s = [1, 60, 1, 60]
    bout.post("play-foes")
    assert (bout.health(bout.rivet), bout.health(petrel)) == (30, 30)


def test_a_hidden_foe_lies_in_wait_and_leaves_no_trace(bout):
    lurker = bout.add("Lurker", hidden=True)
    start(bout, lurker, bout.rivet, bout.thug)
    seen = bout.get(bout.player), bout.journal(bout.player)
    bout.post("play-foes")
    assert up(bout) == ["Rivet"]
    assert (bout.get(bout.player), bout.journal(bout.player)) == seen


def test_a_hidden_foe_who_has_struck_strikes_again_unnamed(bout, dice):
    lurker = bout.add("Lurker", hidden=True)
    bout.attack(attacker=lurker, target=bout.rivet, defense="none")
    start(bout, lurker, bout.rivet, bout.thug)
    dice.d100s = [1, 60]
    bout.post("play-foes")
    assert bout.health(bout.rivet) == 30
    assert "Lurker" not in bout.journal(bout.player)


def test_a_foe_closes_in_before_striking_and_spends_turns_on_a_long_way(mapped, dice):
    # Good Strength runs 2 areas a turn, and the thug starts 3 from Rivet's B2.
    start(mapped, mapped.thug, mapped.rivet)
    mapped.post("play-foes")
    assert (mapped.token(mapped.thug)["area"], up(mapped)) == ("C2", ["Rivet"])
    mapped.post("next", new_turn=True)
    mapped.post("initiative", combatant=mapped.thug, die=10)
    before, dice.d100s = mapped.map(), [1, 60]
    mapped.post("play-foes")
    assert (mapped.token(mapped.thug)["area"], mapped.health(mapped.rivet)) == ("B2", 30)
    mapped.undo()
    assert mapped.map() == before


def test_unasked_they_follow_a_players_action_and_start_the_next_turn(bout):
    start(bout, bout.rivet, bout.thug)
    bout.put("pace", unasked=True)
    bout.attack(by=bout.player)
    assert (bout.get()["turn"], up(bout)) == (2, ["Rivet"])
    bout.undo()
    assert (bout.get()["turn"], up(bout)) == (1, ["Thug"])


def test_unasked_they_go_on_after_an_answer(bout):
    bout.patch(f"combatants/{bout.rivet}", habits={"ask_defense": True})
    boss = bout.add("Boss")
    start(bout, bout.thug, boss, bout.rivet)
    bout.put("pace", unasked=True)
    bout.answer(bout.get()["question"])
    bout.answer(bout.get()["question"])
    assert up(bout) == ["Rivet"]


def test_no_turn_starts_itself_over_a_held_action_or_a_won_fight(bout):
    start(bout, bout.rivet, bout.thug)
    bout.put("pace", unasked=True)
    bout.post("hold", bout.player, combatants=[bout.rivet])
    assert (bout.get()["turn"], bout.get()["step"]) == (1, "wrap up")
    bout.attack(damage=45, defense="none", dice={"attack": 60, "zero_health": 90})
    assert (bout.get()["turn"], bout.get()["step"]) == (1, "wrap up")


def test_a_stunned_hero_is_not_beaten_turn_after_turn(bout):
    start(bout, bout.thug, bout.rivet)
    post(bout.judge, f"combatants/{bout.rivet}/conditions", kind="stunned", turns=9)
    bout.put("pace", unasked=True)
    assert bout.get()["turn"] == 2
