from campaigns.journal.lines import Badge, Line, Name, describes
from rules.editions import Edition
from rules.events import Event
from rules.stats import Stat


class RollCalled(Event, frozen=True, tag="call.made"):
    stat: Stat
    heroes: tuple[str, ...]
    purpose: str = ""


class CallClosed(Event, frozen=True, tag="call.closed"):
    stat: Stat


@describes(RollCalled)
def _roll_called(event: RollCalled, edition: Edition) -> Line:
    return Line(
        "The Judge calls for {} from {}.",
        (edition.full_name(event.stat), Name(", ".join(event.heroes))),
        [event.purpose] if event.purpose else [],
        Badge("?", "Call"),
    )


@describes(CallClosed)
def _call_closed(event: CallClosed, edition: Edition) -> Line:
    return Line("The call for {} is over.", (edition.full_name(event.stat),))
