"""Schemes as a seat sees them. Players never get a secret one, or what would follow at 0."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import datetime, time
from uuid import UUID

from django.db.models import QuerySet
from django.http import HttpRequest
from django.shortcuts import get_object_or_404

from campaigns.models import Campaign
from campaigns.seats import Seat, seat_at
from characters.models import Character
from rules.combat.props import Task
from rules.harm.vitals import HOUR
from rules.loans import DAY, WEEK
from stories.schemes.models import Outcome, Scheme, SchemeTry

_MINUTE = 60
_SHOWN_IN = (
    ("week", WEEK, 15 * DAY),
    ("day", DAY, 2 * DAY),
    ("hour", HOUR, HOUR),
    ("minute", _MINUTE, 0),
)
"""Each unit with its length, and the least time that is counted in it."""


def visible_schemes(seat: Seat) -> QuerySet[Scheme]:
    schemes = Scheme.objects.filter(campaign=seat.campaign, present=True)
    return (schemes if seat.is_judge else schemes.filter(secret=False)).order_by(
        "due", "created_at"
    )


def current_schemes(seat: Seat) -> QuerySet[Scheme]:
    return visible_schemes(seat).filter(cleared=False)


def scheme_for(seat: Seat, scheme_id: UUID) -> Scheme:
    return get_object_or_404(visible_schemes(seat), pk=scheme_id)


def scheme_at(request: HttpRequest, scheme_id: UUID) -> tuple[Seat, Scheme]:
    seat = seat_at(request, scheme_id, through="schemes")
    return seat, scheme_for(seat, scheme_id)


def time_left(seconds: int) -> tuple[int, str]:
    """Rounded up, so that a dial shows 0 only when time has run out."""
    unit, length = next((u, length) for u, length, least in _SHOWN_IN if max(seconds, 0) >= least)
    count = -(-max(seconds, 0) // length)
    return count, unit if count == 1 else f"{unit}s"


def in_words(seconds: int) -> str:
    return "{} {}".format(*time_left(seconds))


def tries_today(campaign: Campaign) -> QuerySet[SchemeTry]:
    now = campaign.game_date
    midnight = campaign.clock - (now - datetime.combine(now.date(), time())).seconds
    return SchemeTry.objects.filter(scheme__campaign=campaign, present=True, tried_at__gte=midnight)


@dataclass(frozen=True)
class Dial:
    id: UUID
    name: str
    secret: bool
    figure: int
    unit: str
    percent: int
    due: datetime
    outcome: str
    consequence: str
    """For players, only once it has happened."""
    task: Task | None
    roll_name: str
    successes: int
    heroes: list[tuple[Character, bool]]
    """Those for whom the seat may roll, and whether each has tried today."""

    @property
    def pips(self) -> list[bool]:
        return [n < self.successes for n in range(self.task.successes)] if self.task else []


def dial_of(seat: Seat, scheme: Scheme, heroes: Sequence[tuple[Character, bool]] = ()) -> Dial:
    campaign, task = seat.campaign, scheme.roll
    left = 0 if scheme.outcome else scheme.due - campaign.clock
    told = seat.is_judge or scheme.outcome == Outcome.RAN_OUT
    return Dial(
        scheme.pk,
        scheme.name,
        scheme.secret,
        *time_left(left),
        percent=min(100 * left // max(scheme.due - scheme.began, 1), 100),
        due=campaign.date_at(scheme.due),
        outcome=scheme.outcome,
        consequence=scheme.consequence if told else "",
        task=task,
        roll_name=campaign.edition.full_name(task.stat) if task else "",
        successes=scheme.successes,
        heroes=list(heroes) if task and left and not scheme.secret else [],
    )


def dials(seat: Seat, heroes: Sequence[Character]) -> list[Dial]:
    """The running ones first, the soonest due at the top."""
    schemes = sorted(current_schemes(seat), key=lambda scheme: bool(scheme.outcome))
    tried = set(tries_today(seat.campaign).values_list("scheme", "character")) if schemes else set()
    return [
        dial_of(seat, scheme, [(hero, (scheme.pk, hero.pk) in tried) for hero in heroes])
        for scheme in schemes
    ]


def warnings_until(seat: Seat, until: int) -> Iterator[str]:
    """For the clock's preview."""
    for scheme in visible_schemes(seat).filter(outcome="", due__lte=until):
        whose = "The secret scheme" if scheme.secret else "The scheme"
        left = in_words(scheme.due - seat.campaign.clock)
        yield f"{whose} “{scheme}” runs out after {left}. {scheme.consequence}".strip()
