from uuid import UUID

from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_POST

from campaigns.web.actions import done
from characters.access import controlled_at
from characters.downtime.services import set_care


@require_POST
def care(request: HttpRequest, character_id: UUID) -> HttpResponse:
    seat, _ = controlled_at(request, character_id)
    set_care(seat=seat, character_id=character_id, under_care="under_care" in request.POST)
    return done(request)
