"""The weekly roll and loan payments are read off the game clock, so no tick has to run."""

from dataclasses import dataclass
from datetime import datetime

from django.db.models import QuerySet

from campaigns.folding import NameOrder
from campaigns.models import Campaign
from campaigns.seats import Seat
from characters.karma.models import Standing
from characters.models import Character
from characters.resources.models import Loan
from characters.selectors import controlled_by
from rules.harm.vitals import HOUR
from rules.loans import DAY, WEEK
from rules.wording import counted

_MONTHS_LISTED = 12


def roll_returns_at(character: Character, now: int) -> int | None:
    """None while the week's Resources roll is there to use."""
    used = Standing.objects.filter(character=character, resources_rolled_at__gt=now - WEEK)
    rolled_at = used.values_list("resources_rolled_at", flat=True).first()
    return None if rolled_at is None else rolled_at + WEEK


def loans_of(character: Character) -> QuerySet[Loan]:
    return Loan.objects.filter(character=character, present=True).order_by("-created_at")


def running_loans(seat: Seat) -> QuerySet[Loan]:
    loans = Loan.objects.filter(character__in=controlled_by(seat), present=True, written_off=False)
    return loans.select_related("character").order_by("created_at")


def falling_due(seat: Seat, until: int) -> list[str]:
    """What comes back or falls due after now, up to and including `until` on the game clock."""
    now = seat.campaign.clock
    returning = Standing.objects.filter(
        character__in=controlled_by(seat),
        resources_rolled_at__gt=now - WEEK,
        resources_rolled_at__lte=until - WEEK,
    )
    names = returning.order_by(NameOrder("character__name"), "pk").values_list(
        "character__name", flat=True
    )
    sentences = [f"{name}’s weekly Resources roll comes back." for name in names]
    for loan in running_loans(seat):
        if more := loan.schedule.due_by(until) - loan.schedule.due_by(now):
            payments = counted(more, "loan payment")
            sentences.append(f"{loan.character} has {payments} falling due for {loan.item}.")
    return sentences


def wait_text(seconds: int) -> str:
    """`in 3 days` or `in 5 hours`, rounded up."""
    unit, name = (DAY, "day") if seconds >= DAY else (HOUR, "hour")
    return f"in {counted(-(-seconds // unit), name)}"


@dataclass(frozen=True)
class Installment:
    month: int
    due_at: int
    due_on: datetime
    status: str
    """`paid`, `missed`, `due` or `upcoming`."""
    wait: str = ""


@dataclass(frozen=True)
class Statement:
    loan: Loan
    taken_on: datetime
    due: int
    open: bool
    installments: list[Installment]
    unlisted: int
    """A very long loan lists only its next payments."""


def statement_of(loan: Loan, campaign: Campaign) -> Statement:
    schedule, now = loan.schedule, campaign.clock
    left = 0 if loan.written_off else schedule.left

    def installment(month: int, status: str, wait: str = "") -> Installment:
        at = schedule.due_at(month)
        return Installment(month, at, campaign.date_at(at), status, wait)

    installments = [
        installment(month, "paid" if paid else "missed")
        for month, paid in enumerate(schedule.payments, 1)
    ]
    for ahead in range(min(left, _MONTHS_LISTED)):
        month = len(schedule.payments) + ahead + 1
        at = schedule.due_at(month)
        when = ("due", "") if at <= now else ("upcoming", wait_text(at - now))
        installments.append(installment(month, *when))
    due = min(schedule.due_by(now), left)
    unlisted = max(left - _MONTHS_LISTED, 0)
    return Statement(loan, campaign.date_at(loan.taken_at), due, left > 0, installments, unlisted)


def statements_of(character: Character, campaign: Campaign) -> list[Statement]:
    return [statement_of(loan, campaign) for loan in loans_of(character)]
