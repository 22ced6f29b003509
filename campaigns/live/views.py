from uuid import UUID

from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_GET

from campaigns.live.streams import ENVIRON_KEY, SCOPE_KEY
from campaigns.live.watcher import Subscription
from campaigns.seats import Seat, seat_at


def stream_for(request: HttpRequest, seat: Seat) -> HttpResponse:
    """Where there is no stream to be had the 204 reaches the browser, which then polls instead."""
    subscriptions = request.META.get(ENVIRON_KEY, {}).get(SCOPE_KEY)
    if subscriptions is not None:
        subscriptions.append(
            Subscription(seat.campaign.pk, seat.is_judge, seat.revision, seat.user.pk)
        )
    return HttpResponse(status=204)


def revision_for(seat: Seat) -> HttpResponse:
    return HttpResponse(str(seat.revision), content_type="text/plain")


@require_GET
def stream(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    return stream_for(request, seat_at(request, campaign_id))


@require_GET
def revision(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    return revision_for(seat_at(request, campaign_id))
