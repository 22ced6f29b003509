"""The three editions of the books give the results that they gave before `classic` was added.

Each checksum was recorded on that earlier code. A rule that is changed on purpose needs a new one.
"""

import re
from random import Random
from zlib import crc32

import msgspec
import pytest
from msgspec.structs import replace

from rules.build import split
from rules.combat import actions
from rules.combat.engine import run
from rules.combat.play import Answer
from rules.dice import Dice
from rules.editions import EDITIONS
from rules.errors import RuleError
from rules.harm.healing import pass_time
from rules.harm.scene import Scene
from rules.harm.vitals import HOUR
from rules.profile import compile_profile
from rules.stats import ABILITIES
from tests.rules.powers.random_play import line_up, random_action

RECORDED = {"core": 465136109, "revised": 2527704300, "case": 3557517450}
FIGHTS, STEPS = 4, 200
_RANDOM_ID = re.compile(rb"\b[0-9a-f]{8}(-[0-9a-f-]{27})?\b")


def with_split_abilities(random, fighter, edition):
    build, halves = fighter.usual.build, {}
    for stat in ABILITIES:
        halves |= split(stat, build.score(stat), random.choice((-1, 0, 1)))
    build = replace(build, secondaries=halves)
    fighter.usual = fighter.profile = compile_profile(build, edition=edition)
    fighter.habits = replace(fighter.habits, attacks=random.choice((0, 2)))


def all_that_happens(seed, edition):
    random = Random(seed)
    fight = line_up(random, seed, edition)
    for fighter in fight.fighters.values():
        with_split_abilities(random, fighter, edition)

    def any_answer(question):
        return Answer(random.choice(question.choices), karma=random.random() < 0.3)

    for step in range(STEPS + 1):
        action = random_action(random, fight) if step < STEPS else actions.Finish()
        try:
            yield run(fight, action, Dice(random), policy=any_answer).events
        except RuleError:
            yield "refused"
    night = Scene(Dice(random), fight.options, fight.now, edition)
    for fighter in fight.fighters.values():
        pass_time(night, fighter, fight.now + 8 * HOUR)
        yield fighter.health, fighter.negative_health, fighter.mental_health
    yield night.events


@pytest.mark.parametrize("key", RECORDED)
def test_seeded_fights_go_as_they_did(key):
    first = FIGHTS * list(RECORDED).index(key)
    told = [[*all_that_happens(seed, EDITIONS[key])] for seed in range(first, first + FIGHTS)]
    assert crc32(_RANDOM_ID.sub(b"", msgspec.json.encode(told))) == RECORDED[key]
