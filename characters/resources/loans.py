"""Monthly payments, which never use the week's Resources roll."""

from uuid import UUID

from django.http import Http404

from campaigns.errors import Refusal
from campaigns.models import Entry
from campaigns.seats import Seat
from characters.access import changing
from characters.bodies import who_of
from characters.models import Character
from characters.resources.events import MoneyMoved, Step
from characters.resources.models import Loan
from characters.resources.selectors import loans_of, wait_text
from characters.rolls.services import RollOrder, roll, rolled_in
from rules.stats import Stat
from rules.tries import Try


def loan_for(character: Character, loan_id: UUID) -> Loan:
    loan = loans_of(character).filter(pk=loan_id).first()
    if loan is None:
        raise Http404
    return loan


def payment_order(loan: Loan, now: int, die: int | None = None) -> RollOrder:
    if loan.written_off or not loan.schedule.left:
        raise Refusal("Nothing more is owed.")
    if not loan.schedule.due_by(now):
        wait = loan.schedule.due_at(len(loan.payments) + 1) - now
        raise Refusal(f"The next payment falls due {wait_text(wait)}.")
    attempt = Try(trait=Stat.CASH, intensity=loan.against)
    return RollOrder(attempt=attempt, purpose="a loan payment", die=die)


def pay_loan(*, seat: Seat, character_id: UUID, loan_id: UUID, die: int | None = None) -> Entry:
    """Rolls the oldest payment that is due."""
    with changing(seat, character_id) as (draft, character):
        loan = draft.track(loan_for(character, loan_id))
        order = payment_order(loan, draft.campaign.clock, die)
        paid = bool(rolled_in(roll(seat=seat, character_id=character_id, order=order)).success)
        loan.payments = [*loan.payments, paid]
        loan.flagged |= not paid
        left = loan.schedule.left
        step = Step.MISSED if not paid else Step.PAID if left else Step.PAID_OFF
        draft.report(MoneyMoved(who_of(character), step, loan.item, left))
    return draft.entry


def rule_on_loan(*, seat: Seat, character_id: UUID, loan_id: UUID, write_off: bool) -> None:
    """The Judge notes a missed payment, or ends the loan."""
    seat.require_judge()
    with changing(seat, character_id) as (draft, character):
        loan = draft.track(loan_for(character, loan_id))
        if write_off and (loan.written_off or not loan.schedule.left):
            raise Refusal("Nothing more is owed.")
        if not (write_off or loan.flagged):
            raise Refusal("No missed payment is waiting.")
        loan.flagged, loan.written_off = False, write_off
        step = Step.WRITTEN_OFF if write_off else Step.NOTED
        draft.report(MoneyMoved(who_of(character), step, loan.item))
