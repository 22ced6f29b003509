import pytest

from characters.models import KarmaAccount
from tests.combat.fights import post, stored_state
from tests.factories import make_seat


@pytest.fixture
def bout(bout):
    bout.start(first=bout.rivet)
    return bout


def karma(bout):
    return bout.sheet(bout.rivet)["karma"]


def karma_question(bout):
    """A 20 against a dodge that failed: green is 26 away."""
    return bout.attack(karma=True, dice={"defense": 1, "attack": 20})["question"]


def stab(bout):
    return bout.attack_rivet(type="EA", dice={"defense": 1, "attack": 100})["question"]


def test_karma_is_taken_at_the_declaration_and_the_rest_with_the_answer(bout):
    question = karma_question(bout)
    assert (question["choices"], karma(bout), bout.health(bout.thug)) == (
        ["white", "green"],
        20,
        40,
    )
    assert bout.answer(question, choice="green")["effect"] == "hit"
    assert (karma(bout), bout.health(bout.thug), bout.get()["question"]) == (4, 30, None)


@pytest.mark.parametrize("answered", [False, True])
def test_undo_takes_back_the_whole_attack_with_its_karma_and_redo_repeats_it(bout, answered):
    before = stored_state()
    question = karma_question(bout)
    if answered:
        bout.answer(question, choice="green")
    after = stored_state()
    entry = bout.undo()["id"]
    assert (stored_state(), karma(bout)) == (before, 30)
    bout.answer(question, expect=400)
    post(bout.judge, f"{bout.campaign}/redo", entry=entry)
    assert stored_state() == after


def test_the_first_answer_wins(bout):
    question = karma_question(bout)
    bout.answer(question, by=bout.judge)
    settled = stored_state()
    assert "already" in bout.answer(question, choice="green", expect=400)["detail"]
    assert (stored_state(), karma(bout)) == (settled, 20)


def test_only_the_one_asked_or_the_judge_answers_and_only_with_a_choice_offered(api, judge, bout):
    question, other = karma_question(bout), api(make_seat(campaign=judge.campaign))
    waiting = stored_state()
    seen = bout.get(other)["question"]
    assert (seen["waiting_for"], seen["choices"]) == ("player", [])
    bout.answer(question, by=other, expect=403)
    assert list(bout.answer(question, choice="red", expect=400)) == ["choice"]
    assert "waiting" in bout.post("next", expect=400)["detail"]
    assert stored_state() == waiting


def test_by_default_a_player_is_asked_only_about_karma_on_a_roll_for_life(bout):
    dice = {"defense": 1, "attack": 100, "check": 100}
    assert bout.attack_rivet(dice=dice)["question"] is None
    question = stab(bout)
    assert question["topic"] == "declare_karma"
    bout.answer(bout.answer(question, karma=True, die=50)["question"], choice="yellow")
    assert (karma(bout), bout.health(bout.rivet), bout.conditions(bout.rivet)) == (4, 20, set())


def test_a_player_who_wants_to_choose_is_asked_once_for_a_volley(bout):
    bout.patch(f"combatants/{bout.rivet}", habits={"ask_defense": True})
    second = bout.add("Bruiser")
    dice = {"attack": 1}
    question = bout.attack_rivet(more_attackers=[second], worst_color="green", dice=dice)[
        "question"
    ]
    reply = bout.answer(question, choice="block", always=True)
    assert (reply["question"], str(reply["lines"]).count("Rivet’s block")) == (None, 2)
    assert bout.attack_rivet(dice=dice)["question"] is None


@pytest.mark.parametrize(("choice", "health", "spent"), [("approve", 30, 10), ("reject", 40, 0)])
def test_only_the_judge_approves_an_attack(bout, choice, health, spent):
    bout.patch(bout.route, procedure={"approval": True})
    request = {"karma": True, "worst_color": "green", "dice": {"attack": 100}}
    question = bout.attack(by=bout.player, **request)["question"]
    bout.answer(question, choice="approve", expect=403)
    bout.answer(question, by=bout.judge, choice=choice)
    assert (bout.health(bout.thug), karma(bout)) == (health, 30 - spent)


def test_the_judge_spends_an_npcs_karma(bout):
    question = bout.attack_rivet(karma=True, dice={"defense": 1, "attack": 20})["question"]
    bout.answer(question, expect=403)
    bout.answer(question, by=bout.judge, choice="green")
    assert (bout.sheet(bout.thug)["karma"], bout.health(bout.rivet)) == (4, 30)


def test_an_action_that_can_no_longer_happen_is_called_off_and_refunded(bout):
    question = karma_question(bout)
    post(bout.judge, f"combatants/{bout.thug}/conditions", kind="dead")
    assert "called off" in str(bout.answer(question, choice="green")["lines"])
    assert (karma(bout), bout.get()["question"]) == (30, None)


def test_damage_by_hand_while_a_question_waits_is_not_lost(bout):
    question = karma_question(bout)
    post(bout.judge, f"combatants/{bout.thug}/damage", amount=5)
    bout.answer(question, choice="green")
    assert bout.health(bout.thug) == 25
    bout.undo()
    assert (bout.health(bout.thug), karma(bout)) == (35, 30)


def test_undo_takes_back_a_turn_change_with_its_timers_and_then_the_karma_to_hold_on(bout):
    KarmaAccount.objects.update(balance=60)
    bout.answer(stab(bout), die=1)
    post(bout.judge, f"combatants/{bout.thug}/conditions", kind="stunned", turns=1)
    states = [stored_state()]
    bout.post("cling", bout.player, combatant=bout.rivet)
    for _ in range(2):
        states.append(stored_state())
        bout.post("next", new_turn=True)
    assert (karma(bout), bout.conditions(bout.thug)) == (10, set())
    assert bout.conditions(bout.rivet) == {"dying", "unconscious", "impaired"}
    for state in reversed(states):
        bout.undo()
        assert stored_state() == state
    assert (karma(bout), bout.conditions(bout.thug)) == (60, {"stunned"})


def test_a_player_cannot_undo_their_roll(bout):
    bout.attack(by=bout.player, dice={"attack": 1})
    assert "Judge" in post(bout.player, f"{bout.campaign}/undo", expect=403)["detail"]
