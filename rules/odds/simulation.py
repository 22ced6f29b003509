"""Plays a fight many times with the real engine, and counts how it ends."""

from collections.abc import Iterable, Iterator
from random import Random

import msgspec

from rules.combat.actions import Advance, NewTurn, Pass
from rules.combat.order import first_up
from rules.combat.state import FIGHTING_SIDES, Fight, InitiativeMode, Phase, Side
from rules.harm.vitals import State
from rules.odds.powers import PowerTactic, needs_powers
from rules.odds.rehearsal import QuickDice, Rehearsal
from rules.odds.snapshot import Snapshot, Stage
from rules.odds.tactic import Tactic

MAX_FIGHTS = 10_000
MAX_TURNS = 100
"""A fight that is still going after this many more turns is a draw."""
MAX_WORK = 5_000_000
"""Actions times combatants. Counted rather than timed, so that a seed repeats a run."""

_ADVANCE, _NEW_TURN = Advance(), NewTurn()
_SIMULTANEOUS = InitiativeMode.SIMULTANEOUS
_DYING = (State.DYING, State.DEAD)


class Job(msgspec.Struct, frozen=True, kw_only=True):
    snapshot: Snapshot
    fights: int = 1000
    seed: int = 0
    karma: bool = False


class Tally(msgspec.Struct, kw_only=True):
    fights: int = 0
    wins: dict[Side, int] = msgspec.field(default_factory=lambda: dict.fromkeys(FIGHTING_SIDES, 0))
    draws: int = 0
    turns: dict[int, int] = {}
    """For each length in turns, how many fights lasted that long."""
    down: dict[str, int] = {}
    """For each fighter, in how many fights they went down at some point."""
    dying: dict[str, int] = {}
    attacks: int = 0
    actions: int = 0
    moves_used: dict[str, list[str]] = {}


class Ending(msgspec.Struct, omit_defaults=True):
    """How one fight went."""

    winner: Side | None = None
    turns: int = 0
    down: set[str] = set()
    """Those who went down at some point."""
    dying: set[str] = set()
    attacks: int = 0
    actions: int = 0
    moves_used: dict[str, list[str]] = {}
    """In this fight and any earlier ones. Left empty if there is nothing new."""

    def survey(self, fight: Fight) -> set[Side]:
        """Notes who is down, and gives the sides that have anyone left."""
        sides = set()
        for fighter in fight.fighters.values():
            if not fighter.conscious:
                self.down.add(fighter.id)
                if fighter.vitals.state in _DYING:
                    self.dying.add(fighter.id)
            elif fighter.withdrawn is None:
                sides.add(fight.side_of(fighter))
        return sides


class Simulation:
    """Each fight has a seed of its own, so any process can play any of a job's fights."""

    def __init__(self, job: Job) -> None:
        self._seed, self._random = job.seed, Random()
        self._stage, self._dice = Stage(job.snapshot, karma=job.karma), QuickDice(self._random)
        first = self._stage.new_fight()
        tactic = PowerTactic if needs_powers(first) else Tactic
        self._tactic = tactic(first, self._random, karma=job.karma)
        self._actions_left = _most_actions(job)
        self._moves_told: dict[str, list[str]] = {}

    def play(self, number: int) -> Ending:
        """It breaks off when this process alone has done all the work that the job is allowed."""
        self._random.seed((self._seed << 32) + number)
        self._tactic.forget_targets()
        play = Rehearsal(self._stage.new_fight(), self._dice)
        ending = _play_out(play, self._tactic, self._actions_left)
        self._actions_left -= ending.actions
        if (moves := self._tactic.moves_used()) != self._moves_told:
            ending.moves_used = self._moves_told = moves
        return ending


def simulate(job: Job) -> Iterator[Tally]:
    """Gives the one tally again after each fight. It stops short if the work runs out."""
    return tallied(job, map(Simulation(job).play, range(job.fights)))


def tallied(job: Job, endings: Iterable[Ending]) -> Iterator[Tally]:
    """Takes the endings in order. The fight in which the work runs out is not counted."""
    tally, most_actions = Tally(), _most_actions(job)
    for ending in endings:
        tally.actions = min(tally.actions + ending.actions, most_actions)
        if tally.actions == most_actions:
            yield tally
            return
        _count(tally, ending)
        yield tally


def _most_actions(job: Job) -> int:
    return MAX_WORK // max(len(job.snapshot.entries), 1)


def _play_out(play: Rehearsal, tactic: Tactic, most_actions: int) -> Ending:
    fight, ending, actions, attacks = play.fight, Ending(), 0, 0
    sides, first_turn = ending.survey(fight), max(fight.turn, 1)
    # In a simultaneous turn, those who go down still act.
    while actions < most_actions and (len(sides) > 1 or fight.mode is _SIMULTANEOUS):
        actions += 1
        if (actor := first_up(fight)) is None:
            over = len(sides) < 2 or fight.turn - first_turn + 1 >= MAX_TURNS
            if over or not tactic.anyone_can_be_hurt(fight):
                break
            tactic.before_a_turn(fight)
            play.take(_ADVANCE if fight.phase is Phase.DECLARE else _NEW_TURN)
            sides = ending.survey(fight)
        elif action := tactic.action_for(fight, actor):
            play.attempt(actor, action)
            attacks += 1
            if tactic.may_have_dropped_anyone(fight, actor):
                sides = ending.survey(fight)
        else:
            play.take(Pass((actor.id,)))
    ending.winner = sides.pop() if len(sides) == 1 else None
    ending.turns = max(fight.turn - first_turn + 1, 0)
    ending.actions, ending.attacks = actions, attacks
    return ending


def _count(tally: Tally, ending: Ending) -> None:
    tally.fights += 1
    tally.attacks += ending.attacks
    if ending.winner:
        tally.wins[ending.winner] += 1
    else:
        tally.draws += 1
    tally.turns[ending.turns] = tally.turns.get(ending.turns, 0) + 1
    for counts, keys in ((tally.down, ending.down), (tally.dying, ending.dying)):
        for key in keys:
            counts[key] = counts.get(key, 0) + 1
    for key, moves in ending.moves_used.items():
        tally.moves_used[key] = sorted({*tally.moves_used.get(key, ()), *moves})
