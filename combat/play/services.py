"""Running the engine on a stored encounter."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from uuid import UUID

import msgspec
from django.db import transaction
from msgspec.structs import replace

from campaigns.errors import Refusal
from campaigns.journal.writing import Draft, is_writing
from campaigns.models import Entry
from campaigns.seats import Seat
from characters.bodies import plain
from characters.chance import new_dice
from characters.karma.accounts import reach_of, spend
from characters.karma.ledger import replay_postings
from combat.access import require_command
from combat.changes import changing, check_not_halted, report
from combat.encounters.combatants import set_habits
from combat.encounters.services import publish
from combat.events import Asked, Change, EncounterChanged
from combat.maps.ranges import measured
from combat.maps.tokens import offer_slams
from combat.models import Encounter
from combat.play.aftermath import bring_on, carry_to_sheets
from combat.play.dice import attempt_in, check_typed
from combat.play.pending import Pending, pending_of
from combat.play.permissions import authorize, choices_open_to
from combat.summons import fill_bench
from combat.table import Table, load_table, store_table
from rules.combat import actions
from rules.combat.engine import Result, run
from rules.combat.events import Declared, Did
from rules.combat.play import Answer, Interrupted, Policy, Question, Topic, by_default
from rules.combat.state import Defense
from rules.errors import RuleError
from rules.events import Event
from rules.harm.toggles import Flip
from rules.harm.treatments import Impose, Lift
from rules.hyper.switches import Switch
from rules.karma import STAKE

_STARTERS = (actions.Advance, actions.NewTurn)
_WAITS_ITS_TURN = (
    *_STARTERS,
    actions.Act,
    actions.Cling,
    actions.Imperil,
    actions.Crash,
    actions.Finish,
)
_MOVES_PLAY_ON = (*_STARTERS, actions.Act, actions.Pass, actions.HoldAction)
_ROUTINE = (
    actions.Advance,
    actions.Pass,
    actions.HoldAction,
    actions.Reorder,
    actions.SetActions,
    actions.Declare,
)

AFTER_ACTIONS: list[Callable[[Seat, UUID], None]] = []
"""Run where the foes play themselves."""


@dataclass(frozen=True)
class Played:
    entry: Entry
    waiting: bool
    """The action is not finished: someone has a question to answer."""


def perform(
    *,
    seat: Seat,
    encounter_id: UUID,
    action: actions.Action,
    dice: Mapping[str, int | None] | None = None,
    unasked: bool = False,
    spare_dice: bool = False,
) -> Played:
    """With `unasked`, which is the Judge's choice, every question gets its usual answer.

    With `spare_dice`, a die that the action does not roll is no mistake.
    """
    with changing(seat, encounter_id) as (draft, table):
        encounter = table.encounter
        authorize(seat, table, action, dice or {})
        if isinstance(action, actions.Finish):
            encounter.paused = False
        if not _sets_a_condition(action):
            check_not_halted(encounter)
        if encounter.pending and (
            isinstance(action, _WAITS_ITS_TURN) or getattr(action, "karma", False)
        ):
            raise Refusal("Another action is waiting on an answer.")
        if encounter.draft and isinstance(action, actions.Finish):
            raise Refusal("This fight has not begun. Discard it instead.")
        if encounter.draft and isinstance(action, _STARTERS):
            publish(draft, table)
            table = load_table(encounter, draft.campaign, draft)
        typed = {name: die for name, die in (dice or {}).items() if die is not None}
        if isinstance(action, actions.Act):
            action = measured(table, action)
            if typed and not spare_dice:
                check_typed(attempt_in(table.fight, action), typed)
        flight = Pending(group=draft.entry.group, action=action, by_judge=seat.is_judge, dice=typed)
        nobody_to_ask = (unasked and seat.is_judge) or encounter.pending or encounter.draft
        policy = by_default if nobody_to_ask or encounter.halted else None
        result = _run(draft, table, flight, policy)
    if encounter.foes_play_themselves and isinstance(action, _MOVES_PLAY_ON):
        follow_up(seat, encounter_id)
    return Played(draft.entry, result.question is not None)


def follow_up(seat: Seat, encounter_id: UUID) -> None:
    """What comes after an action is an entry of its own, so it waits for any outer one."""
    unasked = Encounter.objects.filter(pk=encounter_id, foes_play_themselves=True)
    if not is_writing() and unasked.exists():
        for follow in AFTER_ACTIONS:
            follow(seat, encounter_id)


def _sets_a_condition(action: actions.Action) -> bool:
    """Such as sparing someone, or taking them prisoner, which often waits until the end."""
    return isinstance(action, actions.Treat) and isinstance(
        action.treatment, Impose | Lift | Switch | Flip
    )


def answer(
    *,
    seat: Seat,
    encounter_id: UUID,
    question_id: UUID,
    choice: str | None = None,
    karma: bool = False,
    die: int | None = None,
    always: bool = False,
) -> Played:
    """The first answer wins. `always` makes a defense the standing one, no longer asked about."""
    with changing(seat, encounter_id) as (draft, table):
        flight = pending_of(table.encounter)
        if flight is None or flight.question is None or flight.question_id != question_id:
            raise Refusal("That question has already been answered.")
        question = flight.question
        _check_answer(seat, table, question, choice, karma)
        check_not_halted(table.encounter)
        given = Answer(choice or question.choices[0], karma)
        flight = replace(
            flight,
            answers=flight.answers | {question.key: given},
            dice=flight.dice | ({question.die: die} if question.die and die else {}),
        )
        draft.entry.group = flight.group
        table.encounter.pending = None
        waiting = _resume(draft, table, flight)
        if always and question.topic is Topic.DEFENSE:
            habits = {"defense": Defense(given.choice), "ask_defense": False}
            set_habits(
                seat=seat, encounter_id=encounter_id, combatant_id=question.fighter, habits=habits
            )
    follow_up(seat, encounter_id)
    return Played(draft.entry, waiting)


def _check_answer(
    seat: Seat, table: Table, question: Question, choice: str | None, karma: bool
) -> None:
    fighter = table.fight.fighters.get(question.fighter)
    if question.topic is Topic.APPROVAL or fighter is None:
        seat.require_judge()
    elif (choice or question.choices[0]) not in choices_open_to(seat, table, question):
        require_command(seat, table, fighter)
    if choice and choice not in question.choices:
        raise Refusal(f"The choices are {', '.join(question.choices)}.", field="choice")
    price = next((offer.cost for offer in question.offers if offer.color == choice), STAKE)
    if fighter and (owed := price - STAKE + (STAKE if karma else 0)) > fighter.purse.balance:
        # A teammate may have drawn on the pool since the question was asked.
        character = table.rows[fighter.id].character
        reach_of(character).require(character.name, owed, field="choice", more=not karma)
    if karma and question.topic not in (Topic.DEFENSE, Topic.DECLARE_KARMA):
        raise Refusal("Karma is declared before a roll.", field="karma")


def _resume(draft: Draft, table: Table, flight: Pending) -> bool:
    """The Judge may have changed things meanwhile, so that the action can no longer happen."""
    for account, purse in table.purses().items():
        purse.balance += flight.karma_taken.get(account, 0)
    try:
        return _run(draft, table, flight, None).question is not None
    except RuleError:
        paid_in = list(Entry.objects.filter(group=flight.group))
        replay_postings(draft, paid_in, -1, reason="Action called off")
        report(draft, table, EncounterChanged(table.encounter.name, Change.CALLED_OFF))
        return False


def _run(draft: Draft, table: Table, flight: Pending, policy: Policy | None) -> Result:
    dice = new_dice(flight.dice)
    fill_bench(table.fight, draft.campaign, flight.action, public=not flight.by_judge)
    purses = table.purses()
    opening = {account: purse.balance for account, purse in purses.items()}
    result = run(
        table.fight,
        flight.action,
        dice,
        by_judge=flight.by_judge,
        answers=flight.answers,
        policy=policy or _for_the_absent(table),
    )
    spent = {key: opening[key] - purse.balance for key, purse in purses.items()}
    _charge(draft, table, {key: spent[key] - flight.karma_taken.get(key, 0) for key in spent})
    draft.entry.rolled = dice.used
    if result.question is None:
        store_table(table, draft)
        offer_slams(table, result.events)
        report(draft, table, *result.events)
        bring_on(draft, table)
        carry_to_sheets(draft, table, result.events)
        draft.entry.routine = isinstance(flight.action, _ROUTINE) and _uneventful(result.events)
        return result
    taken = {key: amount for key, amount in spent.items() if amount}
    _wait(draft, table, replace(flight, dice=dice.so_far(), karma_taken=taken), result)
    return result


def _for_the_absent(table: Table) -> Policy:
    """The fight does not wait on a player who is away: their hero does the usual thing."""

    def answer_or_ask(question: Question) -> Answer:
        unprompted = question.topic not in (Topic.APPROVAL, Topic.SPEND_KARMA)
        if unprompted and not table.rows[question.fighter].character.here_tonight:
            return by_default(question)
        raise Interrupted(question)

    return answer_or_ask


def _charge(draft: Draft, table: Table, owed: Mapping[UUID, int]) -> None:
    """By Karma account. Two members may count on the same points of a pool, so all pay or none."""
    spenders = {row.character.karma_id: row.character for row in table.rows.values()}
    if any(owed.values()):
        with transaction.atomic():
            for key, amount in owed.items():
                spend(draft, spenders[key], amount, "Spent in a fight")


def _uneventful(events: list[Event]) -> bool:
    return all(isinstance(event, Did | Declared) for event in events)


def _wait(draft: Draft, table: Table, flight: Pending, result: Result) -> None:
    question = result.question
    assert question is not None
    public = filter(None, (event.for_players() for event in result.events))
    table.encounter.pending = plain(
        replace(
            flight,
            question_id=draft.entry.pk,
            question=question,
            so_far=msgspec.to_builtins(result.events),
            public_so_far=msgspec.to_builtins(list(public)),
        )
    )
    who = table.fight.fighters[question.fighter].who
    report(draft, table, Asked(who, question.topic, question.roll))
    draft.entry.routine = True
