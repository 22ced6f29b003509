"""The link that puts a campaign's fight on a shared screen."""

from django.http import Http404

from campaigns.seats import Seat, guest_at
from combat.models import TableLink


def link_of(seat: Seat) -> TableLink | None:
    seat.require_judge()
    return TableLink.objects.filter(campaign=seat.campaign).first()


def make_link(*, seat: Seat) -> TableLink:
    seat.require_judge()
    return TableLink.objects.get_or_create(campaign=seat.campaign)[0]


def revoke_link(*, seat: Seat) -> None:
    seat.require_judge()
    TableLink.objects.filter(campaign=seat.campaign).delete()


def spectator_at(code: str) -> Seat:
    link = TableLink.objects.select_related("campaign").filter(code=code).first()
    if link is None:
        raise Http404
    return guest_at(link.campaign)
