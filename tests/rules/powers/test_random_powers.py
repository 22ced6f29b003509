"""Seeded fights of random actions, which between them hold every entry of the catalogs."""

import os
from random import Random

import msgspec
import pytest

from rules.catalogs import POWERS
from rules.combat import actions
from rules.combat.engine import run
from rules.combat.play import Answer
from rules.combat.state import Defense, InitiativeMode, Recruit
from rules.combat.upkeep import kept_up_by
from rules.dice import Dice
from rules.errors import RuleError
from rules.events import Who
from rules.harm.toggles import Flip
from rules.harm.treatments import Damage, Heal, Lift
from rules.profile import compile_profile
from tests.rules.combat.arena import Arena, foe, hero
from tests.rules.powers.random_play import (
    AREAS,
    POWERS_EACH,
    check_nothing_is_orphaned,
    random_act,
    random_build,
)
from tests.rules.powers.staging import built, on_map, state_of

FIGHTS = int(os.environ.get("RANDOM_POWER_FIGHTS", "21"))
STEPS = 150


def line_up(random, seed):
    def member(n):
        habits = {"defense": random.choice(list(Defense)), "ask_defense": True, "ask_karma": True}
        build = random_build(random, seed * 6 + n)
        return (hero, foe)[n % 2](f"f{n}", build=build, karma=200, npc=n % 2, habits=habits)

    mode = {"initiative": random.choice(list(InitiativeMode))}
    arena = Arena(*map(member, range(6)), procedure=mode, count_ammunition=bool(seed % 2))
    arena.fight.bench = {"wolf": Recruit(Who("wolf", "Wolf"), compile_profile(built()))}
    if seed % 3:
        on_map(arena, **{key: random.choice(AREAS) for key in arena.fight.fighters})
    return arena.fight


def random_action(random, fight):
    anyone = random.choice(list(fight.fighters.values()))
    if random.random() < 0.65:
        return random_act(random, fight, anyone)
    if anyone.id in fight.spots and random.random() < 0.2:
        fight.spots = fight.spots | {anyone.id: fight.grid.named(random.choice(AREAS)).middle()}
        return actions.Settle()
    kit = anyone.profile.kit
    treatments = [
        Damage(20),
        Heal(60),
        *(Lift(c.kind, c.name) for c in fight.conditions_of(anyone)),
    ]
    treatments += [Flip(toggle.id, toggle.id not in kit.switched_on) for toggle in kit.toggles] * 3
    choices = [actions.NewTurn(), *[actions.Treat((anyone.id,), random.choice(treatments))] * 2]
    choices += [actions.Release(anyone.id, power) for power in kept_up_by(fight, anyone)]
    return random.choice(choices)


def test_the_usual_number_of_fights_holds_every_power():
    assert len(POWERS) <= 21 * 6 * POWERS_EACH


@pytest.mark.system
@pytest.mark.parametrize("seed", range(FIGHTS))
def test_random_powers_never_crash_or_leave_a_state_behind(seed):
    random = Random(seed)
    fight, done = line_up(random, seed), 0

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
