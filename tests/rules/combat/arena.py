"""Fights with scripted dice. Everyone is Good (10) unless told otherwise, and does not defend."""

from random import Random

from rules.combat.actions import Act, NewTurn, Treat
from rules.combat.engine import run
from rules.combat.state import Defense, Fight, Fighter, Habits, Procedure, Side
from rules.dice import Dice
from rules.editions import CORE
from rules.events import Who
from rules.harm.vitals import Vitals
from rules.options import Options
from rules.profile import compile_profile
from tests.factories import make_build

# On the Good column. The first and last are white and red on any.
WHITE, GREEN, YELLOW, RED = 1, 50, 80, 100
COLORS = (WHITE, GREEN, YELLOW, RED)


class Script(Dice):
    """Fails on any die that the test did not expect, initiative aside."""

    def __init__(self, given):
        super().__init__(Random(0), given)
        self.left = set(given)

    def roll(self, sides, name):
        if name not in self.left:
            assert name.startswith(("initiative", "tiebreak")), f"unexpected die: {name}"
        self.left.discard(name)
        return super().roll(sides, name)


def fighter(
    name, side, *, karma=0, npc=False, group="", habits=None, build=None, edition=CORE, **sheet
):
    profile = compile_profile(build or make_build(**sheet), edition=edition)
    made = Fighter(Who(name, name.title()), profile, Vitals(), side, is_npc=npc)
    made.purse.balance, made.group = karma, group
    made.habits = Habits(**{"defense": Defense.NONE, "attacks": 1} | (habits or {}))
    return made


def hero(name="hero", **details):
    return fighter(name, Side.HEROES, **details)


def foe(name="foe", **details):
    return fighter(name, Side.FOES, **details)


def blow(move="", actor="hero", target="foe", **details):
    actors, targets = tuple(actor.split()), tuple(target.split())
    return Act(actors=actors, targets=targets, move=move, **details)


class Arena:
    """Its fighters are its attributes. A die's `_2` stands for the suffix `.2`."""

    def __init__(self, *fighters, procedure=None, **options):
        fighters = fighters or (hero(), foe())
        for position, member in enumerate(fighters):
            member.position = position
            setattr(self, member.id, member)
        self.fight = Fight(
            fighters={member.id: member for member in fighters},
            edition=fighters[0].edition,
            options=Options(**options),
            procedure=Procedure(**procedure or {}),
        )

    def do(self, action, *, by_judge=True, answers=None, dice=None, **named):
        numbered = {name.replace("_2", ".2").replace("_3", ".3"): n for name, n in named.items()}
        script = Script(numbered | (dice or {}))
        result = run(self.fight, action, script, by_judge=by_judge, answers=answers)
        assert result.question or not script.left, f"dice never rolled: {script.left}"
        self.events, self.question = result.events, result.question
        return self

    def treat(self, name, treatment, **dice):
        return self.do(Treat(tuple(name.split()), treatment), **dice)

    def new_turn(self, times=1, **initiative):
        for _ in range(times):
            self.do(NewTurn(), dice={f"initiative.{name}": n for name, n in initiative.items()})
        return self

    def all(self, kind):
        return [event for event in self.events if isinstance(event, kind)]

    def the(self, kind):
        (event,) = self.all(kind)
        return event

    def conditions(self, name):
        return {c.kind.value for c in self.fight.conditions_of(self.fight.fighters[name])}


def columns(roll):
    """How far a roll was shifted in all."""
    return sum(shift.columns for shift in roll.feat.shifts)
