"""What the engine skips or remembers changes no answer."""

from contextlib import suppress
from random import Random

import pytest
from msgspec.structs import replace

from rules.combat import actions
from rules.combat.engine import run
from rules.combat.order import first_up, queue, up_now
from rules.combat.play import by_default
from rules.combat.state import InitiativeMode
from rules.dice import Dice
from rules.errors import RuleError
from rules.feats import Shift
from rules.ranks import Rank
from rules.stats import Stat
from tests.rules.combat.arena import hero
from tests.rules.powers.random_play import line_up, random_action


@pytest.mark.parametrize("seed", range(6))
def test_the_first_up_is_the_head_of_the_queue(seed):
    random = Random(seed)
    fight, heads = line_up(random, seed), set()
    for fighter in fight.fighters.values():
        fighter.group = "gang" if seed % 2 and fighter.is_npc else ""
        fighter.habits = replace(fighter.habits, attacks=2)
    for _ in range(80):
        waiting = queue(fight)
        if waiting and fight.mode is InitiativeMode.SIMULTANEOUS:
            assert first_up(fight) in up_now(fight)
        else:
            assert first_up(fight) is (waiting[0][0] if waiting else None)
        heads.add(first_up(fight))
        action = random.choice((actions.Advance(), random_action(random, fight)))
        with suppress(RuleError):
            run(fight, action, Dice(random), policy=by_default)
    assert len(heads) > 3


def test_a_remembered_roll_follows_the_body_and_not_its_profile():
    hurt, whole = hero(endurance=30), hero()
    whole.profile = whole.usual = hurt.profile
    assert hurt.feat(Stat.RESISTANCE).base is Rank.REMARKABLE
    for lost, rank in ((1, Rank.EXCELLENT), (2, Rank.GOOD)):
        hurt.vitals.endurance_lost = lost
        assert hurt.feat(Stat.RESISTANCE).base is rank
    assert whole.feat(Stat.RESISTANCE).column is Rank.REMARKABLE


def test_a_profile_does_not_remember_without_end():
    body = hero()
    for number in range(1000):
        assert body.feat(Stat.OFFENSE, frozenset(), Shift(1, str(number))).column is Rank.EXCELLENT
    assert len(body.profile.memo) < 300
