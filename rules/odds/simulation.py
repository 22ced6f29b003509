"""Plays a fight many times with the real engine, and counts how it ends."""

from collections.abc import Iterator
from random import Random

import msgspec

from rules.combat.actions import Advance, Pass
from rules.combat.engine import run
from rules.combat.order import queue
from rules.combat.state import Fight, InitiativeMode, Side
from rules.dice import Dice
from rules.harm.vitals import State
from rules.odds.snapshot import Snapshot, Stage
from rules.odds.tactic import Tactic, answer, in_the_fight

MAX_FIGHTS = 10_000
MAX_TURNS = 100
"""A fight that is still going after this many more turns is a draw."""
MAX_WORK = 5_000_000
"""Actions times combatants. Counted rather than timed, so that a seed repeats a run."""

_ADVANCE = Advance()


class _QuickRandom(Random):
    def randint(self, a: int, b: int) -> int:
        # A fifth of the time of the exact method, and uneven by one part in 10**13 at most.
        return a + int(self.random() * (b - a + 1))


class Job(msgspec.Struct, frozen=True, kw_only=True):
    snapshot: Snapshot
    fights: int = 1000
    seed: int = 0
    karma: bool = False


class Tally(msgspec.Struct, kw_only=True):
    fights: int = 0
    wins: dict[Side, int] = msgspec.field(default_factory=lambda: dict.fromkeys(Side, 0))
    draws: int = 0
    turns: dict[int, int] = {}
    """For each length in turns, how many fights lasted that long."""
    down: dict[str, int] = {}
    """For each fighter, in how many fights they went down at some point."""
    dying: dict[str, int] = {}
    attacks: int = 0
    actions: int = 0
    moves_used: dict[str, list[str]] = {}


def simulate(job: Job) -> Iterator[Tally]:
    """Gives the one tally again after each fight. It stops short if the work runs out."""
    random, stage = _QuickRandom(job.seed), Stage(job.snapshot, karma=job.karma)
    dice, tactic = Dice(random), Tactic(stage.new_fight(), random, karma=job.karma)
    tally = Tally(
        moves_used={
            key: sorted({act.move for act in attacks.values()})
            for key, attacks in tactic.attacks.items()
        }
    )
    most_actions = MAX_WORK // max(len(job.snapshot.entries), 1)
    while tally.fights < job.fights and tally.actions < most_actions:
        tactic.forget_targets()
        _play_out(stage.new_fight(), tactic, dice, tally, most_actions)
        yield tally


def _sides_left(fight: Fight) -> set[Side]:
    return {fighter.side for fighter in fight.fighters.values() if in_the_fight(fighter)}


def _play_out(fight: Fight, tactic: Tactic, dice: Dice, tally: Tally, most_actions: int) -> None:
    first_turn = max(fight.turn, 1)
    down = {key for key, fighter in fight.fighters.items() if not fighter.conscious}
    dying = {key for key in down if fight.fighters[key].vitals.state in (State.DYING, State.DEAD)}
    sides = _sides_left(fight)
    while tally.actions < most_actions:
        # In a simultaneous turn, those who go down still act.
        if len(sides) < 2 and fight.mode is not InitiativeMode.SIMULTANEOUS:
            break
        tally.actions += 1
        if not (waiting := queue(fight)):
            over = len(sides) < 2 or fight.turn - first_turn + 1 >= MAX_TURNS
            if over or not tactic.anyone_can_be_hurt(fight):
                break
            run(fight, _ADVANCE, dice, policy=answer)
            sides = _sides_left(fight)
        elif action := tactic.action_for(fight, waiting[0][0]):
            run(fight, action, dice, policy=answer)
            tally.attacks += 1
            for key in action.targets:
                if not (target := fight.fighters[key]).conscious:
                    down.add(key)
                    dying.update([key] if target.vitals.state is State.DYING else [])
                    sides = _sides_left(fight)
        else:
            run(fight, Pass((waiting[0][0].id,)), dice)
    else:
        return
    _count(tally, sides, max(fight.turn - first_turn + 1, 0), down, dying)


def _count(tally: Tally, sides: set[Side], turns: int, down: set[str], dying: set[str]) -> None:
    tally.fights += 1
    if len(sides) == 1:
        tally.wins[sides.pop()] += 1
    else:
        tally.draws += 1
    tally.turns[turns] = tally.turns.get(turns, 0) + 1
    for counts, keys in ((tally.down, down), (tally.dying, dying)):
        for key in keys:
            counts[key] = counts.get(key, 0) + 1
