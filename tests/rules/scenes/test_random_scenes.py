"""Seeded fights with random powers, in which bystanders and props come and go."""

import os
from random import Random

import msgspec
import pytest

from rules.combat import actions
from rules.combat.engine import run
from rules.combat.play import Answer
from rules.combat.props import Prop, Thing
from rules.dice import Dice
from rules.errors import RuleError
from tests.rules.powers.random_play import AREAS, check_nothing_is_orphaned, line_up, random_action
from tests.rules.powers.staging import state_of
from tests.rules.scenes.random_scenes import (
    check_the_scene_holds_together,
    random_prop,
    random_scene_action,
)
from tests.rules.scenes.sets import crowd

FIGHTS = int(os.environ.get("RANDOM_SCENES", "12"))
STEPS = 150


def next_action(random, fight, step):
    if step % 8 == 0:
        prop = random_prop(random, fight)
        prop.id, prop.hidden = f"p{step}", random.random() < 0.15
        fight.props[prop.id] = prop
        if fight.grid and isinstance(prop, Thing):
            fight.move_to(prop.id, fight.grid.named(random.choice(AREAS)).middle())
        return actions.Settle()
    if random.random() < 0.4:
        return random_action(random, fight)
    able = [fighter for fighter in fight.fighters.values() if fighter.standing]
    return random_scene_action(random, fight, random.choice(able)) if able else actions.NewTurn()


@pytest.mark.system
@pytest.mark.parametrize("seed", range(FIGHTS))
def test_a_random_scene_never_crashes_or_leaves_a_state_behind(seed):
    random = Random(seed)
    fight, done = line_up(random, seed), 0
    for person in crowd(3):
        fight.fighters[person.id] = person
        if fight.grid:
            fight.move_to(person.id, fight.grid.named("B1").middle())

    def any_answer(question):
        return Answer(random.choice(question.choices))

    for step in range(STEPS):
        action = next_action(random, fight, step)
        before = state_of(fight)
        try:
            events = run(fight, action, Dice(random), policy=any_answer).events
        except RuleError:
            assert state_of(fight) == before, action
            continue
        done += 1
        msgspec.json.encode([(event, event.for_players()) for event in events])
        assert msgspec.convert(msgspec.to_builtins(fight.props), dict[str, Prop]) == fight.props
        check_nothing_is_orphaned(fight)
        check_the_scene_holds_together(fight)
    assert done > STEPS / 4
    run(fight, actions.Finish(), Dice(random), policy=any_answer)
    assert not any(mark.prop for fighter in fight.fighters.values() for mark in fighter.marks)
