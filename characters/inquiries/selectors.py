from collections.abc import Collection
from uuid import UUID

from django.db.models import Q, QuerySet
from django.http import Http404, HttpRequest

from campaigns.models import Campaign
from campaigns.seats import Seat, seat_at
from characters.inquiries.models import Inquiry
from characters.models import Visibility


def _inquiries_in(campaign: Campaign) -> QuerySet[Inquiry]:
    return Inquiry.objects.filter(
        present=True, character__campaign=campaign, character__present=True
    )


def inquiries_for(seat: Seat) -> QuerySet[Inquiry]:
    """Newest first."""
    inquiries = _inquiries_in(seat.campaign).select_related("character").order_by("-created_at")
    if seat.is_judge:
        return inquiries
    if seat.is_guest:
        return inquiries.none()
    theirs = Q(character__owner=seat.user) | Q(character__lender=seat.user)
    return inquiries.filter(theirs).exclude(character__visibility=Visibility.HIDDEN)


def inquiry_for(seat: Seat, inquiry_id: UUID) -> Inquiry:
    inquiry = inquiries_for(seat).filter(pk=inquiry_id).first()
    if inquiry is None:
        raise Http404
    return inquiry


def inquiry_at(request: HttpRequest, inquiry_id: UUID) -> tuple[Seat, Inquiry]:
    seat = seat_at(request, inquiry_id, through="characters__inquiries")
    return seat, inquiry_for(seat, inquiry_id)


def inquiring_in(campaign: Campaign) -> set[UUID]:
    """The characters with a question that waits, or an answer that may be unread."""
    pending = _inquiries_in(campaign).filter(Q(answer="") | Q(read=False))
    return set(pending.values_list("character", flat=True))


def question_for_judge(seat: Seat) -> Inquiry | None:
    """The one that has waited longest."""
    if not seat.is_judge:
        return None
    return inquiries_for(seat).filter(answer="", character__archived=False).last()


def unread_answer(seat: Seat, characters: Collection[UUID]) -> Inquiry | None:
    answered = inquiries_for(seat).filter(character__in=characters, read=False).exclude(answer="")
    return answered.last()
