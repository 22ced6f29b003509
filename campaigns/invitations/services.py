from uuid import UUID

from django.contrib.auth.models import User
from django.http import Http404
from django.shortcuts import get_object_or_404
from django.utils import timezone

from campaigns.errors import Refusal
from campaigns.events import MemberJoined
from campaigns.invitations.events import InvitationMade, InvitationRevoked
from campaigns.invitations.selectors import invitation_with, open_invitations
from campaigns.journal.writing import Draft, writing
from campaigns.models import Invitation, Role
from campaigns.seats import Seat, seat_of
from campaigns.services import require_room_for_campaign
from rules.events import Event

MOST_OPEN_INVITATIONS = 200
MOST_MEMBERS = 500


def create_invitation(*, seat: Seat) -> Invitation:
    """Any number of players may use it, until it is revoked."""
    seat.require_judge()
    with writing(seat) as draft:
        if open_invitations(seat).count() >= MOST_OPEN_INVITATIONS:
            raise Refusal(f"{MOST_OPEN_INVITATIONS} invitations are open. Revoke one first.")
        _note_for_judges(draft, InvitationMade())
        return Invitation.objects.create(campaign=draft.campaign, created_by=seat.user)


def revoke_invitation(*, seat: Seat, invitation_id: UUID) -> None:
    """Those who have joined stay."""
    seat.require_judge()
    with writing(seat) as draft:
        invitation = get_object_or_404(draft.campaign.invitations, pk=invitation_id)
        if invitation.revoked_at is None:
            invitation.revoked_at = timezone.now()
            invitation.save(update_fields=["revoked_at"])
            _note_for_judges(draft, InvitationRevoked())


def accept_invitation(*, user: User, code: str) -> Seat:
    """Joins as a player. A member keeps the seat that they have."""
    invitation = invitation_with(code)
    if invitation is None:
        raise Http404
    with writing(Seat(user, invitation.campaign, is_judge=False)) as draft:
        if invitation_with(code) is None:  # Revoked while this waited for the lock.
            raise Http404
        members = draft.campaign.memberships
        if not members.filter(user=user).exists():
            require_room_for_campaign(user)
            if members.count() >= MOST_MEMBERS:
                raise Refusal(f"A campaign has {MOST_MEMBERS} members at most.")
            members.create(user=user, role=Role.PLAYER)
            draft.announce(MemberJoined(user.username))
            draft.entry.undoable = False
    return seat_of(user, invitation.campaign_id)


def _note_for_judges(draft: Draft, event: Event) -> None:
    draft.announce(event, public=False)
    draft.entry.undoable = False
    draft.entry.routine = True
