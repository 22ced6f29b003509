"""Whether a move can be made, and on whom. A refusal says why, before anything changes."""

from rules import karma
from rules.attack_forms import AttackForm
from rules.combat.actions import Act
from rules.combat.blow import Blow, check_holding_back
from rules.combat.dodging import too_late_to_dodge
from rules.combat.exertion import exhausted_by
from rules.combat.holds import squeeze_damage
from rules.combat.initiative import cannot_try_for_extra
from rules.combat.moves import (
    BREAK_FREE,
    DODGE,
    ESCAPE,
    EXTRA_ATTACKS,
    SCENE_MOVES,
    Move,
    Special,
    can_aid,
    move_for,
)
from rules.combat.order import can_act, has_action, up_now
from rules.combat.restraints import check_powers, restraint
from rules.combat.scene.deeds import check_scene, is_deed
from rules.combat.scene.doing import Doing
from rules.combat.state import Fight, Fighter, Phase
from rules.errors import RuleError
from rules.harm.vitals import State
from rules.hyper.exhaustive import check_use
from rules.mechanics import Aim, Fill, Spread, Use

_FORCE = " The Judge can force it."
UNTARGETED = frozenset(
    {
        Special.FEAT,
        Special.DODGE,
        Special.EXTRA_ATTACKS,
        Special.EVADE,
        Special.BLOCK,
        Special.BREAK_FREE,
        Special.FLEE,
        Special.RELOAD,
    }
)


def check_act(
    fight: Fight, action: Act, actor: Fighter, *, by_judge: bool, begun: bool
) -> tuple[Move, list[Fighter]]:
    """Gives the move and its targets. `begun` is for one that passed, then waited on a question."""
    move = move_for(actor, action)
    if reason := not (action.force or begun) and obstacle(fight, actor, move, by_judge=by_judge):
        raise RuleError(reason + (_FORCE if by_judge else ""))
    if action.worst_color or not by_judge:
        check_holding_back(action, move, by_judge=by_judge)
    targets = targets_of(fight, action, actor, move)
    if fight.props or action.prop or move.id in SCENE_MOVES:
        _check_scene(fight, action, actor, move, targets)
    if not begun:
        check_powers(fight, action, actor, move, targets, by_judge=by_judge)
    if actor.profile.exhausting and (power := exhausted_by(actor, action, move)):
        check_use(actor, power, fight.edition, burn_out=action.burn_out)
    if action.damage is not None and not by_judge:
        _check_pulling(fight, action.damage, actor, move, targets)
    if action.karma:
        _check_karma(action, actor)
    if action.thrower:
        _check_thrower(fight.fighter(action.thrower, field="thrower"), action)
    for target in targets:
        _check_target(actor, target, move)
    return move, targets


def _check_pulling(
    fight: Fight, damage: int, actor: Fighter, move: Move, targets: list[Fighter]
) -> None:
    if move.threat or move.use:
        raise RuleError(f"{move.name} cannot be pulled.", field="damage")
    if move.id == Special.SQUEEZE:
        most, _ = squeeze_damage(Blow(fight, Act(actors=()), actor, targets[0], move))
        if damage > most:
            raise RuleError("That is more than the squeeze deals.", field="damage")


def _check_scene(
    fight: Fight, act: Act, actor: Fighter, move: Move, targets: list[Fighter]
) -> None:
    """Those of a group take one target each."""
    if move.id in SCENE_MOVES or act.prop:
        check_scene(Doing(fight, act, actor, targets[:1] if act.actors[1:] else targets), move)
    # Before anyone is asked to defend against what a chase's gap, or water, puts out of range.
    for target in targets if fight.props and move.weapon and not act.actors[1:] else ():
        blow = Blow(fight, act, actor, target, move)
        if blow.areas is not None and not target.who.hidden:
            blow.range_shift(blow.areas)
            _check_caught_up(blow)


def _check_caught_up(blow: Blow) -> None:
    gap = blow.fight.gap_between(blow.actor.id, blow.target.id) or 0
    reach = max(blow.actor.profile.kit.reach, blow.weapon.range or 0)
    if gap > reach and not (blow.form.row.ranged or blow.act.force):
        raise RuleError(f"{blow.move.name} cannot cross the gap. Catch up first.", field="target")


def _check_karma(action: Act, actor: Fighter) -> None:
    if actor.who.hidden or len(action.actors) > 1:
        raise RuleError("Karma is spent by one combatant, in plain sight.", field="karma")
    if actor.purse.balance < karma.STAKE:
        raise RuleError(f"Declaring Karma takes {karma.STAKE}.", field="karma")


def _check_thrower(thrower: Fighter, action: Act) -> None:
    if thrower.id in (*action.actors, *action.targets):
        raise RuleError("Choose someone else as the thrower.", field="thrower")
    if not thrower.standing or thrower.fully_held:
        raise RuleError("The thrower is in no state to throw.", field="thrower")


