"""Paying off something that cost more than a character's Resources."""

import msgspec

from rules.editions import CORE, Edition
from rules.errors import RuleError
from rules.ranks import Rank

DAY = 24 * 60 * 60
WEEK = 7 * DAY
MONTH = 30 * DAY

_PAYMENT_COLUMNS = -2


class Loan(msgspec.Struct, frozen=True):
    months: int
    intensity: Rank
    """What each month's Resources roll is against."""


def loan_for(price: Rank, edition: Edition = CORE) -> Loan:
    if not Rank.FEEBLE <= price < Rank.BEYOND:
        raise RuleError("A loan is for a price from Feeble to Class 5000.", field="price")
    months = price.value if edition.loan_months == "position" else price.standard
    return Loan(months, price.shifted(_PAYMENT_COLUMNS))


class Schedule(msgspec.Struct, frozen=True):
    """A payment falls due each month. A missed one does not count, so the loan runs longer."""

    taken_at: int
    months: int
    payments: tuple[bool, ...] = ()

    @property
    def paid(self) -> int:
        return sum(self.payments)

    @property
    def left(self) -> int:
        return self.months - self.paid

    def due_at(self, month: int) -> int:
        return self.taken_at + month * MONTH

    def due_by(self, time: int) -> int:
        """How many payments wait to be rolled at that time."""
        return min(max((time - self.taken_at) // MONTH - len(self.payments), 0), self.left)
