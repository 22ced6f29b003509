"""Limits on guessing passwords and on making accounts."""

from datetime import timedelta
from typing import Any

from django.conf import settings
from django.contrib.auth import authenticate
from django.contrib.auth.models import User
from django.http import HttpRequest, HttpResponse
from rest_framework.request import Request
from rest_framework.throttling import SimpleRateThrottle
from rest_framework.views import APIView

from campaigns.errors import Refusal
from uhweb.accounts.names import name_key
from uhweb.accounts.selectors import user_named


class TooMany(Refusal):
    status = 429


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


class _SignUpThrottle(SimpleRateThrottle):
    scope = "sign-up"

    def get_cache_key(self, request: Request, view: APIView) -> str:
        return f"sign-up:{self.get_ident(request)}"


def count_sign_up(request: HttpRequest) -> None:
    if not _SignUpThrottle().allow_request(Request(request), APIView()):
        raise TooMany("There have been too many sign-ups from this address. Try again later.")
