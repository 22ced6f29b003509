from collections import Counter
from contextlib import suppress
from uuid import UUID

from campaigns.models import Role
from campaigns.seats import Seat, seat_of, seat_of_member
from combat.access import encounter_for, table_for
from combat.changes import changing, check_not_halted
from combat.maps.tokens import settle_slam
from combat.pace.events import PaceSet
from combat.play.approach import approach_and_act
from combat.play.series import Series, series
from combat.play.services import perform
from combat.table import Table
from combat.tracker.panel import is_the_judges, panel_for
from rules.combat import actions
from rules.combat.moves import FEAT
from rules.combat.order import Unit, has_action, moment, queue
from rules.combat.state import Phase, Side
from rules.errors import RuleError

MOST_STEPS = 500
_TRIES = 2
"""At one action, before it is given up. A group may need one to move in, and one to strike."""


def play_foes(*, seat: Seat, encounter_id: UUID) -> None:
    """Until a hero is up or a question is open. All of it is one undo."""
    seat.require_judge()
    with series(seat) as steps:
        with steps.step():
            check_not_halted(encounter_for(seat, encounter_id))
        _play(steps, encounter_id)


def set_pace(*, seat: Seat, encounter_id: UUID, unasked: bool) -> None:
    """Switching it on plays whoever is up, in the same undo."""
    seat.require_judge()
    with series(seat) as steps:
        with steps.step(), changing(seat, encounter_id) as (draft, table):
            if table.encounter.foes_play_themselves != unasked:
                table.encounter.foes_play_themselves = unasked
                draft.report(PaceSet(unasked))
                draft.entry.routine = True
        if unasked:
            _play(steps, encounter_id)


def keep_pace(seat: Seat, encounter_id: UUID) -> None:
    """Follows anyone's action in a fight whose foes play themselves, in a Judge's name."""
    if not seat.is_judge:
        judges = seat.campaign.memberships.filter(role=Role.JUDGE).order_by("pk")
        seat = seat_of_member(judges.select_related("user", "campaign")[0])
    # The action before has counted, so a refusal here must not be shown as its own.
    with suppress(RuleError), series(seat_of(seat.user, seat.campaign.pk)) as steps:
        _play(steps, encounter_id)


def _play(steps: Series, encounter_id: UUID) -> None:
    tries: Counter[str] = Counter()
    began_a_turn = False
    for _ in range(MOST_STEPS):
        # Read under the lock, and by the clock as the last step left it.
        with steps.step() as draft:
            seat = Seat(steps.seat.user, draft.campaign, is_judge=True)
            table = table_for(seat, encounter_id)
        fight = table.fight
        if not table.encounter.running or table.encounter.pending or fight.phase is not Phase.ACT:
            return
        unit = next(iter(queue(fight)), [])
        # One new turn at most, or stunned heroes would be beaten without a pause.
        if not (is_the_judges(table, unit) if unit else _may_go_on(table) and not began_a_turn):
            return
        if _land_the_slammed(steps, table, unit):
            continue
        if unit:
            tries[moment(fight)] += 1
            _take_turn(steps, seat, table, unit, give_up=tries[moment(fight)] > _TRIES)
        else:
            began_a_turn = True
            _perform(steps, table, actions.NewTurn())


def _may_go_on(table: Table) -> bool:
    """Not once one side is left, nor while a hero holds an action, which would be lost."""
    fight = table.fight
    able = [f for f in fight.fighters.values() if f.conscious and not f.withdrawn]
    holding = (f for f in able if f.turn.holding and has_action(fight, f))
    # Someone hidden must not be why the table is kept waiting, or is not.
    sides = {fight.side_of(f) for f in able if not f.who.hidden} - {Side.BYSTANDERS}
    waits = any(not is_the_judges(table, [f]) for f in holding)
    return table.encounter.foes_play_themselves and len(sides) > 1 and not waits


def _land_the_slammed(steps: Series, table: Table, unit: Unit) -> bool:
    """An NPC acts from where a slam threw them, and no offer lapses unseen with the turn."""
    board = table.board
    fighters = unit or table.fight.fighters.values()
    slammed = [f.id for f in fighters if board and board.slam(f.id, public=True)]
    for key in slammed:
        with steps.step():
            encounter_id = table.encounter.pk
            settle_slam(seat=steps.seat, encounter_id=encounter_id, combatant_id=key, accept=True)
    return bool(slammed)


def _take_turn(steps: Series, seat: Seat, table: Table, unit: Unit, *, give_up: bool) -> None:
    actors = tuple(fighter.id for fighter in unit)
    # When to spring an ambush is the Judge's call.
    if unit[0].who.hidden and unit[0].last is None:
        _perform(steps, table, actions.HoldAction(actors))
        return
    panel = panel_for(seat, table, unit)
    idle = give_up or panel.in_vain or panel.act.move == FEAT.id
    if not idle and _attempt(steps, table, panel.act):
        return
    _perform(steps, table, actions.Pass(actors))


def _attempt(steps: Series, table: Table, act: actions.Act) -> bool:
    """The default may be refused, when nothing at all is open to someone."""
    try:
        with steps.all_or_none():
            approach_and_act(steps, table.encounter.pk, act)
    except RuleError:
        return False
    return True


def _perform(steps: Series, table: Table, action: actions.Action) -> None:
    with steps.step():
        perform(seat=steps.seat, encounter_id=table.encounter.pk, action=action)
