"""Which dice an action can roll, and who may type them.

The action panel, the API and the players' permissions all follow `ACT_DICE`.
"""

from collections.abc import Callable, Mapping
from dataclasses import dataclass

from campaigns.errors import Refusal
from rules.attack_forms import AttackForm, DamageClass, Effect
from rules.combat.actions import Act
from rules.combat.blow import Blow
from rules.combat.exertion import exhausted_by
from rules.combat.freeing import stat_to_escape
from rules.combat.holds import squeeze_is_rolled
from rules.combat.moves import Move, SceneMove, Special, move_for, own_ways_out
from rules.combat.resisting import pool_for
from rules.combat.scene.deeds import ROLLED_DEEDS
from rules.combat.state import Fight, Fighter
from rules.combat.tactics import TACTICS
from rules.harm.events import Pool
from rules.mechanics import (
    Borrow,
    Carry,
    Daze,
    Fill,
    Give,
    Hurt,
    Jolt,
    Lasts,
    Mend,
    Moment,
    Outcome,
    Restriction,
    Result,
    Transfer,
    Trigger,
    Use,
)
from rules.real_dice import HOURS, OUT_FOR, ZERO_HEALTH, RealDie
from rules.table import Color


@dataclass(frozen=True)
class Attempt:
    actor: Fighter
    act: Act
    move: Move
    sure: bool = False
    """It is a squeeze that takes no roll."""

    @property
    def squeezes(self) -> bool:
        return self.move.id == Special.SQUEEZE

    @property
    def rolls_a_squeeze(self) -> bool:
        return self.squeezes and not self.sure

    @property
    def resisted(self) -> bool:
        return self.move.threat is not None or self.move.id == Special.RESISTED

    @property
    def exhausts(self) -> bool:
        if self.move.id in (Special.FEAT, Special.RESISTED) and not self.act.trait:
            return False
        return exhausted_by(self.actor, self.act, self.move) is not None

    @property
    def defended(self) -> bool:
        weapon = None if self.at_a_thing and not self.act.targets else self.move.weapon
        return weapon is not None and weapon.form is not AttackForm.ESCAPE

    @property
    def at_a_thing(self) -> bool:
        return bool(self.act.prop) and self.move.hurts

    @property
    def ambush(self) -> bool:
        tactics = (TACTICS[key] for key in self.act.tactics if key in TACTICS)
        return self.move.weapon is not None and any(tactic.noticeable for tactic in tactics)

    @property
    def wounds(self) -> bool:
        """Whether it can bring the target to 0 Health."""
        if self.move.use:
            return self.follows(Hurt, Transfer) or any(use.result(Hurt) for use in self.sequels)
        if threat := self.move.threat:
            return threat.outcome is Outcome.DAMAGE and self._off_health(threat.deals)
        weapon = self.move.weapon if self.move.hurts else None
        return self._off_health(weapon.deals) if weapon else self.squeezes

    def _off_health(self, deals: DamageClass) -> bool:
        return pool_for(deals, self.actor.edition) is Pool.HEALTH

    @property
    def lasts_by_die(self) -> bool:
        threat = self.move.threat
        if any(_lasts_by_die(result) for use in self.sequels for result in use.results):
            return True
        if self.move.use:
            return any(map(_lasts_by_die, self.move.use.rule.results))
        if threat is None:
            return self.resisted
        return threat.outcome is not Outcome.DAMAGE and threat.turns is None

    @property
    def rolls_power(self) -> bool:
        return self.move.use is not None and self.move.use.rule.roll is not None

    @property
    def unreliable(self) -> bool:
        return self.actor.profile.kit.limit(self.move.item, Restriction.UNRELIABLE) is not None

    @property
    def struggles(self) -> bool:
        if self.move.id == Special.BREAK_FREE:
            return any(map(stat_to_escape, own_ways_out(self.actor)))
        return self.move.id == Special.FREE_ANOTHER

    @property
    def sequels(self) -> list[Use]:
        """What it sets off at once: a weapon's poison, or the gas in an area."""
        triggers = self.actor.profile.kit.triggers
        found = [each.rule for each in triggers if each.item == self.move.item]
        for result in self.move.use.rule.results if self.move.use else ():
            if isinstance(result, Give | Fill):
                found += (rule for rule in result.state.gives if isinstance(rule, Trigger))
        return [rule.use for rule in found if rule.moment in (Moment.HITS, Moment.BEGINS)]

    def follows(self, *kinds: type) -> bool:
        return self.move.use is not None and self.move.use.rule.result(*kinds) is not None

    def can(self, *effects: Effect) -> bool:
        weapon = self.move.weapon if self.move.hurts else None
        return weapon is not None and any(weapon.form.effect(c) in effects for c in Color)


