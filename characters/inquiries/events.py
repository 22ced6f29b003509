"""Players are told nothing of this, so that the journal holds no answer for them to find."""

from campaigns.journal.lines import Badge, Line, Name, describes
from rules.editions import Edition
from rules.events import Event


class InquiryAnswered(Event, frozen=True, tag="inquiry.answered"):
    name: str
    question: str
    answer: str


@describes(InquiryAnswered)
def _answered(event: InquiryAnswered, edition: Edition) -> Line:
    details = [event.question, event.answer]
    return Line(
        "The Judge answers {} in private.", (Name(event.name),), details, Badge("!", "Told")
    )
