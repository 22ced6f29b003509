from uuid import UUID

from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_POST

from campaigns.web.actions import done
from characters.access import controlled_at
from characters.attendance.services import set_here_tonight


@require_POST
def here_tonight(request: HttpRequest, character_id: UUID) -> HttpResponse:
    seat, _ = controlled_at(request, character_id)
    set_here_tonight(seat=seat, character_id=character_id, here="here" in request.POST)
    return done(request)
