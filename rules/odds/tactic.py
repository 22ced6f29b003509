"""How everyone behaves in a simulated fight. docs/judging.md says it in words."""

from random import Random

from msgspec.structs import replace

from rules.combat.actions import Act, Treat
from rules.combat.blow import Blow
from rules.combat.moves import ESCAPE, Move, sheet_moves
from rules.combat.play import Answer, Question, Topic
from rules.combat.resisting import resistance_feat
from rules.combat.state import Fight, Fighter
from rules.karma import STAKE
from rules.mechanics import Outcome
from rules.table import Color

KARMA_KEPT_FOR_SURVIVAL = 50


def in_the_fight(fighter: Fighter) -> bool:
    """The stunned are: they will be back."""
    return fighter.withdrawn is None and fighter.conscious


def expected_damage(fight: Fight, actor: Fighter, target: Fighter, move: Move) -> float:
    """Before any defense, and leaving out what a slam, stun or kill might add.

    Nobody in a simulation spends a hyperexhaustive power.
    """
    blow = Blow(fight, Act(actors=(actor.id,), targets=(target.id,)), actor, target, move)
    if blow.exhausts:
        return 0
    lands = blow.feat().chance() / 100 if move.weapon else 1
    if move.hurts:
        return lands * max(blow.damage - blow.protection(), 0)
    if move.threat and move.threat.outcome is Outcome.DAMAGE:
        return lands * (1 - resistance_feat(blow).chance() / 100) * move.threat.number
    return 0


class Tactic:
    """Each fighter picks at random a foe whom they can hurt, and stays on that one."""

    def __init__(self, fight: Fight, random: Random, *, karma: bool) -> None:
        self._random, self._karma = random, karma
        self._targets: dict[str, str] = {}
        self.attacks: dict[str, dict[str, Act]] = {}
        """For each fighter, their best attack on each foe whom they can hurt."""
        for actor in fight.fighters.values():
            moves, self.attacks[actor.id] = sheet_moves(actor), {}
            for target in fight.fighters.values():
                if target.side is not actor.side:
                    self._plan(fight, actor, target, moves)
        self._moves = {
            key: sorted({act.move for act in attacks.values()})
            for key, attacks in self.attacks.items()
        }

    def _plan(self, fight: Fight, actor: Fighter, target: Fighter, moves: list[Move]) -> None:
        worth = {move.id: expected_damage(fight, actor, target, move) for move in moves}
        best = max(worth, key=worth.__getitem__)
        if worth[best]:
            self.attacks[actor.id][target.id] = Act(
                actors=(actor.id,), targets=(target.id,), move=best, aimed=True
            )

    def moves_used(self) -> dict[str, list[str]]:
        """The ids of each fighter's."""
        return self._moves

    def forget_targets(self) -> None:
        self._targets.clear()

    def before_a_turn(self, fight: Fight) -> None:
        """Plain blows leave nothing to choose beforehand."""

    def action_for(self, fight: Fight, actor: Fighter) -> Act | Treat | None:
        """None, for someone with nobody left to hurt."""
        if actor.fully_held:
            return Act(actors=(actor.id,), move=ESCAPE.id)
        target = self._targets.get(actor.id)
        if target is None or not in_the_fight(fight.fighters[target]):
            target = self._new_target(fight, actor)
            if target is None:
                return None
        attack = self.attacks[actor.id][target]
        if self._karma and actor.purse.balance >= KARMA_KEPT_FOR_SURVIVAL + STAKE:
            return replace(attack, karma=True)
        return attack

    def _new_target(self, fight: Fight, actor: Fighter) -> str | None:
        open_to = [key for key in self.attacks[actor.id] if in_the_fight(fight.fighters[key])]
        if not open_to:
            return None
        self._targets[actor.id] = self._random.choice(open_to) if open_to[1:] else open_to[0]
        return self._targets[actor.id]

    def may_have_dropped_anyone(self, fight: Fight, actor: Fighter) -> bool:
        """By the action just taken."""
        target = self._targets.get(actor.id)
        return target is not None and not fight.fighters[target].conscious

    def anyone_can_be_hurt(self, fight: Fight) -> bool:
        fighters = fight.fighters
        for key, attacks in self.attacks.items():
            if in_the_fight(fighters[key]) or fighters[key].vitals.wakes_at is not None:
                for target in attacks:
                    if in_the_fight(fighters[target]):
                        return True
        return False


def answer(question: Question) -> Answer:
    """Karma buys the cheapest hit, or the cheapest color that is sure to save a life."""
    if question.topic is not Topic.SPEND_KARMA:
        return Answer(question.choices[0], karma=True)
    wanted = Color.YELLOW if question.purpose == "check" else Color.GREEN
    enough = (offer for offer in question.offers if offer.color.level >= wanted.level)
    return Answer(next(enough, question.offers[-1]).color)