def obstacle(fight: Fight, actor: Fighter, move: Move | None, *, by_judge: bool) -> str:
    """Why the actor cannot do this now, or "". The Judge may have anyone act out of turn."""
    name, turn = actor.who.name, actor.turn
    if not can_act(fight, actor):
        state = actor.withdrawn or ("stunned" if actor.conscious else "down")
        return f"{name} cannot act: {state}."
    if move and (reason := hindrance(fight, actor, move)):
        return reason
    if move is DODGE:
        return _against_dodging(fight, actor)
    if move and (turn.haste or move is EXTRA_ATTACKS) and (reason := _against_haste(actor, move)):
        return reason
    if turn.fumbled:
        return f"{name} failed to change actions, and can only defend this turn."
    if turn.guarding and (move is None or move.is_attack):
        return f"{name} gave up this turn’s attacks to evade or block."
    if move and move.stance and turn.attacked:
        return f"{name} has attacked this turn, and so cannot {move.stance}."
    return "" if by_judge else _out_of_turn(fight, actor)


def _against_haste(actor: Fighter, move: Move) -> str:
    if move is EXTRA_ATTACKS:
        return cannot_try_for_extra(actor)
    spare = actor.turn.acted < actor.turn.actions and is_one_too_many(actor, move)
    return f"{move.name} cannot be one of several attacks." if spare else ""


def is_one_too_many(actor: Fighter, move: Move) -> bool:
    """It would be an extra attack, of a form that the edition allows only once a turn."""
    again = bool(actor.turn.haste) and actor.turn.attacked
    return again and move.is_attack and not actor.edition.repeats(move.form)


def _against_dodging(fight: Fight, actor: Fighter) -> str:
    """It need not wait for the dodger's turn, which may come after the shots."""
    if fight.phase is Phase.READY:
        return "Wait for the fight to start."
    return f"{actor.who.name} is already dodging." if actor.dodging else too_late_to_dodge(actor)


def hindrance(fight: Fight, actor: Fighter, move: Move) -> str:
    """The hold, state or limitation that bars this move, whoever's turn it is, or ""."""
    kit = actor.profile.kit
    if move.is_plain and not (actor.hold or kit.flags or kit.limits):
        return ""
    if actor.fully_held and move not in (ESCAPE, BREAK_FREE) and not move.is_power:
        return f"{actor.who.name} is held, and can only escape or use a power."
    return restraint(fight, actor, move)


def _out_of_turn(fight: Fight, actor: Fighter) -> str:
    name, turn = actor.who.name, actor.turn
    if fight.phase is not Phase.ACT:
        return "Wait for the Judge to roll initiative."
    if not (turn.holding and has_action(fight, actor)) and actor not in up_now(fight, public=True):
        return f"It is not {name}’s turn."
    return ""


def targets_of(fight: Fight, action: Act, actor: Fighter, move: Move) -> list[Fighter]:
    if move.is_plain and action.targets:
        return fight.several(action.targets, field="target")
    if move.id in UNTARGETED or move.is_flourish:
        return []
    if move.weapon and move.weapon.form is AttackForm.ESCAPE:
        if actor.hold is None:
            raise RuleError(f"Nobody is holding {actor.who.name}.")
        return [fight.fighters[actor.hold.by]]
    chosen = fight.several(action.targets, field="target")
    if is_deed(move) or (action.prop and not chosen):
        return chosen
    return _among(fight, action, actor, move, chosen)


def _among(
    fight: Fight, action: Act, actor: Fighter, move: Move, chosen: list[Fighter]
) -> list[Fighter]:
    if move.id == Special.SQUEEZE:
        held = fight.held_by(actor)
        if not held:
            raise RuleError(f"{actor.who.name} is not holding anyone.")
        return ([victim for victim in chosen if victim in held] or held)[:1]
    if move.use and (move.use.rule.aim is Aim.SELF or (not chosen and works_alone(move.use.rule))):
        return [actor]
    if not chosen and not _needs_nobody(action, move):
        raise RuleError("Choose a target.", field="target")
    one_only = move.id in (Special.AID, Special.FREE_ANOTHER) or (
        move.spread is Spread.ONE if move.use and not move.weapon else move.binds and not move.use
    )
    if one_only and len(chosen) > 1 and len(action.actors) == 1:
        raise RuleError(f"{move.name} takes one target at a time.", field="target")
    return chosen


def _needs_nobody(action: Act, move: Move) -> bool:
    """An area may turn out to be empty."""
    at_a_place = move.spread is Spread.AREA or bool(move.use and move.use.rule.result(Fill))
    return action.aimed and (move.spread is Spread.AROUND or (at_a_place and bool(action.places)))


def works_alone(use: Use) -> bool:
    """With no target it falls on its user, or is a plain question to the Judge."""
    asks = use.resisted_by is None and use.only_asks
    return use.aim is Aim.SELF_OR_FRIEND or asks


def _may_be_self(use: Use) -> bool:
    return use.aim is Aim.SELF or works_alone(use) or use.result(Fill) is not None


def _check_target(actor: Fighter, target: Fighter, move: Move) -> None:
    if move.is_plain and target is not actor and target.vitals.state is not State.DEAD:
        return
    name = (target.who if actor.who.veiled else target.who.public()).name
    if target is actor and not (move.use and _may_be_self(move.use.rule)):
        raise RuleError("Choose someone else as the target.", field="target")
    if target.vitals.state is State.DEAD:
        raise RuleError(f"{name} is dead.", field="target")
    if move.id == Special.AID and not can_aid(actor, target):
        raise RuleError(f"{name} needs no aid, or is past it.", field="target")
    grappling = move.weapon and move.weapon.form is AttackForm.GRAPPLE and not move.threat
    if grappling and (actor.who.hidden or target.who.hidden):
        raise RuleError("Everyone would see a hold. Reveal the hidden one first.", field="target")
