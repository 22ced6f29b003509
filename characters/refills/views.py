from uuid import UUID

from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_POST

from campaigns.web.actions import done
from characters.access import judged_at
from characters.refills.services import refill_item


@require_POST
def refill(request: HttpRequest, character_id: UUID) -> HttpResponse:
    seat, _ = judged_at(request, character_id)
    refill_item(seat=seat, character_id=character_id, item=request.POST.get("item", ""))
    return done(request)
