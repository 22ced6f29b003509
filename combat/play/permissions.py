"""What a player may ask of the engine. The Judge may ask anything."""

from collections.abc import Iterable, Mapping

from campaigns.errors import Forbidden, Refusal
from campaigns.seats import Seat
from combat.access import commands, require_command, require_play
from combat.play.dice import OWN_DICE
from combat.table import Table
from rules.combat import actions
from rules.combat.moves import move_for
from rules.combat.perils import PERILS
from rules.combat.play import Question, Topic
from rules.combat.restraints import karma_price
from rules.combat.state import Fighter
from rules.combat.tending import HOLDS, WITHDRAWALS, state_lifted
from rules.harm.conditions import Kind
from rules.harm.toggles import Flip
from rules.harm.treatments import Impose, Lift, needs_judge
from rules.real_dice import HARM_DICE

_OWN_DICE = {*OWN_DICE, "extra"}
_DICE_FOR_OWN_WOUNDS = {die.name for die in HARM_DICE}
_PLAIN = actions.Act(actors=())
_JUDGES_FIELDS = ("defense", "behind", "long_shot", "force", "aimed")
_JUDGES_KINDS = (*HOLDS, *PERILS, *WITHDRAWALS, Kind.CONTROLLED)


def authorize(
    seat: Seat, table: Table, action: actions.Action, dice: Mapping[str, int | None]
) -> None:
    if seat.is_judge:
        return
    own_dice = _OWN_DICE
    match action:
        case actions.Act():
            _authorize_act(seat, table, action)
        case actions.Declare():
            (_own if action.karma else _played)(seat, table, action.actors)
            _aimed_at(table, filter(None, action.declaration.target.split(",")))
        case actions.Pass() | actions.HoldAction():
            _played(seat, table, action.actors)
        case actions.Release():
            _played(seat, table, [action.fighter])
        case actions.Treat(treatment=Flip()):
            _played(seat, table, action.fighters)
        case actions.SetInitiative() | actions.Cling():
            _own(seat, table, [action.fighter])
            own_dice = _DICE_FOR_OWN_WOUNDS
        case actions.Treat():
            _authorize_treatment(seat, table, action)
            own_dice = _DICE_FOR_OWN_WOUNDS
        case _:
            seat.require_judge()
    if any(die is not None and name not in own_dice for name, die in dice.items()):
        raise Forbidden("A player types only their own die.", field="dice")


def _seen(table: Table, ids: Iterable[str], field: str) -> list[Fighter]:
    """A hidden combatant is refused in the same words as one that does not exist."""
    fighters = [table.fight.fighters.get(key) for key in ids]
    seen = [fighter for fighter in fighters if fighter and not fighter.who.hidden]
    if len(seen) < len(fighters):
        raise Refusal("That combatant is not in this fight.", field=field)
    return seen


def _aimed_at(table: Table, ids: Iterable[str]) -> None:
    props = {key for key, prop in table.fight.props.items() if not prop.hidden}
    _seen(table, (key for key in ids if key not in props), "target")


def _own(seat: Seat, table: Table, ids: Iterable[str]) -> list[Fighter]:
    fighters = _seen(table, ids, "attacker")
    for fighter in fighters:
        require_command(seat, table, fighter)
    return fighters


def _played(seat: Seat, table: Table, ids: Iterable[str]) -> list[Fighter]:
    """Control of someone gives their turn, and not their Karma."""
    fighters = _seen(table, ids, "attacker")
    for fighter in fighters:
        require_play(seat, table, fighter)
    return fighters


def _spends_karma(fighter: Fighter, act: actions.Act) -> bool:
    return act.karma or act.hold_back or karma_price(fighter, move_for(fighter, act)) > 0


def _authorize_act(seat: Seat, table: Table, act: actions.Act) -> None:
    actors = _played(seat, table, act.actors)
    for actor in actors:
        if not commands(seat, table, actor) and _spends_karma(actor, act):
            raise Forbidden(f"{actor.who.name}’s Karma is not yours to spend.", field="karma")
    _aimed_at(table, act.targets)
    for name in _JUDGES_FIELDS:
        if getattr(act, name) != getattr(_PLAIN, name):
            raise Forbidden("Only the Judge can decide that.", field=name)
    if any(ally.who.veiled for ally in _seen(table, filter(None, [act.thrower]), "thrower")):
        raise Forbidden("Ask the Judge to make that throw.", field="thrower")
    if act.form and any(move_for(actor, act).id == act.form for actor in actors):
        raise Forbidden("That attack is not on your sheet. Ask the Judge.", field="type")


def _authorize_treatment(seat: Seat, table: Table, action: actions.Treat) -> None:
    treatment = action.treatment
    kind = treatment.kind if isinstance(treatment, Impose | Lift) else None
    for fighter in _seen(table, action.fighters, "targets"):
        if kind in HOLDS and isinstance(treatment, Lift):
            holder = table.fight.fighters[fighter.hold.by] if fighter.hold else None
            bond = state_lifted(fighter, treatment.kind, treatment.name)
            if bond or holder is None or not commands(seat, table, holder):
                raise Forbidden("Only the one who has the hold can let go.")
            continue
        require_command(seat, table, fighter)
        if kind in _JUDGES_KINDS or needs_judge(treatment, fighter):
            seat.require_judge()
        # Lifting the state of a filled area would clear it for everyone.
        lifted = isinstance(treatment, Lift) and fighter.mark_named(treatment.name)
        if lifted and lifted.area:
            seat.require_judge()


def choices_open_to(seat: Seat, table: Table, question: Question) -> tuple[str, ...]:
    """A player may have their own hero step in, and may say no if nobody else could."""
    fighters = table.fight.fighters
    fighter = fighters.get(question.fighter)
    if seat.is_judge:
        return question.choices
    if question.topic is Topic.STEP_IN:
        heroes = [key for key in question.choices if key in fighters]
        own = tuple(key for key in heroes if commands(seat, table, fighters[key]))
        return question.choices if own and len(own) == len(heroes) else own
    theirs = fighter and question.topic is not Topic.APPROVAL and commands(seat, table, fighter)
    return question.choices if theirs else ()
