from django.http import HttpRequest, JsonResponse
from django.views.decorators.http import require_GET

from campaigns.jobs import board
from campaigns.jobs.middleware import progress_key


@require_GET
def progress(request: HttpRequest) -> JsonResponse:
    """How far the user's own request with the same `X-Job` has come. Empty if nothing is known."""
    key = progress_key(request)
    return JsonResponse((key and board.read(key)) or {})
