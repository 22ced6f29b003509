"""Paying off something that cost more than a character's Resources."""

import msgspec

from rules.editions import CORE, Edition
from rules.errors import RuleError
from rules.ranks import Rank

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
