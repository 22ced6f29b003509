"""Using a turn: whether it can be done, who attacks whom, and what it costs."""

from collections.abc import Iterator

from rules import karma
from rules.attack_forms import AttackForm
from rules.build import Power
from rules.combat.actions import Act
from rules.combat.attacks import attack
from rules.combat.blow import Blow, burdens_on, check_holding_back
from rules.combat.events import Deed, Did, Switched
from rules.combat.exertion import exhausted_by, summoning_feat
from rules.combat.holds import squeeze, squeeze_damage
from rules.combat.moves import ESCAPE, Move, Special, can_aid, move_for
from rules.combat.order import can_act, has_action, up_now
from rules.combat.play import APPROVE, REJECT, Play, Question, Topic
from rules.combat.state import Declaration, Defense, Fight, Fighter, Phase
from rules.combat.tending import give_aid
from rules.errors import RuleError
from rules.feats import Feat, Need, Override
from rules.harm.vitals import State
from rules.hyper.exhaustive import check_use, exert
from rules.stats import Stat
from rules.tries import Rolled, Try, set_up, trait_of

_FORCE = " The Judge can force it."
_STANCE_DEEDS = {Defense.EVADE: Deed.EVADES, Defense.BLOCK: Deed.BLOCKS}


def act(play: Play, action: Act) -> None:
    fight = play.fight
    actors = [fight.fighter(actor, field="attacker") for actor in dict.fromkeys(action.actors)]
    if not actors:
        raise RuleError("Choose who acts.", field="attacker")
    for actor in actors:
        check_act(fight, action, actor, by_judge=play.by_judge, begun=bool(play.answers))
    if not play.by_judge and _needs_approval(fight, move_for(actors[0], action)):
        choices = (APPROVE, REJECT)
        question = Question(key="go", topic=Topic.APPROVAL, fighter=actors[0].id, choices=choices)
        if play.ask(question).choice == REJECT:
            play.events.append(Did((actors[0].who,), Deed.OVERRULED))
            return
    for index, actor in enumerate(actors):
        if index and not can_act(fight, actor):
            continue
        _take_turn(play, action, actor, index)


def _needs_approval(fight: Fight, move: Move) -> bool:
    """An improvised power names its own rank, defense and effect, so it could stun anyone."""
    return move.id == Special.RESISTED or (fight.procedure.approval and move.is_attack)


def check_act(fight: Fight, action: Act, actor: Fighter, *, by_judge: bool, begun: bool) -> None:
    """`begun` is for an action that passed these checks before it waited on a question."""
    move = move_for(actor, action)
    if reason := not (action.force or begun) and obstacle(fight, actor, move, by_judge=by_judge):
        raise RuleError(reason + (_FORCE if by_judge else ""))
    check_holding_back(action, move, by_judge=by_judge)
    if actor.profile.exhausting and (power := exhausted_by(actor, action, move)):
        check_use(actor, power, fight.edition, burn_out=action.burn_out)
    if move.id == Special.SQUEEZE and action.damage is not None and not by_judge:
        victim = targets_of(fight, action, actor, move)[0]
        if action.damage > squeeze_damage(Blow(fight, Act(actors=()), actor, victim, move))[0]:
            raise RuleError("That is more than the squeeze deals.", field="damage")
    if move.threat and action.damage is not None and not by_judge:
        raise RuleError(f"{move.name} cannot be pulled.", field="damage")
    if action.karma and (actor.who.hidden or len(action.actors) > 1):
        raise RuleError("Karma is spent by one combatant, in plain sight.", field="karma")
    if action.karma and actor.purse.balance < karma.STAKE:
        raise RuleError(f"Declaring Karma takes {karma.STAKE}.", field="karma")
    if action.thrower:
        _check_thrower(fight.fighter(action.thrower, field="thrower"), action)
    for target in targets_of(fight, action, actor, move):
        _check_target(actor, target, move)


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
    if move and actor.fully_held and move is not ESCAPE and not move.is_power:
        return f"{name} is held, and can only escape or use a power."
    if turn.fumbled:
        return f"{name} failed to change actions, and can only defend this turn."
    if turn.guarding and (move is None or move.is_attack):
        return f"{name} gave up this turn’s attacks to evade or block."
    if move and move.stance and turn.attacked:
        return f"{name} has attacked this turn, and so cannot {move.stance}."
    if by_judge:
        return ""
    if fight.phase is not Phase.ACT:
        return "Wait for the Judge to roll initiative."
    if not (turn.holding and has_action(fight, actor)) and actor not in up_now(fight, public=True):
        return f"It is not {name}’s turn."
    return ""


def targets_of(fight: Fight, action: Act, actor: Fighter, move: Move) -> list[Fighter]:
    if move.id == Special.FEAT or move.stance:
        return []
    if move.weapon and move.weapon.form is AttackForm.ESCAPE:
        if actor.hold is None:
            raise RuleError(f"Nobody is holding {actor.who.name}.")
        return [fight.fighters[actor.hold.by]]
    chosen = [fight.fighter(target, field="target") for target in dict.fromkeys(action.targets)]
    if move.id == Special.SQUEEZE:
        held = fight.held_by(actor)
        if not held:
            raise RuleError(f"{actor.who.name} is not holding anyone.")
        return ([victim for victim in chosen if victim in held] or held)[:1]
    if not chosen:
        raise RuleError("Choose a target.", field="target")
    one_only = move.id == Special.AID or (move.weapon and move.weapon.form.row.wrestling)
    if one_only and len(chosen) > 1 and len(action.actors) == 1:
        raise RuleError(f"{move.name} takes one target at a time.", field="target")
    return chosen


