from typing import Any
from uuid import UUID

from django.http import Http404, HttpRequest, HttpResponse
from django.views.decorators.http import require_GET

from campaigns.seats import Seat, seat_at
from stories.pictures.services import load
from stories.subjects import subject_of


def picture_reply(seat: Seat, row: Any, digest: str) -> HttpResponse:
    webp = load(seat.campaign.pk, digest) if getattr(row, "picture", "") == digest else None
    if webp is None:
        raise Http404
    headers = {"Cache-Control": "private, max-age=31536000, immutable"}
    return HttpResponse(webp, content_type="image/webp", headers=headers)


@require_GET
def picture(
    request: HttpRequest, campaign_id: UUID, kind: str, row_id: UUID, digest: str
) -> HttpResponse:
    seat, subject = seat_at(request, campaign_id), subject_of(kind)
    return picture_reply(seat, subject and subject.among(seat, [row_id]).first(), digest)
