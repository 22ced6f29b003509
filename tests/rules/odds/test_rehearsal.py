"""What a simulation leaves out of the engine changes no fight."""

from random import Random

import pytest
from msgspec.structs import replace

from rules.combat.actions import Pass
from rules.combat.engine import run, strike
from rules.errors import RuleError
from rules.odds import rehearsal, simulation
from rules.odds.simulation import Job, Simulation
from rules.odds.snapshot import snapshot_of
from rules.odds.tactic import answer
from tests.rules.combat.arena import Arena, foe, hero
from tests.rules.powers.random_play import line_up


class InEarnest:
    """Every action goes through the engine as a request's does."""

    def __init__(self, fight, dice):
        self.fight, self.dice = fight, dice

    def take(self, action):
        run(self.fight, action, self.dice, policy=answer)

    def attempt(self, actor, action):
        try:
            self.take(action)
        except RuleError:
            self.take(Pass((actor.id,)))


def endings(job):
    return [*map(Simulation(job).play, range(job.fights))]


@pytest.mark.parametrize("seed", range(8))
def test_fights_with_any_powers_end_as_they_would_in_earnest(seed, monkeypatch):
    job = Job(snapshot=snapshot_of(line_up(Random(seed), seed)), fights=4, karma=seed > 3)
    rehearsed = endings(job)
    monkeypatch.setattr(simulation, "Rehearsal", InEarnest)
    assert endings(job) == rehearsed


@pytest.mark.parametrize("edition", ["core", "classic"])
def test_unchecked_blows_end_as_they_would_in_earnest(edition, monkeypatch):
    heroes = hero(fighting=40, gear=["Sword"]), hero("ally", powers={"Body Armor": 10})
    foes = foe(strength=30), foe("other", fighting=30, powers={"Reflection": 20})
    snapshot = snapshot_of(Arena(*heroes, *foes).fight)
    entries = tuple(replace(entry, karma=120) for entry in snapshot.entries)
    job = Job(snapshot=replace(snapshot, edition=edition, entries=entries), fights=25, karma=True)
    struck = []
    monkeypatch.setattr(rehearsal, "strike", lambda *each: struck.append(strike(*each)))
    rehearsed = endings(job)
    monkeypatch.setattr(simulation, "Rehearsal", InEarnest)
    assert endings(job) == rehearsed
    assert len(struck) > 100
