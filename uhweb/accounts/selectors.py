from django.contrib.auth.models import User
from django.db.models import Exists, OuterRef, Q, QuerySet

from campaigns.folding import NameOrder
from campaigns.models import Campaign, Membership, Role
from uhweb.accounts.names import name_key, tidy_name
from uhweb.hosting.selectors import require_host


def user_named(name: str) -> User | None:
    # A user made by `manage.py createsuperuser` has no Account.
    named = Q(account__name_key=name_key(name)) | Q(username__iexact=tidy_name(name))
    return User.objects.filter(named).first()


def all_users(host: User) -> QuerySet[User]:
    require_host(host)
    return User.objects.order_by(NameOrder("username"), "pk")


def users_helped_by(helper: User) -> QuerySet[User]:
    """Those to whom `helper` may hand a sign-in link.

    Whoever holds the link can enter the account, so a Judge may have one only while the account
    opens no campaign that is not that Judge's already.
    """
    others = User.objects.filter(is_active=True).exclude(pk=helper.pk)
    if helper.is_superuser:
        return others
    judged = helper.memberships.filter(role=Role.JUDGE).values("campaign")
    shared = Membership.objects.filter(campaign__personal_to=None)
    elsewhere = shared.filter(user=OuterRef("pk")).exclude(campaign__in=judged)
    return others.filter(~Exists(elsewhere), account__invited_by=helper, is_superuser=False)


def campaigns_only_of(user: User) -> QuerySet[Campaign]:
    """Those with no other member, apart from the one that holds their own heroes."""
    theirs = Campaign.objects.filter(memberships__user=user, personal_to=None)
    return theirs.exclude(Exists(_other_members(user))).order_by(NameOrder("name"), "pk")


def campaigns_needing(user: User) -> QuerySet[Campaign]:
    """Those whose players would be left without a Judge."""
    others = _other_members(user)
    judged = Campaign.objects.filter(memberships__user=user, memberships__role=Role.JUDGE)
    return judged.filter(Exists(others), ~Exists(others.filter(role=Role.JUDGE))).order_by(
        NameOrder("name"), "pk"
    )


def _other_members(user: User) -> QuerySet[Membership]:
    return Membership.objects.filter(campaign=OuterRef("pk")).exclude(user=user)
