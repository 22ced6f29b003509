from enum import StrEnum

from campaigns.journal.lines import Line, Name, describes
from rules.editions import Edition
from rules.events import Event


class Move(StrEnum):
    PROMOTED = "promoted"
    DEMOTED = "demoted"
    REMOVED = "removed"
    LEFT = "left"


class MemberMoved(Event, frozen=True, tag="campaign.member_moved"):
    name: str
    move: Move


_MOVES = {
    Move.PROMOTED: "{} is now a Judge.",
    Move.DEMOTED: "{} is now a player.",
    Move.REMOVED: "{} is removed from the campaign.",
    Move.LEFT: "{} leaves the campaign.",
}


@describes(MemberMoved)
def _member_moved(event: MemberMoved, edition: Edition) -> Line:
    return Line(_MOVES[event.move], (Name(event.name),))
