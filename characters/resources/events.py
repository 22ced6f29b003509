from enum import StrEnum

from campaigns.journal.lines import Line, Name, describes
from rules.editions import Edition
from rules.events import Event, Who
from rules.wording import counted


class Step(StrEnum):
    BOUGHT = "bought"
    BORROWED = "borrowed"
    WENT_WITHOUT = "went_without"
    PAID = "paid"
    PAID_OFF = "paid_off"
    MISSED = "missed"
    NOTED = "noted"
    WRITTEN_OFF = "written_off"


class MoneyMoved(Event, frozen=True, tag="resources.money_moved"):
    who: Who
    step: Step
    item: str
    payments_left: int = 0

    def for_players(self) -> Event | None:
        if self.who.veiled:
            return None
        return MoneyMoved(self.who.public(), self.step, self.item, self.payments_left)


_STEPS = {
    Step.BOUGHT: "{0} buys {1}.",
    Step.BORROWED: "{0} buys {1} with a loan, and owes {2}.",
    Step.WENT_WITHOUT: "{0} cannot raise the money for {1} this week.",
    Step.PAID: "{0} makes a payment on {1}, with {2} to go.",
    Step.PAID_OFF: "{0} pays off the loan for {1}.",
    Step.MISSED: "{0} misses a payment on {1}, and still owes {2}.",
    Step.NOTED: "The Judge notes {0}’s missed payment on {1}.",
    Step.WRITTEN_OFF: "{0}’s loan for {1} is written off.",
}


@describes(MoneyMoved)
def _moved(event: MoneyMoved, edition: Edition) -> Line:
    owed = counted(event.payments_left, "payment")
    return Line(_STEPS[event.step], (Name(event.who.name), event.item, owed))
