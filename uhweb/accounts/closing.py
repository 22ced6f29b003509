"""A host disables an account, which can be reversed. Its user deletes it, which cannot."""

from django.contrib.auth.models import User
from django.db import transaction
from django.utils import timezone

from campaigns.errors import Refusal
from campaigns.members.services import leave
from campaigns.models import Campaign, Change, Invitation
from campaigns.seats import seat_of
from campaigns.selectors import memberships_of
from uhweb.accounts.selectors import campaigns_needing, campaigns_only_of
from uhweb.accounts.services import check_password
from uhweb.deleting.erasing import condemn, sweep


@transaction.atomic
def disable_account(*, user: User) -> None:
    """Its seats and heroes stay as they are. Its invitations would make more accounts."""
    _check_a_host_remains(user)
    user.is_active = False
    user.save(update_fields=["is_active"])
    Invitation.objects.filter(created_by=user, revoked_at=None).update(revoked_at=timezone.now())


def enable_account(*, user: User) -> None:
    user.is_active = True
    user.save(update_fields=["is_active"])


def delete_account(*, user: User, current_password: str) -> None:
    """Leaves each campaign that has other members, and erases those that have none."""
    check_password(user, current_password)
    with transaction.atomic():
        _check_a_host_remains(user)
        # Locked first, so that nobody joins a campaign between being counted and being erased.
        theirs = Campaign.objects.filter(pk__in=user.memberships.values("campaign"))
        list(theirs.order_by("pk").select_for_update())
        if needy := campaigns_needing(user).first():
            raise Refusal(f"{needy.name} needs a Judge. Hand it over to someone first.")
        for campaign in campaigns_only_of(user):
            condemn(campaign.pk)
        for membership in memberships_of(user):
            leave(seat=seat_of(user, membership.campaign_id))
        _forget_in_journals(user)
        user.delete()
    sweep()


def _check_a_host_remains(user: User) -> None:
    hosts = User.objects.filter(is_superuser=True, is_active=True).order_by("pk")
    if user.is_superuser and list(hosts.select_for_update()) == [user]:
        raise Refusal("The site needs a host, and this account is its only one.")


def _forget_in_journals(user: User) -> None:
    """Otherwise an undo could hand a hero to an account that is gone."""
    naming_users = Change.objects.filter(field__in=["owner_id", "lender_id"])
    for side in ("before", "after"):
        naming_users.filter(**{side: user.pk}).update(**{side: None})
