"""From one turn to the next: declaring, initiative, passing on, wrapping up and finishing."""

from msgspec.structs import replace

from rules.combat import actions
from rules.combat.dodging import can_dodge_all_turn
from rules.combat.events import Declared, Deed, Did, Stage, StageReached, TurnRolled
from rules.combat.initiative import place, roll_for_extra_attacks, roll_initiative, rolls_with
from rules.combat.moves import DODGE, EXTRA_ATTACKS, find_move
from rules.combat.order import has_action, moment, queue, stands_by, unit_of, units
from rules.combat.perils import run_perils
from rules.combat.play import Play
from rules.combat.scene.passing import end_turn
from rules.combat.state import Fighter, InitiativeMode, Phase, Side, Turn
from rules.combat.upkeep import begin_turn, leave_fight, settle
from rules.errors import RuleError
from rules.harm.recovery import regenerate, run_timers, slip, stabilize, wake
from rules.harm.vitals import TURN, State, after_turns
from rules.hyper.kinetic import climb

_LONGEST_KNOCKOUT = 10


def advance(play: Play, action: actions.Advance) -> None:
    fight = play.fight
    if action.moment and action.moment != moment(fight):
        raise RuleError("The fight had already moved on, so Next was not pressed again.")
    if fight.phase is Phase.DECLARE:
        _open_action(play)
    elif waiting := queue(fight):
        pass_turn(play, actions.Pass(tuple(fighter.id for fighter in waiting[0])))
    else:
        new_turn(play, actions.NewTurn())


def new_turn(play: Play, action: actions.NewTurn) -> None:
    fight = play.fight
    if not fight.fighters:
        raise RuleError("Add someone to the fight first.")
    # Blows struck before the first turn make a turn of their own.
    wraps_up = fight.turn > 0 or any(fighter.turn.attacked for fighter in fight.fighters.values())
    if wraps_up:
        _wrap_up(play)
    fight.turn += 1
    fight.turn_began = fight.now
    fight.mode = fight.next_mode
    for fighter in fight.fighters.values():
        run_timers(play, fighter)
        if fighter.vitals.hyper:
            climb(play, fighter)
    begin_turn(play)
    for fighter in fight.fighters.values():
        fighter.turn = _next_turn(fighter, wrapped_up=wraps_up)
    if fight.procedure.declaring:
        fight.phase = Phase.DECLARE
        play.events.insert(0, StageReached(Stage.DECLARING, fight.turn))
    else:
        _open_action(play)


def _wrap_up(play: Play) -> None:
    fight = play.fight
    for fighter in fight.fighters.values():
        slip(play, fighter)
        regenerate(play, fighter, fight.turn)
        run_perils(play, fighter)
    if fight.props and fight.turn:
        end_turn(play)
    # Two fights at once share one clock, and do not make it run twice as fast.
    began = fight.turn_began if fight.turn else fight.now
    fight.now = play.now = max(fight.now, began + TURN)


def _next_turn(fighter: Fighter, *, wrapped_up: bool) -> Turn:
    last = fighter.turn
    turn = Turn(
        began_able=fighter.standing,
        in_sight=last.in_sight + (wrapped_up and not fighter.who.hidden),
        overdue=last.overdue + 1 if fighter.vitals.death_due else 0,
        fall=last.fall,
        breathless=last.breathless,
        stifled=last.stifled,
        shielding=last.shielding,
        shielded_by=last.shielded_by,
        acted=1 if last.owes else 0,
        dodging=fighter.habits.always_dodges and can_dodge_all_turn(fighter),
    )
    if last.next_openings:
        turn.openings = {foe: columns for foe, columns in last.next_openings.items() if columns}
    return turn


def _open_action(play: Play) -> None:
    fight = play.fight
    fighters, extra = [*fight.fighters.values()], []
    for fighter in fighters:
        extra += roll_for_extra_attacks(play, fighter)
    fight.phase = Phase.ACT
    play.events.insert(0, TurnRolled(fight.turn, (*roll_initiative(play, fighters),), (*extra,)))


def declare(play: Play, action: actions.Declare) -> None:
    fight, declared = play.fight, action.declaration
    if fight.phase is not Phase.DECLARE:
        raise RuleError("Actions are declared before initiative is rolled.")
    actors = [fight.fighter(actor) for actor in action.actors]
    if not actors:
        raise RuleError("Choose who declares.", field="combatants")
    if action.karma and actors[0].who.veiled:
        raise RuleError("A foe’s declaration is secret, so it cannot wait on Karma.", field="karma")
    key = declared.target.partition(",")[0]
    target = (fight.props.get(key) or fight.fighter(key, field="target")).who if key else None
    move = find_move(actors[0], declared.move)
    if move in (DODGE, EXTRA_ATTACKS):
        raise RuleError(f"“{move.name}” takes no action, so declare something else.")
    repeats = fight.edition.repeats(move.form)
    if action.attacks > 1 and not repeats:
        raise RuleError(f"{move.name} cannot be one of several attacks.", field="attacks")
    whos, attacks = tuple(actor.who for actor in actors), action.attacks if repeats else 1
    play.events.append(Declared(whos, move.name, target, declared.note))
    extra = []
    for actor in actors:
        actor.turn.declared = replace(declared, move=move.id)
        die = "extra" if actor is actors[0] else ""
        extra += roll_for_extra_attacks(play, actor, attacks, karma=action.karma, name=die)
    if extra:
        play.events.append(TurnRolled(None, extra=(*extra,)))


