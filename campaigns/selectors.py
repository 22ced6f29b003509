from django.contrib.auth.models import User
from django.db.models import QuerySet

from campaigns.models import Membership
from campaigns.seats import Seat


def memberships_of(user: User) -> QuerySet[Membership]:
    shared = user.memberships.filter(campaign__personal_to=None)
    return shared.select_related("campaign").order_by("-joined_at", "pk")


def members(seat: Seat) -> QuerySet[Membership]:
    return seat.campaign.memberships.select_related("user").order_by("role", "joined_at")
