"""The weekly roll and loan payments are read off the game clock, so no tick has to run."""

from django.db.models import QuerySet

from campaigns.seats import Seat
from characters.karma.models import Standing
from characters.models import Character
from characters.resources.models import Loan
from characters.selectors import controlled_by
from rules.loans import WEEK
from rules.wording import counted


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
    names = returning.order_by("character__name").values_list("character__name", flat=True)
    sentences = [f"{name}’s weekly Resources roll comes back." for name in names]
    for loan in running_loans(seat):
        if more := loan.schedule.due_by(until) - loan.schedule.due_by(now):
            payments = counted(more, "loan payment")
            sentences.append(f"{loan.character} has {payments} falling due for {loan.item}.")
    return sentences