def _with_actions(play: Play, ids: tuple[str, ...]) -> list[Fighter]:
    fight = play.fight
    ready = [f for f in map(fight.fighter, ids) if has_action(fight, f)]
    if fight.phase is not Phase.ACT or not ready:
        raise RuleError("There is no action left this turn to give up or hold.")
    return ready


def pass_turn(play: Play, action: actions.Pass) -> None:
    """Extra attacks go too: they are for someone who attacks."""
    fighters = _with_actions(play, action.actors)
    for fighter in fighters:
        fighter.turn.acted, fighter.turn.holding = fighter.turn.actions, False
    play.events.append(Did(tuple(fighter.who for fighter in fighters), Deed.PASSED))


def hold_action(play: Play, action: actions.HoldAction) -> None:
    fighters = _with_actions(play, action.actors)
    for fighter in fighters:
        fighter.turn.holding = True
    play.events.append(Did(tuple(fighter.who for fighter in fighters), Deed.HELD_ACTION))


def _check_ordered(play: Play) -> None:
    if play.fight.phase is not Phase.ACT or play.fight.mode is InitiativeMode.SIMULTANEOUS:
        raise RuleError("There is no initiative order at the moment.")


def reorder(play: Play, action: actions.Reorder) -> None:
    _check_ordered(play)
    fighter = play.fight.fighter(action.fighter)
    if stands_by(play.fight, fighter):
        raise RuleError("A bystander has no place in the order.")
    others = (f for f in play.fight.fighters.values() if not stands_by(play.fight, f))
    order = units(f for f in others if f.standing or f is fighter)
    index = next(index for index, unit in enumerate(order) if fighter in unit)
    neighbor = index - 1 if action.earlier else index + 1
    if not 0 <= neighbor < len(order):
        raise RuleError(f"{fighter.who.name} is already {'first' if action.earlier else 'last'}.")
    places = order[index][0].turn.place, order[neighbor][0].turn.place
    for unit, swapped in ((order[neighbor], places[0]), (order[index], places[1])):
        for member in unit_of(play.fight, unit[0]):
            member.turn.place = swapped
    deed = Deed.MOVED_UP if action.earlier else Deed.MOVED_DOWN
    play.events.append(Did(tuple(f.who for f in order[index]), deed, order[neighbor][0].who))


def set_initiative(play: Play, action: actions.SetInitiative) -> None:
    _check_ordered(play)
    fighter = play.fight.fighter(action.fighter)
    if fighter.turn.acted and not play.by_judge:
        raise RuleError(f"{fighter.who.name} has already acted this turn.", field="die")
    team = rolls_with(play, fighter)
    if stands_by(play.fight, fighter) or not any(member.standing for member in team):
        raise RuleError(f"{fighter.who.name} cannot act this turn.", field="die")
    play.events.append(TurnRolled(None, (place(play, team, action.die),)))


def set_actions(play: Play, action: actions.SetActions) -> None:
    fighter = play.fight.fighter(action.fighter)
    turn = fighter.turn
    if action.left > turn.actions - turn.acted:
        turn.acted = max(turn.actions - action.left, 0)
        turn.guarding, turn.stance, turn.evading, turn.fumbled = False, None, "", False
    turn.actions = turn.acted + action.left
    play.events.append(Did((fighter.who,), Deed.ACTIONS_SET))


def reinforce(play: Play, action: actions.Reinforce) -> None:
    """Newcomers to a turn under way roll initiative, or fall in with their side."""
    fight = play.fight
    newcomers = [fight.fighter(newcomer) for newcomer in action.fighters]
    play.events.append(Did(tuple(fighter.who for fighter in newcomers), Deed.JOINED))
    if fight.phase is not Phase.ACT:
        return
    others = [f for f in fight.fighters.values() if f not in newcomers and f.turn.place]
    ally = next((other for other in others if other.side is newcomers[0].side), None)
    if fight.mode is InitiativeMode.SIDES and ally:
        for fighter in newcomers:
            fighter.turn.initiative = ally.turn.initiative
            fighter.turn.place = (*ally.turn.place[:-1], -fighter.position)
    elif rolled := roll_initiative(play, newcomers):
        play.events.append(TurnRolled(None, (*rolled,)))


def finish(play: Play, action: actions.Finish) -> None:
    """Stuns and knockouts wear off in the minute after. Everything else stays on the sheets."""
    fight = play.fight
    fight.phase = Phase.OVER
    foes = (each for each in fight.fighters.values() if each.side is Side.FOES)
    beaten = (foe.who for foe in foes if not foe.conscious or fight.side_of(foe) is Side.HEROES)
    play.events.append(StageReached(Stage.FINISHED, fight.turn, tuple(beaten)))
    fight.zones = ()
    for fighter in list(fight.fighters.values()):
        play.suffix = f".{fighter.id}"
        leave_fight(play, fighter)
        if action.stabilize and fighter.vitals.state is State.DYING:
            stabilize(play, fighter)
    settle(play)
    play.now = after_turns(fight.now, _LONGEST_KNOCKOUT)
    for fighter in fight.fighters.values():
        # With no roll to wake, since no turns are left to try again in.
        if fighter.vitals.wakes_at is not None and fighter.vitals.wakes_at <= play.now:
            wake(play, fighter)
        run_timers(play, fighter)
        fighter.hold, fighter.turn = None, Turn()
