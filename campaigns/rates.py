"""Limits on how often. The rates are in the settings, and each process counts for itself."""

from django.http import HttpRequest
from rest_framework.request import Request
from rest_framework.throttling import SimpleRateThrottle
from rest_framework.views import APIView

from campaigns.errors import Refusal


class TooMany(Refusal):
    status = 429


class _Throttle(SimpleRateThrottle):
    def __init__(self, scope: str, who: object) -> None:
        self.scope, self._who = scope, who
        super().__init__()

    def get_cache_key(self, request: Request, view: APIView) -> str:
        return f"{self.scope}:{self._who}"


def count_use(scope: str, who: object, *, refusal: str) -> None:
    if not _Throttle(scope, who).allow_request(Request(HttpRequest()), APIView()):
        raise TooMany(refusal)
