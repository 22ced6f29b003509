"""From a fight, an action and dice to events, or to a question."""

from collections.abc import Callable, Mapping
from typing import Any

import msgspec

from rules.combat import actions, turns, upkeep
from rules.combat.acting import act, spend_action
from rules.combat.attacks import attack
from rules.combat.blow import Blow
from rules.combat.perils import imperil
from rules.combat.play import Answer, Interrupted, Play, Policy, Question
from rules.combat.scene.crashes import call_a_crash
from rules.combat.state import Fight, Phase
from rules.combat.tending import cling, tend
from rules.combat.zones import clear_area
from rules.dice import Dice
from rules.errors import RuleError
from rules.events import Event

_HANDLERS: dict[type, Callable[[Play, Any], None]] = {
    actions.Act: act,
    actions.Declare: turns.declare,
    actions.Advance: turns.advance,
    actions.NewTurn: turns.new_turn,
    actions.Pass: turns.pass_turn,
    actions.HoldAction: turns.hold_action,
    actions.Reorder: turns.reorder,
    actions.SetInitiative: turns.set_initiative,
    actions.SetActions: turns.set_actions,
    actions.Reinforce: turns.reinforce,
    actions.Treat: tend,
    actions.Cling: cling,
    actions.Imperil: imperil,
    actions.Release: upkeep.let_go,
    actions.ClearArea: clear_area,
    actions.Crash: call_a_crash,
    actions.Settle: lambda play, action: None,
    actions.Dismiss: upkeep.dismiss,
    actions.Finish: turns.finish,
}


class Result(msgspec.Struct, frozen=True):
    events: list[Event]
    question: Question | None = None
    """If set, the action is unfinished: keep the dice and the purses, and discard the fight."""


def run(
    fight: Fight,
    action: actions.Action,
    dice: Dice,
    *,
    by_judge: bool = True,
    answers: Mapping[str, Answer] | None = None,
    policy: Policy | None = None,
) -> Result:
    """Changes `fight` in place. After a RuleError it may be half changed, so discard it.

    A question is looked up in `answers`, then put to `policy`; failing both, it is returned.
    """
    # Deaths are still confirmed, and the fallen spared, after the last blow.
    if fight.phase is Phase.OVER and not isinstance(action, actions.Treat | actions.Dismiss):
        raise RuleError("This fight is over.")
    play = Play(fight, dice, by_judge=by_judge, answers=answers, policy=policy)
    try:
        carry_out(play, action)
    except Interrupted as interruption:
        return Result(play.events, interruption.question)
    return Result(play.events)


def carry_out(play: Play, action: actions.Action) -> None:
    _HANDLERS[type(action)](play, action)
    upkeep.settle(play)


def strike(play: Play, blow: Blow) -> None:
    """All that `carry_out` comes to for an allowed single blow by someone with a bare profile."""
    spend_action(blow.actor, blow.move)
    attack(play, blow)
    upkeep.settle(play)
