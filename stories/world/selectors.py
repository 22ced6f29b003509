from uuid import UUID

from django.db.models import F, QuerySet
from django.http import HttpRequest
from django.shortcuts import get_object_or_404

from campaigns.folding import NameOrder
from campaigns.seats import Seat, seat_at
from stories.subjects import Subject, Text, judges
from stories.world.models import Remark, WorldEntry, WorldKind


def visible_entries(seat: Seat) -> QuerySet[WorldEntry]:
    """By name, with closed leads last."""
    entries = WorldEntry.objects.filter(campaign=seat.campaign, present=True)
    entries = entries.order_by("closed", NameOrder("name"), "created_at")
    return entries if seat.is_judge else entries.filter(shared=True)


def open_leads(seat: Seat) -> QuerySet[WorldEntry]:
    return visible_entries(seat).filter(kind=WorldKind.LEAD, closed=False)


def known_organizations(seat: Seat) -> dict[UUID, str]:
    """Never a hidden one, even for the Judge: the journal names who was asked a favor."""
    known = visible_entries(seat).filter(kind=WorldKind.ORGANIZATION, shared=True)
    return dict(known.values_list("pk", "name"))


def entry_for(seat: Seat, entry_id: UUID) -> WorldEntry:
    return get_object_or_404(visible_entries(seat), pk=entry_id)


def entry_at(request: HttpRequest, entry_id: UUID) -> tuple[Seat, WorldEntry]:
    seat = seat_at(request, entry_id, through="world")
    return seat, entry_for(seat, entry_id)


def judged_at(request: HttpRequest, entry_id: UUID) -> tuple[Seat, WorldEntry]:
    seat, entry = entry_at(request, entry_id)
    seat.require_judge()
    return seat, entry


def visible_remarks(seat: Seat) -> QuerySet[Remark]:
    """Oldest first."""
    remarks = Remark.objects.filter(lead__in=visible_entries(seat).order_by(), present=True)
    return remarks.annotate(name=F("lead__name")).order_by("created_at")


def remark_for(seat: Seat, remark_id: UUID) -> Remark:
    return get_object_or_404(visible_remarks(seat), pk=remark_id)


def remark_at(request: HttpRequest, remark_id: UUID) -> tuple[Seat, Remark]:
    seat = seat_at(request, remark_id, through="world__remarks")
    return seat, remark_for(seat, remark_id)


WORLD = Subject(
    "world",
    WorldEntry.get_kind_display,
    rows=visible_entries,
    texts=(Text("text"), Text("secret_text", "Secret", judges)),
    linkable=True,
    icon=lambda entry: entry.icon,
)
REMARK = Subject(
    "remark",
    lambda remark: f"{remark.author_name}’s note on a lead",
    rows=visible_remarks,
    texts=(Text("text"),),
    icon="footsteps",
    found_by_name=False,
)
