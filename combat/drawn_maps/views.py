from uuid import UUID

from django import forms
from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_POST

from campaigns.web.actions import cleaned, done
from combat.access import judged_at
from combat.drawn_maps.services import use_drawn_map
from combat.maps.drawn import DRAWN_MAPS


class DrawnMapForm(forms.Form):
    drawn = forms.TypedChoiceField(choices=[(key, plan.name) for key, plan in DRAWN_MAPS.items()])


@require_POST
def use_drawn(request: HttpRequest, encounter_id: UUID) -> HttpResponse:
    seat = judged_at(request, encounter_id)
    use_drawn_map(seat=seat, encounter_id=encounter_id, **cleaned(DrawnMapForm(request.POST)))
    return done(request)