def _lasts_by_die(result: Result) -> bool:
    match result:
        case Give(state) | Fill(state):
            return state.lasts is Lasts.TURNS and state.count is None
        case Daze(turns):
            return turns is None
    return isinstance(result, Borrow | Jolt)


@dataclass(frozen=True)
class ActDie:
    die: RealDie
    rolled_in: Callable[[Attempt], object]
    own: bool = False
    """The actor throws it, so their player may type it. The rest are the Judge's to type."""


ACT_DICE = (
    ActDie(RealDie("stunt", 100, "The stunt"), lambda a: a.move.learning, own=True),
    ActDie(RealDie("power", 100, "Power roll"), lambda a: a.rolls_power, own=True),
    ActDie(RealDie("attack", 100, "The roll"), lambda a: a.move.id in ROLLED_DEEDS, own=True),
    ActDie(
        RealDie("attack", 100, "Attack"), lambda a: a.move.weapon or a.rolls_a_squeeze, own=True
    ),
    ActDie(
        RealDie("attack", 100, "The roll"),
        lambda a: a.move.id in (Special.FEAT, Special.EXTRA_ATTACKS) or a.exhausts or a.struggles,
        own=True,
    ),
    ActDie(RealDie("defense", 100, "Defense"), lambda a: a.defended),
    ActDie(RealDie("defense", 100, "Target resists"), lambda a: a.rolls_a_squeeze),
    ActDie(RealDie("check", 100, "Target resists"), lambda a: a.resisted),
    ActDie(RealDie("check", 100, "Passenger endures"), lambda a: a.follows(Carry)),
    ActDie(
        RealDie("check", 100, "Slam, stun, kill"),
        lambda a: a.can(Effect.SLAM, Effect.STUN, Effect.KILL) or a.follows(Jolt),
    ),
    ActDie(
        RealDie("check", 100, "Target resists"), lambda a: any(u.resisted_by for u in a.sequels)
    ),
    ActDie(RealDie("duration", 10, "Turns it lasts"), lambda a: a.lasts_by_die),
    ActDie(RealDie("duration", 10, "Turns stunned"), lambda a: a.can(Effect.STUN)),
    ActDie(ZERO_HEALTH, lambda a: a.wounds),
    ActDie(OUT_FOR, lambda a: a.wounds),
    ActDie(HOURS, lambda a: a.move.id == Special.AID or a.follows(Mend)),
    ActDie(RealDie("body", 100, "The vehicle’s Body"), lambda a: a.at_a_thing),
    ActDie(RealDie("crash", 100, "The crash"), lambda a: a.move.id == SceneMove.RAM),
    ActDie(
        RealDie("control", 100, "Their control"),
        lambda a: a.at_a_thing or a.move.id == SceneMove.SWERVE,
    ),
    ActDie(RealDie("notice", 100, "Target notices"), lambda a: a.ambush),
    ActDie(
        RealDie("change", 100, "Changing action"),
        lambda a: a.actor.turn.declared and not a.actor.turn.acted,
        own=True,
    ),
    ActDie(RealDie("burnout", 100, "Endurance, at burnout"), lambda a: a.act.burn_out, own=True),
    ActDie(RealDie("reliability", 10, "Whether it works"), lambda a: a.unreliable, own=True),
)
"""Where a name has several rows, the first that fits gives its label."""

EVERY_DIE = tuple({row.die.name: row.die for row in reversed(ACT_DICE)}.values())[::-1]
OWN_DICE = frozenset(row.die.name for row in ACT_DICE if row.own)


def dice_for(attempt: Attempt, *, by_judge: bool) -> list[RealDie]:
    """Those that this seat may type. With several actors or targets, they are for the first."""
    dice: dict[str, RealDie] = {}
    for row in ACT_DICE:
        if (by_judge or row.own) and row.rolled_in(attempt):
            dice.setdefault(row.die.name, row.die)
    return list(dice.values())


def attempt_in(fight: Fight, act: Act) -> Attempt:
    actor = fight.fighter(next(iter(act.actors), ""), field="attacker")
    move = move_for(actor, act)
    held = fight.held_by(actor) if move.id == Special.SQUEEZE else ()
    blows = (Blow(fight, act, actor, victim, move) for victim in held)
    return Attempt(actor, act, move, bool(held) and not any(map(squeeze_is_rolled, blows)))


def check_typed(attempt: Attempt, typed: Mapping[str, int]) -> None:
    """Spare dice do no harm, unless one was meant to decide the action and the app would."""
    rolled = dice_for(attempt, by_judge=True)
    spare = [name for name in typed if all(die.name != name for die in rolled)]
    if spare and not (rolled and rolled[0].name in typed):
        instead = f" It is decided by “{rolled[0].name}”: {rolled[0].label}." if rolled else ""
        raise Refusal(f"{attempt.move.name} rolls no “{spare[0]}” die.{instead}", field="dice")
