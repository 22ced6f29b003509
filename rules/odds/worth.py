"""What a move is worth to a simulated fighter, as a share of taking its target out."""

import msgspec
from msgspec.structs import replace

from rules import mechanics as kinds
from rules.attack_forms import AttackForm
from rules.combat.actions import Act
from rules.combat.blow import Blow
from rules.combat.casting import strength_of
from rules.combat.defenses import DODGE_COLUMNS, defense_feat
from rules.combat.moves import Move, sheet_moves
from rules.combat.resisting import resistance_feat
from rules.combat.restraints import forbidding
from rules.combat.state import Defense, Fight, Fighter, Side
from rules.combat.using import power_feat
from rules.events import Who
from rules.feats import Shift
from rules.harm.vitals import Vitals
from rules.mechanics import Flag, Outcome
from rules.profile import Profile
from rules.protection import protection_against
from rules.ranks import shifted_score
from rules.weapons import improvised

_STUN = 0.6
_A_COLUMN = 0.08
_FLAGS = {
    Flag.CONTROLLED: 1.5,
    Flag.HELPLESS: 0.6,
    Flag.HELD: 0.5,
    Flag.AFRAID: 0.5,
    Flag.CANNOT_ACT: 0.3,
    Flag.CANNOT_STRIKE: 0.3,
    Flag.CHARMED: 0.2,
    Flag.POWERLESS: 0.5,
}
_WAYS_TO_WIN = (kinds.Has(Flag.CONTROLLED), kinds.Has(Flag.POWERLESS))


class Option(msgspec.Struct, frozen=True):
    move: Move
    harm: float
    """The share of the target's Health that it takes, on average."""
    hindrance: float
    """What else it does, which is no use on someone already hindered."""

    @property
    def decides(self) -> bool:
        """A fight can be won by it, or by what it lets through."""
        given = self.move.use.rule.result(kinds.Give) if self.move.use else None
        return bool(self.harm or (given and any(m in _WAYS_TO_WIN for m in given.state.gives)))


def options_against(
    own: Profile, other: Profile, *, dodging: bool = False, dodged: bool = False
) -> list[Option]:
    """It goes by the two profiles alone, and who is dodging, so that the answer can be kept."""
    actor = Fighter(Who("actor", ""), own, Vitals(), Side.HEROES)
    target = Fighter(Who("target", ""), other, Vitals(), Side.FOES)
    actor.turn.dodging, target.turn.dodging = dodging, dodged
    fight = Fight(fighters={actor.id: actor, target.id: target}, edition=own.edition)
    act = Act(actors=(actor.id,), targets=(target.id,))
    blows = (Blow(fight, act, actor, target, move) for move in sheet_moves(actor) if move.is_attack)
    options = (_option(blow) for blow in blows if _can_work(blow))
    return [option for option in options if option.harm or option.hindrance]


def option_for(blow: Blow) -> Option | None:
    """For one blow in a real fight, with its range. None if it cannot work."""
    return _option(blow) if _can_work(blow) else None


def times_left(actor: Fighter, move: Move) -> int:
    """Where only some attacks can be repeated, any other gives up the turn's extra ones."""
    turn = actor.turn
    repeats = turn.haste and actor.edition.repeats(move.form)
    return max(turn.actions - turn.acted, 1) if repeats else 1


def _can_work(blow: Blow) -> bool:
    return not (blow.exhausts or blow.immune or forbidding(blow.actor, blow.move))


def _option(blow: Blow) -> Option:
    move = blow.move
    chance = _chance_to_hit(blow) if move.weapon else 1
    if feat := power_feat(blow):
        chance *= feat.chance() / 100
    if move.threat:
        chance *= 1 - resistance_feat(blow).chance() / 100
    damage, hindrance = _effect(blow)
    harm = min(damage / max(blow.target.profile.health, 1), 1)
    return Option(move, chance * harm, chance * hindrance)


def _chance_to_hit(blow: Blow) -> float:
    """A dodge chosen beforehand counts, since it meets some attacks and not others."""
    if not blow.target.dodging or blow.target.edition.dodge_stats[blow.form] is None:
        return blow.feat().chance() / 100
    dodge = blow.target.turn.dodge
    odds = (
        {dodge.color: 100} if dodge else defense_feat(blow.target, blow.form, Defense.DODGE).odds()
    )
    hits = (n * blow.feat(Shift(DODGE_COLUMNS[color.level])).chance() for color, n in odds.items())
    return sum(hits) / 10_000


def _effect(blow: Blow) -> tuple[float, float]:
    """The damage and the hindrance, if it takes hold."""
    move = blow.move
    if move.hurts:
        return max(blow.damage - blow.protection(), 0), 0
    if move.use:
        return _results(blow, move.use.rule.results)
    if move.threat is None:
        return 0, 0
    return {
        Outcome.DAMAGE: (move.threat.number, 0),
        Outcome.STUN: (0, _STUN),
        Outcome.CONDITION: (0, max(-move.threat.columns, 0) * _A_COLUMN),
    }[move.threat.outcome]


def _results(blow: Blow, results: tuple[kinds.Result, ...]) -> tuple[float, float]:
    damage, hindrance = 0.0, 0.0
    for result in results:
        match result:
            case kinds.Hurt():
                damage += _damage(blow, result)
            case kinds.Daze():
                hindrance += _STUN
            case kinds.Borrow() if blow.target.profile.build.powers:
                hindrance += _FLAGS[Flag.POWERLESS] / 2
            case kinds.Give(state):
                hindrance += _burden(blow, state)
    return damage, hindrance


def _damage(blow: Blow, rule: kinds.Hurt) -> int:
    amount, target = shifted_score(strength_of(blow), rule.columns), blow.target.profile
    if target.kit.is_immune(rule.deals, blow.move.tags):
        return 0
    weapon = replace(improvised(AttackForm.ENERGY, amount), deals=rule.deals, tags=blow.move.tags)
    return max(amount - protection_against(target.covers, weapon) * rule.armor_counts, 0)


def _burden(blow: Blow, state: kinds.State) -> float:
    flags = {rule.flag for rule in state.gives if isinstance(rule, kinds.Has)}
    if not blow.target.profile.build.powers:
        flags.discard(Flag.POWERLESS)
    return max(-state.columns, 0) * _A_COLUMN + sum(_FLAGS.get(flag, 0) for flag in sorted(flags))