def _check_target(actor: Fighter, target: Fighter, move: Move) -> None:
    name = (target.who if actor.who.veiled else target.who.public()).name
    if target is actor:
        raise RuleError("Choose someone else as the target.", field="target")
    if target.vitals.state is State.DEAD:
        raise RuleError(f"{name} is dead.", field="target")
    if move.id == Special.AID and not can_aid(actor, target):
        raise RuleError(f"{name} needs no aid, or is past it.", field="target")
    grappling = move.weapon and move.weapon.form is AttackForm.GRAPPLE and not move.threat
    if grappling and (actor.who.hidden or target.who.hidden):
        raise RuleError("Everyone would see a hold. Reveal the hidden one first.", field="target")


def changes_mind(fight: Fight, actor: Fighter, move: Move, targets: list[Fighter]) -> bool:
    """A new target is no change when the declared one is already down."""
    declared = actor.turn.declared
    if declared is None or actor.turn.acted or fight.phase is not Phase.ACT:
        return False
    meant = fight.fighters.get(declared.target)
    elsewhere = (
        meant and meant.standing and not meant.who.hidden and targets and meant not in targets
    )
    return declared.move != move.id or bool(elsewhere)


def _take_turn(play: Play, action: Act, actor: Fighter, index: int) -> None:
    fight = play.fight
    move = move_for(actor, action)
    targets = targets_of(fight, action, actor, move)
    changed = not action.force and changes_mind(fight, actor, move, targets)
    mine = list(_share(targets, index) if len(action.actors) > 1 else targets)
    if targets and not mine:
        return
    play.suffix = f".{index + 1}" if index else ""
    actor.turn.holding = False
    if changed and not _switch(play, actor):
        return
    actor.turn.acted = min(actor.turn.acted + 1, actor.turn.actions)
    actor.turn.attacked |= move.is_attack
    if move.stance:
        actor.turn.take_stance(move.stance)
        play.events.append(Did((actor.who,), _STANCE_DEEDS[move.stance]))
        return
    actor.last = Declaration(move.id, ",".join(target.id for target in targets))
    power = exhausted_by(actor, action, move) if actor.profile.exhausting else None
    if move.id == Special.FEAT:
        power = power if _free_form(play, action, actor, changed) else None
    elif power and not move.weapon and not _summon(play, action, actor, power):
        mine = []
    for number, target in enumerate(mine):
        play.suffix = f".{index + number + 1}" if index + number else ""
        blow = Blow(fight, action, actor, target, move, changed)
        if move.id == Special.AID:
            give_aid(play, actor, target)
        elif move.id == Special.SQUEEZE:
            squeeze(play, blow)
        else:
            attack(play, blow)
    if power:
        exert(play, actor, power)
    _follow_up(play, actor, move)


def _summon(play: Play, action: Act, actor: Fighter, power: Power) -> bool:
    feat = summoning_feat(actor, power, play.fight.edition)
    roll = play.roll_for(actor, "attack", feat, declared=action.karma)
    play.events.append(Rolled(actor.who, None, power.name, action.note, roll.success, roll))
    return roll.success


def _follow_up(play: Play, actor: Fighter, move: Move) -> None:
    turn = actor.turn
    if move.weapon and not turn.followed_up and actor.profile.follows_up(move.weapon):
        turn.followed_up = True
        turn.actions += 1
        play.events.append(Did((actor.who,), Deed.FOLLOWS_UP))


def _share(targets: list[Fighter], index: int) -> Iterator[Fighter]:
    """A group spreads over its targets, and leaves alone those who have dropped meanwhile."""
    up = [target for target in targets if target.conscious] or ([] if index else targets)
    if up:
        yield up[index % len(up)]


def _switch(play: Play, actor: Fighter) -> bool:
    roll = play.roll("change", actor.feat(Stat.BALANCE))
    success = Need.YELLOW.met_by(roll.color)
    play.events.append(Switched(actor.who, roll, success))
    if not success:
        actor.turn.fumbled = True
        actor.turn.acted = actor.turn.actions
    return success


def free_form_feat(fight: Fight, action: Act, actor: Fighter, changed: bool) -> Feat:
    attempt = Try(
        trait=action.trait,
        shift=action.shift,
        intensity=action.intensity,
        override=Override() if action.long_shot else None,
    )
    return set_up(actor, attempt, fight.edition, *burdens_on(actor, changed=changed))


def _free_form(play: Play, action: Act, actor: Fighter, changed: bool) -> bool:
    """Whether a die was thrown."""
    trait = trait_of(actor, action.trait)
    feat = free_form_feat(play.fight, action, actor, changed)
    roll = play.roll_for(actor, "attack", feat, declared=action.karma) if feat.need.color else None
    success = roll.success if roll else feat.need is Need.AUTOMATIC
    unrolled = None if roll else feat
    play.events.append(
        Rolled(actor.who, trait.stat, trait.power_name, action.note, success, roll, unrolled)
    )
    return roll is not None
