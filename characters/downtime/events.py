"""Events about game time, with their sentences."""

from datetime import datetime

from django.utils.dateformat import format as format_date

from campaigns.journal.lines import Badge, Line, Name, describes
from rules.editions import Edition
from rules.events import Event, Who
from rules.harm.events import Mended
from rules.wording import counted, listed, span_text


def date_text(date: datetime) -> str:
    return format_date(date, "D j F Y, H:i")


class ClockMoved(Event, frozen=True, tag="clock.moved"):
    seconds: int
    to: datetime


class StartSet(Event, frozen=True, tag="clock.start_set"):
    to: datetime


class FellDue(Event, frozen=True, tag="clock.fell_due"):
    """It may name a hidden NPC, so only the Judge reads it."""

    text: str


class CareChanged(Event, frozen=True, tag="character.care_changed"):
    who: Who
    under_care: bool

    def for_players(self) -> Event | None:
        return None if self.who.veiled else CareChanged(self.who.public(), self.under_care)


@describes(ClockMoved)
def _moved(event: ClockMoved, edition: Edition) -> Line:
    words = (Name(span_text(event.seconds)), date_text(event.to))
    return Line("{} later, it is {}.", words, [], Badge("→", "Time"))


@describes(StartSet)
def _start_set(event: StartSet, edition: Edition) -> Line:
    return Line("The story starts on {}.", (date_text(event.to),))


@describes(FellDue)
def _fell_due(event: FellDue, edition: Edition) -> Line:
    return Line("{}", (event.text,))


@describes(CareChanged)
def _care_changed(event: CareChanged, edition: Edition) -> Line:
    pattern = "{} is under medical care." if event.under_care else "{} leaves medical care."
    return Line(pattern, (Name(event.who.name),))


@describes(Mended)
def _mended(event: Mended, edition: Edition) -> Line:
    gains = (
        (event.negative, f"{event.negative} negative health"),
        (event.health, f"{event.health} Health (now {event.reached} of {event.most})"),
        (event.mental, f"{event.mental} mental health"),
        (event.ranks, f"{counted(event.ranks, 'rank')} of Endurance"),
    )
    gained = listed([text for amount, text in gains if amount])
    pattern = "{} comes to, and regains {}." if event.came_to else "{} regains {}."
    return Line(pattern, (Name(event.who.name), gained))
