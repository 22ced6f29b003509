"""Seeded fights of random actions, which between them hold every entry of the catalogs."""

import os
from random import Random

import msgspec
import pytest

from rules.catalogs import POWERS
from rules.combat import actions
from rules.combat.engine import run
from rules.combat.play import Answer
from rules.dice import Dice
from rules.editions import EDITIONS
from rules.errors import RuleError
from tests.rules.powers.random_play import (
    POWERS_EACH,
    check_nothing_is_orphaned,
    line_up,
    random_action,
)
from tests.rules.powers.staging import state_of

FIGHTS = int(os.environ.get("RANDOM_POWER_FIGHTS", "21"))
STEPS = 150


def test_the_usual_number_of_fights_holds_every_power():
    assert len(POWERS) <= 21 * 6 * POWERS_EACH


@pytest.mark.system
@pytest.mark.parametrize("seed", range(FIGHTS))
def test_random_powers_never_crash_or_leave_a_state_behind(seed):
    random = Random(seed)
    fight, done = line_up(random, seed, [*EDITIONS.values()][seed % len(EDITIONS)]), 0

    def any_answer(question):
        return Answer(random.choice(question.choices), karma=random.random() < 0.3)

    for _ in range(STEPS):
        action = random_action(random, fight)
        before = state_of(fight)
        try:
            events = run(fight, action, Dice(random), policy=any_answer).events
        except RuleError:
            assert state_of(fight) == before, action
            continue
        done += 1
        msgspec.json.encode([(event, event.for_players()) for event in events])
        check_nothing_is_orphaned(fight)
    assert done > STEPS / 4
    run(fight, actions.Finish(), Dice(random), policy=any_answer)
    assert (len(fight.fighters), fight.zones) == (6, ())
    for fighter in fight.fighters.values():
        assert all(mark.state.lasts.outlives_a_fight and not mark.kept_up for mark in fighter.marks)
