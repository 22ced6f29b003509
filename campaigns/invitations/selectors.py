from django.db.models import QuerySet

from campaigns.models import Invitation
from campaigns.seats import Seat


def open_invitations(seat: Seat) -> QuerySet[Invitation]:
    """Newest first."""
    seat.require_judge()
    return seat.campaign.invitations.filter(revoked_at=None).order_by("-created_at")


def invitation_with(code: str) -> Invitation | None:
    """A revoked code is like one that never was."""
    invitations = Invitation.objects.select_related("campaign", "created_by")
    return invitations.filter(code=code, revoked_at=None).first()
