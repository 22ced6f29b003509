"""Plays a fight many times with the real engine, and counts how it ends."""

from collections.abc import Iterable, Iterator
from random import Random

import msgspec

from rules.combat.actions import Act, Advance, Pass, Treat
from rules.combat.engine import run
from rules.combat.order import queue
from rules.combat.state import FIGHTING_SIDES, Fight, Fighter, InitiativeMode, Side
from rules.dice import Dice
from rules.errors import RuleError
from rules.harm.vitals import State
from rules.odds.powers import PowerTactic, needs_powers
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


def simulate(job: Job) -> Iterator[Tally]:
    """Gives the one tally again after each fight. It stops short if the work runs out."""
    random, stage = _QuickRandom(job.seed), Stage(job.snapshot, karma=job.karma)
    first = stage.new_fight()
    tactic = (PowerTactic if needs_powers(first) else Tactic)(first, random, karma=job.karma)
    dice, tally = Dice(random), Tally()
    most_actions = MAX_WORK // max(len(job.snapshot.entries), 1)
    while tally.fights < job.fights and tally.actions < most_actions:
        tactic.forget_targets()
        _play_out(stage.new_fight(), tactic, dice, tally, most_actions)
        if isinstance(tactic, PowerTactic) or not tally.moves_used:
            tally.moves_used = tactic.moves_used()
        yield tally


def _sides_left(fight: Fight) -> set[Side]:
    return {fight.side_of(fighter) for fighter in fight.fighters.values() if in_the_fight(fighter)}


class _Fallen(msgspec.Struct):
    """Those who have been down, or dying, at some point of one fight."""

    down: set[str] = set()
    dying: set[str] = set()

    def note(self, fighters: Iterable[Fighter]) -> bool:
        """Says whether any of these is down."""
        found = [fighter for fighter in fighters if not fighter.conscious]
        for fighter in found:
            self.down.add(fighter.id)
            if fighter.vitals.state in (State.DYING, State.DEAD):
                self.dying.add(fighter.id)
        return bool(found)


def _play_out(fight: Fight, tactic: Tactic, dice: Dice, tally: Tally, most_actions: int) -> None:
    first_turn = max(fight.turn, 1)
    fallen, powered = _Fallen(), isinstance(tactic, PowerTactic)
    fallen.note(fight.fighters.values())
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
            fallen.note(fight.fighters.values() if powered else ())
            sides = _sides_left(fight)
        elif action := tactic.action_for(fight, waiting[0][0]):
            _attempt(fight, action, dice, waiting[0][0])
            tally.attacks += 1
            # A power can drop, turn or dismiss someone other than its target.
            struck = action.targets if isinstance(action, Act) else ()
            hit = fight.fighters.values() if powered else [fight.fighters[key] for key in struck]
            if fallen.note(hit) or powered:
                sides = _sides_left(fight)
        else:
            run(fight, Pass((waiting[0][0].id,)), dice)
    else:
        return
    _count(tally, sides, max(fight.turn - first_turn + 1, 0), fallen.down, fallen.dying)


def _attempt(fight: Fight, action: Act | Treat, dice: Dice, actor: Fighter) -> None:
    """A power of a player's own making may be refused for a reason that no tactic foresees."""
    try:
        run(fight, action, dice, policy=answer)
    except RuleError:
        run(fight, Pass((actor.id,)), dice)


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
