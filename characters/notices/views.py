from uuid import UUID

from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_POST

from campaigns.web.actions import done
from characters.access import character_at
from characters.notices import services


@require_POST
def dismiss(request: HttpRequest, character_id: UUID, notice_id: UUID) -> HttpResponse:
    seat, _ = character_at(request, character_id)
    services.dismiss(seat=seat, character_id=character_id, notice_id=notice_id)
    return done(request)
