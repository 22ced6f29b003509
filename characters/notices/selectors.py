from django.contrib.auth.models import User
from django.db.models import Q, QuerySet

from campaigns.models import Campaign
from campaigns.seats import Seat
from characters.notices.models import Notice


def notices_of(user: User) -> QuerySet[Notice]:
    """The unread ones about the heroes that the user plays or has lent, oldest first."""
    theirs = Q(character__owner=user) | Q(character__lender=user)
    unread = Notice.objects.filter(present=True, dismissed=False, character__present=True)
    return unread.filter(theirs, character__campaign__memberships__user=user).order_by("created_at")


def notices_for(seat: Seat) -> QuerySet[Notice]:
    if seat.is_guest:
        return Notice.objects.none()
    return notices_of(seat.user).filter(character__campaign=seat.campaign)


def users_notified(campaign: Campaign) -> set[int]:
    """The ids of those who play or have lent a hero with an unread notice."""
    unread = Notice.objects.filter(character__campaign=campaign, present=True, dismissed=False)
    pairs = unread.values_list("character__owner", "character__lender")
    return {user for pair in pairs for user in pair if user}
