"""Short ways to play a fight out, or to ask the tactic what it would do."""

from collections import deque
from random import Random

from rules.combat.actions import Treat
from rules.combat.moves import find_move
from rules.odds.powers import PowerTactic
from rules.odds.simulation import Job, simulate
from rules.odds.snapshot import snapshot_of


def tally_of(job):
    return deque(simulate(job), maxlen=1)[0]


def odds(arena, fights=200):
    job = Job(snapshot=snapshot_of(arena.fight), fights=fights)
    return job, tally_of(job)


def next_moves(arena, who="hero", times=1):
    """The names of the moves or switches that the tactic would choose, with their targets."""
    tactic, actor = PowerTactic(arena.fight, Random(0), karma=False), getattr(arena, who)
    actions = [tactic.action_for(arena.fight, actor) for _ in range(times)]
    return [
        "switch" if isinstance(a, Treat) else (find_move(actor, a.move).name, *sorted(a.targets))
        for a in actions
    ]
