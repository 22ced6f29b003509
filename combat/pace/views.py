from uuid import UUID

from django import forms
from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_POST

from campaigns.web.actions import cleaned, done
from combat.access import judged_at
from combat.pace import services


class PaceForm(forms.Form):
    unasked = forms.BooleanField(
        required=False, help_text="The foes play themselves, and each turn starts the next."
    )


@require_POST
def play_foes(request: HttpRequest, encounter_id: UUID) -> HttpResponse:
    services.play_foes(seat=judged_at(request, encounter_id), encounter_id=encounter_id)
    return done(request)


@require_POST
def pace(request: HttpRequest, encounter_id: UUID) -> HttpResponse:
    seat = judged_at(request, encounter_id)
    services.set_pace(seat=seat, encounter_id=encounter_id, **cleaned(PaceForm(request.POST)))
    return done(request)
