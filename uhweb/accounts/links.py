"""Links that work once. Looking at one spends nothing, because chat apps fetch what they show."""

from datetime import timedelta
from secrets import token_urlsafe

from django.contrib.auth.models import User
from django.db import transaction
from django.utils import timezone

from campaigns.errors import Forbidden, Refusal
from uhweb.accounts import services
from uhweb.accounts.models import SetUpLink, SignInLink, digest_of
from uhweb.accounts.selectors import users_helped_by
from uhweb.hosting.selectors import host_exists

SIGN_IN_LINK_LIFE = timedelta(hours=24)
_SPENT = "This link no longer works."


@transaction.atomic
def create_set_up_link() -> str:
    """Returns its secret. Any earlier link stops working."""
    secret = token_urlsafe(24)
    SetUpLink.objects.all().delete()
    SetUpLink.objects.create(digest=digest_of(secret))
    return secret


def is_set_up_link(secret: str) -> bool:
    return SetUpLink.objects.filter(digest=digest_of(secret)).exists() and not host_exists()


def use_set_up_link(*, secret: str, name: str, password: str) -> User:
    user = services.new_user(name=name, password=password, is_host=True)
    with transaction.atomic():
        deleted, _ = SetUpLink.objects.filter(digest=digest_of(secret)).delete()
        if not deleted or host_exists():
            raise Refusal(_SPENT)
        return services.save_account(user=user)


def create_sign_in_link(*, issuer: User, user: User) -> str:
    """Returns its secret. Any earlier link for that user stops working."""
    if not _may_help(issuer, user):
        raise Forbidden("Only the site’s host can make a sign-in link for that account.")
    secret = token_urlsafe(24)
    expires_at = timezone.now() + SIGN_IN_LINK_LIFE
    SignInLink.objects.update_or_create(
        user=user,
        defaults={"issued_by": issuer, "digest": digest_of(secret), "expires_at": expires_at},
    )
    return secret


def sign_in_link_with(secret: str) -> SignInLink | None:
    """A link works only while its issuer could still make it."""
    links = SignInLink.objects.select_related("user", "issued_by")
    link = links.filter(digest=digest_of(secret), expires_at__gt=timezone.now()).first()
    return link if link and _may_help(link.issued_by, link.user) else None


def use_sign_in_link(*, secret: str, password: str) -> User:
    """Also revokes the account's API tokens, so that no earlier holder keeps a way in."""
    password_hash = services.hashed(password)
    with transaction.atomic():
        link = sign_in_link_with(secret)
        if link is None or not link.delete()[0]:
            raise Refusal(_SPENT)
        services.store_password(user=link.user, password_hash=password_hash)
        link.user.api_tokens.all().delete()
    return link.user


def _may_help(helper: User, user: User) -> bool:
    return users_helped_by(helper).filter(pk=user.pk).exists()
