"""What a move of the clock would do. For the Judge alone."""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import datetime

from django.db.models import QuerySet

from campaigns.journal.lines import Line, Name, line_of
from campaigns.models import Change, Entry
from campaigns.seats import Seat
from characters.chance import scene_in
from characters.downtime.events import FellDue
from characters.resources.selectors import falling_due
from combat.access import visible_encounters
from combat.models import RUNNING_PHASES, Encounter
from rules.events import Event
from rules.harm.events import StateChanged, Turnabout
from stories.schemes.selectors import warnings_until
from uhweb.clock.passing import Move, Patient, live_through, patients_in

_LONGEST_OUT = {"hours": 10}


@dataclass(frozen=True)
class Item:
    line: Line
    secret: bool


@dataclass(frozen=True)
class Preview:
    date: datetime
    items: list[Item]
    warnings: list[str]


def paused_encounters(seat: Seat) -> QuerySet[Encounter]:
    return visible_encounters(seat).filter(phase__in=RUNNING_PHASES, paused=True)


def anyone_dying(seat: Seat) -> bool:
    return any(patient.can_be_aided for patient in patients_in(seat.campaign))


def last_move(seat: Seat) -> QuerySet[Entry]:
    moves = Change.objects.filter(key=seat.campaign.pk, field="clock").values("entry")
    by_hand = seat.campaign.entries.filter(pk__in=moves, topic=None, reverses=None)
    return by_hand.order_by("-sequence")[:1]


def preview_of(seat: Seat, move: Move) -> Preview:
    seat.require_judge()
    campaign, until = seat.campaign, move.end(seat.campaign)
    items: list[Item] = []
    warnings = [
        f"“{fight}” is paused. This time passes for everyone in it too."
        for fight in paused_encounters(seat)
    ]
    warnings += warnings_until(seat, until)
    for patient in patients_in(campaign):
        scene = scene_in(campaign, _LONGEST_OUT)
        live_through(scene, patient, move)
        items += (Item(_line(seat, event), patient.secret) for event in scene.events)
        warnings += _warnings(patient)
    items += (Item(_line(seat, FellDue(text)), False) for text in falling_due(seat, until))
    return Preview(campaign.date_at(until), items, warnings)


def _line(seat: Seat, event: Event) -> Line:
    if isinstance(event, StateChanged) and event.change is Turnabout.STABILIZED:
        pattern = "{} gets aid, and is out for 1d10 hours. What follows assumes 10."
        return Line(pattern, (Name(event.who.name),))
    return line_of(event, seat.campaign.edition)


def _warnings(patient: Patient) -> Iterator[str]:
    body = patient.body
    if body.vitals.death_due:
        yield f"{body.who.name} will not heal: a death waits for your word."
    if any(surge.ends_at is None for surge in body.surges):
        yield f"{body.who.name}’s stimulus is still on, so the surge lasts all this time."
