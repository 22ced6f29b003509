"""The engine as a simulation runs it: with no real dice, no replays and nobody to wait for."""

from math import floor

from rules.combat.actions import Act, Action, Pass, Treat
from rules.combat.blow import Blow
from rules.combat.engine import carry_out, strike
from rules.combat.moves import move_for
from rules.combat.play import Play
from rules.combat.state import Fight, Fighter
from rules.dice import Dice
from rules.errors import RuleError
from rules.odds.tactic import answer


class QuickDice(Dice):
    def roll(self, sides: int, name: str) -> int:
        # A fifth of the time of the exact method, and uneven by one part in 10**13 at most.
        return 1 + floor(self._random.random() * sides)


class Rehearsal(Play):
    """One serves for a whole fight. Its dice need no names."""

    __slots__ = ()

    def __init__(self, fight: Fight, dice: Dice) -> None:
        super().__init__(fight, dice, policy=answer)

    def die(self, sides: int, name: str) -> int:
        return self.dice.roll(sides, name)

    def take(self, action: Action) -> None:
        self.next_action()
        carry_out(self, action)

    def attempt(self, actor: Fighter, action: Act | Treat) -> None:
        """A power of a player's own making may be refused for a reason that no tactic foresees."""
        try:
            if type(action) is Act and actor.profile.bare:
                move, fight = move_for(actor, action), self.fight
                if move.is_single_blow:
                    # No tactic picks one that the engine would refuse, so it goes unchecked.
                    target = fight.fighters[action.targets[0]]
                    self.next_action()
                    strike(self, Blow(fight, action, actor, target, move))
                    return
            self.take(action)
        except RuleError:
            self.take(Pass((actor.id,)))
