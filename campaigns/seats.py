"""Who is at which table. Every selector reads for a seat, and every service writes from one."""

from dataclasses import dataclass, replace
from hashlib import sha256
from uuid import UUID

from django.contrib.auth.models import User
from django.db.models import QuerySet
from django.http import Http404, HttpRequest
from django.shortcuts import get_object_or_404

from campaigns.errors import Forbidden
from campaigns.models import Campaign, Membership, Role

KEY_FIELD = "action_key"
KEY_HEADER = "Idempotency-Key"
VIEW_AS = "view_as"
"""In the session: the player through whose eyes a Judge is looking."""


@dataclass(frozen=True)
class Seat:
    user: User
    campaign: Campaign
    is_judge: bool
    action_key: str = ""
    """Names the request's action, so that a double tap or a retry applies once."""
    borrowed: bool = False
    """A Judge is viewing as this player. It only reads, and nothing of the player's own."""
    private_revision: int = 0

    @property
    def is_guest(self) -> bool:
        """Someone outside the group, who came by a link."""
        return self.user.pk is None

    @property
    def revision(self) -> int:
        if self.is_judge:
            return self.campaign.revision
        return self.campaign.public_revision + self.private_revision

    def is_user(self, user_id: int | None) -> bool:
        return user_id is not None and user_id == self.user.pk

    def require_judge(self) -> None:
        if not self.is_judge:
            self.require_own()
            raise Forbidden("Only the Judge can do that.")

    def require_own(self) -> None:
        if self.borrowed:
            raise Forbidden(f"You are viewing as {self.user.username}. Stop viewing to do that.")


def user_of(request: HttpRequest) -> User:
    """The signed-in user, in a view that requires one."""
    assert isinstance(request.user, User)
    return request.user


def seat_of(user: User, campaign: UUID, *, through: str = "pk", action_key: str = "") -> Seat:
    """A stranger gets 404. `through` names a relation, to find the campaign by an id in it."""
    memberships = user.memberships.select_related("campaign")
    membership = memberships.filter(**{f"campaign__{through}": campaign}).first()
    if membership is None:
        raise Http404
    return seat_of_member(membership, action_key)


def seat_of_member(membership: Membership, action_key: str = "") -> Seat:
    judge, private = membership.role == Role.JUDGE, membership.private_revision
    return Seat(membership.user, membership.campaign, judge, action_key, private_revision=private)


def seat_at(request: HttpRequest, campaign: UUID, *, through: str = "pk") -> Seat:
    """The user's own seat, or the player's that they are viewing as."""
    seat = seat_of(user_of(request), campaign, through=through, action_key=action_key_of(request))
    viewed = request.session.get(VIEW_AS)
    if viewed and viewed["campaign"] == str(seat.campaign.pk):
        player = _players_of(seat).filter(pk=viewed["member"]).first()
        if seat.is_judge and player:
            seat = replace(seat_of_member(player), campaign=seat.campaign, borrowed=True)
        else:
            stop_viewing(request)
    if request.method not in ("GET", "HEAD"):
        seat.require_own()
    return seat


def guest_at(campaign: Campaign) -> Seat:
    """A player's seat that belongs to nobody, and so plays no one."""
    return Seat(User(), campaign, is_judge=False)


def view_as(request: HttpRequest, campaign_id: UUID, member_id: UUID) -> None:
    seat = seat_of(user_of(request), campaign_id)
    seat.require_judge()
    player = get_object_or_404(_players_of(seat), pk=member_id)
    viewed = {"campaign": str(campaign_id), "member": str(member_id), "name": player.user.username}
    request.session[VIEW_AS] = viewed


def stop_viewing(request: HttpRequest) -> None:
    request.session.pop(VIEW_AS, None)


def _players_of(seat: Seat) -> QuerySet[Membership]:
    return seat.campaign.memberships.filter(role=Role.PLAYER).select_related("user")


def judge_at(request: HttpRequest, campaign: UUID, *, through: str = "pk") -> Seat:
    seat = seat_at(request, campaign, through=through)
    seat.require_judge()
    return seat


def action_key_of(request: HttpRequest) -> str:
    key = request.headers.get(KEY_HEADER) or request.POST.get(KEY_FIELD)
    return sha256(key.encode()).hexdigest() if key else ""
