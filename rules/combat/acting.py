"""Using a turn: who attacks whom, and what it costs."""

from collections.abc import Callable, Iterator

from rules.build import Power
from rules.combat.actions import Act
from rules.combat.aiming import aimed
from rules.combat.allowing import UNTARGETED
from rules.combat.allowing import check_act as check_act
from rules.combat.allowing import obstacle as obstacle
from rules.combat.allowing import targets_of as targets_of
from rules.combat.attacks import attack
from rules.combat.blow import WIDE, Blow, burdens_on
from rules.combat.events import Deed, Did, Switched, TurnRolled
from rules.combat.exertion import exhausted_by, summoning_feat
from rules.combat.freeing import break_free, defies, free_another
from rules.combat.holds import squeeze
from rules.combat.initiative import count_chosen, roll_for_extra_attacks
from rules.combat.moves import SCENE_MOVES, Move, Special, move_for
from rules.combat.order import can_act
from rules.combat.play import APPROVE, REJECT, Play, Question, Topic
from rules.combat.restraints import takes_no_action
from rules.combat.scene.deeds import is_deed, play_scene, still_open
from rules.combat.scene.doing import Doing
from rules.combat.state import Declaration, Defense, Fight, Fighter, Phase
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
_INSTEAD_OF_ATTACKING: dict[str, Callable[[Play, Blow], None]] = {
    Special.AID: lambda play, blow: give_aid(play, blow.actor, blow.target),
    Special.FREE_ANOTHER: free_another,
    Special.SQUEEZE: squeeze,
}


def act(play: Play, action: Act) -> None:
    fight = play.fight
    actors = fight.several(action.actors, field="attacker")
    if not actors:
        raise RuleError("Choose who acts.", field="attacker")
    action = aimed(fight, action)
    first, *others = actors
    by_judge, begun = play.by_judge, bool(play.answers)
    move, targets = check_act(fight, action, first, by_judge=by_judge, begun=begun)
    for actor in others:
        check_act(fight, action, actor, by_judge=by_judge, begun=begun)
    if not by_judge and _needs_approval(fight, move):
        choices = (APPROVE, REJECT)
        question = Question(key="go", topic=Topic.APPROVAL, fighter=first.id, choices=choices)
        if play.ask(question).choice == REJECT:
            play.events.append(Did((first.who,), Deed.OVERRULED))
            return
    _take_turn(play, action, first, move, targets, 0)
    # What each of the rest can do depends on what has happened by then.
    for index, actor in enumerate(others, 1):
        if can_act(fight, actor):
            move = move_for(actor, action)
            _take_turn(play, action, actor, move, targets_of(fight, action, actor, move), index)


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


def _take_turn(
    play: Play, action: Act, actor: Fighter, move: Move, targets: list[Fighter], index: int
) -> None:
    fight, mine = play.fight, targets
    free = not move.is_plain and takes_no_action(move, actor, targets)
    bound = actor.turn.declared is not None and not (action.force or free)
    changed = bound and changes_mind(fight, actor, move, targets)
    if len(action.actors) > 1 and move.spread not in WIDE and targets != [actor]:
        mine = list(_share(targets, index))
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
        spend_action(actor, move)
        if (targets and not is_deed(move)) or move.id == Special.FEAT:
            actor.last = Declaration(move.id, ",".join(target.id for target in targets))
    _make_move(play, Blow(fight, action, actor, actor, move, changed), mine, index, doing)


def _make_move(
    play: Play, own: Blow, targets: list[Fighter], index: int, doing: Doing | None
) -> None:
    action, actor, move = own.act, own.actor, own.move
    power = exhausted_by(actor, action, move) if actor.profile.exhausting else None
    if move.id in UNTARGETED:
        if move.id != Special.FEAT:
            _fend_for_oneself(play, action, actor, move)
        elif not _free_form(play, action, actor, own.changed):
            power = None
    elif _works(play, action, actor, move, power):
        done = doing and play_scene(play, doing, move)
        reached = [] if done else _reach(play, own, targets, index)
        if move.use:
            conclude(play, action, actor, move, reached)
    if power:
        exert(play, actor, power)
    if actor.profile.kit.triggers:
        play.set_off(actor, Moment.IS_USED, item=move.item)
    if actor.profile.follow_ups:
        _follow_up(play, actor, move)


def spend_action(actor: Fighter, move: Move) -> None:
    turn = actor.turn
    turn.holding = turn.shielding = False
    turn.acted = turn.acted + 1 if turn.acted < turn.actions else turn.actions
    if turn.haste and not turn.attacked and not actor.edition.repeats(move.form):
        turn.acted, turn.haste = turn.actions, 0
    turn.attacked |= move.is_attack


def _fend_for_oneself(play: Play, action: Act, actor: Fighter, move: Move) -> None:
    if move.stance:
        actor.turn.take_stance(move.stance)
        if move.stance is Defense.EVADE and actor.edition.evades_one_foe:
            foes = (key for key in action.targets if key in play.fight.fighters)
            actor.turn.evading = actor.turn.evading or next(foes, "")
    elif move.id == Special.EXTRA_ATTACKS:
        _try_for_extra(play, action, actor)
    elif move.id == Special.DODGE:
        actor.turn.dodging = True
    elif move.id == Special.FLEE:
        actor.withdrawn = Kind.FLED
    elif move.id == Special.RELOAD:
        reload_all(actor)
    else:
        break_free(play, action, actor)
    foe = play.fight.fighters.get(actor.turn.evading) if move.stance is Defense.EVADE else None
    if foe and not foe.who.hidden:
        play.events.append(Did((actor.who,), Deed.EVADES_ONE, foe.who))
    elif move.id in _DEEDS:
        play.events.append(Did((actor.who,), _DEEDS[move.id]))


def _try_for_extra(play: Play, action: Act, actor: Fighter) -> None:
    wanted, actor.turn.rolled_for_extra = count_chosen(actor, action.choice), False
    rolls = roll_for_extra_attacks(play, actor, wanted, karma=action.karma, name="attack")
    play.events.append(TurnRolled(None, extra=(*rolls,)))


def _works(play: Play, action: Act, actor: Fighter, move: Move, power: Power | None) -> bool:
    """Pays the move's price, and makes the rolls that come before any target's."""
    if (move.use or move.stunt or actor.profile.kit.limits) and not begin(
        play, action, actor, move
    ):
        return False
    if not (move.use or action.wielded) and move.spread in WIDE:
        announce(play, action, actor, move)
    return not power or move.weapon is not None or _summon(play, action, actor, power)


def _reach(play: Play, own: Blow, targets: list[Fighter], index: int) -> list[Fighter]:
    """Gives those whom a use's power roll let it reach."""
    move, reached = own.move, []
    for number, target in enumerate(targets, index):
        play.suffix = f".{number + 1}" if number else ""
        blow = Blow(own.fight, own.act, own.actor, target, move, own.changed)
        if instead := _INSTEAD_OF_ATTACKING.get(move.id):
            instead(play, blow)
        elif not move.use or passes_power_roll(play, blow, first=number == index):
            attack(play, blow)
            reached.append(target)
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
