from uuid import UUID

from django.db.models import Q, QuerySet
from django.http import Http404
from django.shortcuts import get_object_or_404

from campaigns.seats import Seat, guest_at
from characters.access import character_for, may_read_sheet
from characters.models import Character
from uhweb.sharing.models import ShareLink


def links_of(seat: Seat) -> QuerySet[ShareLink]:
    """All of them for a Judge. A player has those to their own heroes."""
    links = ShareLink.objects.filter(campaign=seat.campaign)
    links = links.select_related("character").order_by("created_at")
    if seat.is_judge:
        return links
    own = Q(character__lender=seat.user) | Q(character__lender=None, character__owner=seat.user)
    return links.filter(own)


def guest_with(code: str) -> tuple[Seat, ShareLink]:
    link = get_object_or_404(ShareLink.objects.select_related("campaign"), code=code)
    seat = guest_at(link.campaign)
    if link.character_id and not may_read_sheet(seat, character_for(seat, link.character_id)):
        raise Http404
    return seat, link


def shared_character(seat: Seat, link: ShareLink, character_id: UUID) -> Character:
    if link.character_id not in (None, character_id):
        raise Http404
    return character_for(seat, character_id)
