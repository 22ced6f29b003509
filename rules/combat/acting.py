"""Using a turn: who attacks whom, and what it costs."""

from collections.abc import Iterator

from rules.build import Power
from rules.combat.actions import Act
from rules.combat.aiming import aimed
from rules.combat.allowing import UNTARGETED
from rules.combat.allowing import check_act as check_act
from rules.combat.allowing import obstacle as obstacle
from rules.combat.allowing import targets_of as targets_of
from rules.combat.attacks import attack
from rules.combat.blow import WIDE, Blow, burdens_on
from rules.combat.events import Deed, Did, Switched
from rules.combat.exertion import exhausted_by, summoning_feat
from rules.combat.freeing import break_free, defies, free_another
from rules.combat.holds import squeeze
from rules.combat.moves import SCENE_MOVES, Move, Special, move_for
from rules.combat.order import can_act
from rules.combat.play import APPROVE, REJECT, Play, Question, Topic
from rules.combat.restraints import takes_no_action
from rules.combat.scene.deeds import is_deed, play_scene, still_open
from rules.combat.scene.doing import Doing
from rules.combat.state import Declaration, Fight, Fighter, Phase
from rules.combat.tending import give_aid
from rules.combat.using import announce, begin, conclude, passes_power_roll
from rules.errors import RuleError
from rules.feats import Feat, Need, Override
from rules.harm.conditions import Kind
from rules.harm.prices import reload_all
from rules.hyper.exhaustive import exert
from rules.mechanics import Moment
from rules.stats import Stat
from rules.tries import Rolled, Try, set_up, trait_of

_DEEDS: dict[str, Deed] = {
    Special.EVADE: Deed.EVADES,
    Special.DODGE: Deed.DODGES,
    Special.BLOCK: Deed.BLOCKS,
    Special.FLEE: Deed.FLED,
    Special.RELOAD: Deed.RELOADS,
}


def act(play: Play, action: Act) -> None:
    fight = play.fight
    actors = [fight.fighter(actor, field="attacker") for actor in dict.fromkeys(action.actors)]
    if not actors:
        raise RuleError("Choose who acts.", field="attacker")
    action = aimed(fight, action)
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
    free = takes_no_action(move, actor, targets)
    changed = not (action.force or free) and changes_mind(fight, actor, move, targets)
    shared = len(action.actors) > 1 and move.spread not in WIDE and targets != [actor]
    mine = list(_share(targets, index) if shared else targets)
    if targets and not mine:
        return
    doing = None
    if move.id in SCENE_MOVES or action.prop:
        doing = Doing(fight, action, actor, mine, changed)
        if index and not still_open(doing, move):
            return
    play.suffix = f".{index + 1}" if index else ""
    play.sweep, play.held_back = None, False
    if action.risky and move.id != Special.BREAK_FREE and defies(play, actor):
        return
    if changed and not _switch(play, actor):
        return
    if not free:
        _spend_action(actor, move, targets)
    blows = [Blow(fight, action, actor, target, move, changed) for target in mine]
    _make_move(play, Blow(fight, action, actor, actor, move, changed), blows, index, doing)
    _follow_up(play, actor, move)


def _make_move(play: Play, own: Blow, blows: list[Blow], index: int, doing: Doing | None) -> None:
    action, actor, move, changed = own.act, own.actor, own.move, own.changed
    power = exhausted_by(actor, action, move) if actor.profile.exhausting else None
    if move.id == Special.FEAT:
        power = power if _free_form(play, action, actor, changed) else None
    elif move.id in UNTARGETED:
        _fend_for_oneself(play, action, actor, move)
    elif _works(play, action, actor, move, power):
        if doing and play_scene(play, doing, move):
            blows = []
        reached = _reach(play, blows, index)
        if move.use:
            conclude(play, action, actor, move, reached)
    if power:
        exert(play, actor, power)
    if actor.profile.kit.triggers:
        play.set_off(actor, Moment.IS_USED, item=move.item)


def _spend_action(actor: Fighter, move: Move, targets: list[Fighter]) -> None:
    turn = actor.turn
    turn.holding = turn.shielding = False
    turn.acted = min(turn.acted + 1, turn.actions)
    if turn.haste and not turn.attacked and not actor.edition.repeats(move.form):
        turn.acted, turn.haste = turn.actions, 0
    turn.attacked |= move.is_attack
    if (targets and not is_deed(move)) or move.id == Special.FEAT:
        actor.last = Declaration(move.id, ",".join(target.id for target in targets))


def _fend_for_oneself(play: Play, action: Act, actor: Fighter, move: Move) -> None:
    if move.stance:
        actor.turn.take_stance(move.stance)
    elif move.id == Special.DODGE:
        actor.turn.dodging = True
    elif move.id == Special.FLEE:
        actor.withdrawn = Kind.FLED
    elif move.id == Special.RELOAD:
        reload_all(actor)
    else:
        break_free(play, action, actor)
    if move.id in _DEEDS:
        play.events.append(Did((actor.who,), _DEEDS[move.id]))


def _works(play: Play, action: Act, actor: Fighter, move: Move, power: Power | None) -> bool:
    """Pays the move's price, and makes the rolls that come before any target's."""
    if (move.use or move.stunt or actor.profile.kit.limits) and not begin(
        play, action, actor, move
    ):
        return False
    if not (move.use or action.wielded) and move.spread in WIDE:
        announce(play, action, actor, move)
    return not power or move.weapon is not None or _summon(play, action, actor, power)


def _reach(play: Play, blows: list[Blow], index: int) -> list[Fighter]:
    """Gives those whom a use's power roll let it reach."""
    reached = []
    for number, blow in enumerate(blows):
        play.suffix = f".{index + number + 1}" if index + number else ""
        if blow.move.id == Special.AID:
            give_aid(play, blow.actor, blow.target)
        elif blow.move.id == Special.FREE_ANOTHER:
            free_another(play, blow)
        elif blow.move.id == Special.SQUEEZE:
            squeeze(play, blow)
        elif not blow.move.use or passes_power_roll(play, blow, first=not number):
            attack(play, blow)
            reached.append(blow.target)
    return reached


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
        actor.turn.fumbled, actor.turn.holding = True, False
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
