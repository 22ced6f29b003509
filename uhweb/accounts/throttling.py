"""Limits on guessing passwords and on making accounts."""

from datetime import timedelta
from typing import Any

from django.conf import settings
from django.contrib.auth import authenticate
from django.contrib.auth.models import User
from django.http import HttpRequest, HttpResponse

from campaigns.errors import Refusal
from campaigns.rates import TooMany, count_use
from uhweb.accounts.names import name_key
from uhweb.accounts.selectors import user_named


def user_with_password(request: HttpRequest, *, name: str, password: str) -> User:
    """django-axes counts the failures, with every spelling of a name as one."""
    known = user_named(name)
    username = known.username if known else name_key(name)
    user = authenticate(request, username=username, password=password)
    if isinstance(user, User):
        return user
    if getattr(request, "axes_locked_out", False):
        minutes = settings.AXES_COOLOFF_TIME // timedelta(minutes=1)
        raise TooMany(
            f"Too many tries. Wait {minutes} minutes, or ask your Judge for a sign-in link.",
            field="password",
        )
    raise Refusal("That name and password do not match.", field="password")


def keep_reply(request: HttpRequest, reply: HttpResponse, credentials: Any) -> HttpResponse:
    """What django-axes answers on a lockout: the refusal that is on its way already."""
    return reply


def count_sign_up(request: HttpRequest) -> None:
    refusal = "There have been too many sign-ups from this address. Try again later."
    count_use("sign-up", request.META.get("REMOTE_ADDR"), refusal=refusal)
