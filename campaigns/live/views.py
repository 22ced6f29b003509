from uuid import UUID

from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_GET

from campaigns.live.streams import SCOPE_KEY
from campaigns.live.watcher import Subscription
from campaigns.seats import seat_at


@require_GET
def stream(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    """Under WSGI the 204 reaches the browser, which then polls instead."""
    seat = seat_at(request, campaign_id)
    subscriptions = getattr(request, "scope", {}).get(SCOPE_KEY)
    if subscriptions is not None:
        subscriptions.append(Subscription(seat.campaign.pk, seat.is_judge, seat.revision))
    return HttpResponse(status=204)


@require_GET
def revision(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    return HttpResponse(str(seat_at(request, campaign_id).revision), content_type="text/plain")
