"""Who is at which table. Every selector reads for a seat, and every service writes from one."""

from dataclasses import dataclass
from hashlib import sha256
from uuid import UUID

from django.contrib.auth.models import User
from django.http import Http404, HttpRequest

from campaigns.errors import Forbidden
from campaigns.models import Campaign, Membership, Role

KEY_FIELD = "action_key"
KEY_HEADER = "Idempotency-Key"


@dataclass(frozen=True)
class Seat:
    user: User
    campaign: Campaign
    is_judge: bool
    action_key: str = ""
    """Names the request's action, so that a double tap or a retry applies once."""

    @property
    def revision(self) -> int:
        return self.campaign.revision if self.is_judge else self.campaign.public_revision

    def is_user(self, user_id: int | None) -> bool:
        return user_id is not None and user_id == self.user.pk

    def require_judge(self) -> None:
        if not self.is_judge:
            raise Forbidden("Only the Judge can do that.")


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
    return Seat(membership.user, membership.campaign, membership.role == Role.JUDGE, action_key)


def seat_at(request: HttpRequest, campaign: UUID, *, through: str = "pk") -> Seat:
    return seat_of(user_of(request), campaign, through=through, action_key=action_key_of(request))


def judge_at(request: HttpRequest, campaign: UUID, *, through: str = "pk") -> Seat:
    seat = seat_at(request, campaign, through=through)
    seat.require_judge()
    return seat


def action_key_of(request: HttpRequest) -> str:
    key = request.headers.get(KEY_HEADER) or request.POST.get(KEY_FIELD)
    return sha256(key.encode()).hexdigest() if key else ""
