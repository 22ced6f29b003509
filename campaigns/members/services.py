"""Who sits at the table, and as what. None of it can be undone."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from uuid import UUID

from django.shortcuts import get_object_or_404
from django.utils import timezone

from campaigns.errors import Refusal
from campaigns.journal.writing import Draft, writing
from campaigns.members.events import MemberMoved, Move
from campaigns.models import Membership, Role
from campaigns.seats import Seat, seat_of, seat_of_member
from campaigns.selectors import members

DEPARTURES: list[Callable[[Draft, Seat], None]] = []
"""Each settles the affairs of a member who is about to go, while they still have their seat."""


def set_role(*, seat: Seat, member_id: UUID, role: str) -> Membership:
    with _reseating(seat) as (draft, seat):
        seat.require_judge()
        member = get_object_or_404(members(seat), pk=member_id)
        _give_role(draft, member, role)
    return member


def hand_over(*, seat: Seat, member_id: UUID) -> None:
    """The member becomes a Judge, and this Judge a player."""
    with _reseating(seat) as (draft, seat):
        seat.require_judge()
        heir = get_object_or_404(members(seat), pk=member_id)
        if seat.is_user(heir.user_id):
            raise Refusal("Choose someone else to take over.")
        _give_role(draft, heir, Role.JUDGE)
        _give_role(draft, members(seat).get(user=seat.user), Role.PLAYER)


def remove_member(*, seat: Seat, member_id: UUID) -> None:
    """Open invitations are revoked too, or the same link would let them straight back in."""
    with _reseating(seat) as (draft, seat):
        seat.require_judge()
        member = get_object_or_404(members(seat), pk=member_id)
        if seat.is_user(member.user_id):
            raise Refusal("To go yourself, leave the campaign.")
        _see_out(draft, member, Move.REMOVED)
        draft.campaign.invitations.filter(revoked_at=None).update(revoked_at=timezone.now())


def leave(*, seat: Seat) -> None:
    with _reseating(seat) as (draft, seat):
        if draft.campaign.is_personal:
            raise Refusal("This is where your own heroes are kept, so you cannot leave it.")
        _see_out(draft, members(seat).get(user=seat.user), Move.LEFT)


@contextmanager
def _reseating(seat: Seat) -> Iterator[tuple[Draft, Seat]]:
    """The seat is read again under the lock: two Judges may be removing each other."""
    with writing(seat) as draft:
        draft.entry.undoable = False
        yield draft, seat_of(seat.user, seat.campaign.pk)


def _give_role(draft: Draft, member: Membership, role: str) -> None:
    if member.role == role:
        return
    _check_a_judge_remains(member)
    member.role = role
    member.save(update_fields=["role"])
    move = Move.PROMOTED if role == Role.JUDGE else Move.DEMOTED
    draft.announce(MemberMoved(member.user.username, move))


def _see_out(draft: Draft, member: Membership, move: Move) -> None:
    _check_a_judge_remains(member)
    draft.announce(MemberMoved(member.user.username, move))
    for settle in DEPARTURES:
        settle(draft, seat_of_member(member))
    member.delete()


def _check_a_judge_remains(member: Membership) -> None:
    judges = Membership.objects.filter(campaign=member.campaign_id, role=Role.JUDGE)
    if member.role == Role.JUDGE and not judges.exclude(pk=member.pk).exists():
        raise Refusal("A campaign needs a Judge. Hand it over to someone first.")
