from uuid import UUID

from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_http_methods

from campaigns.web.actions import done, render_panel
from characters.access import controlled_at
from characters.health.forms import TreatmentForm
from characters.health.services import treat_character
from characters.selectors import card_of


@require_http_methods(["GET", "POST"])
def health(request: HttpRequest, character_id: UUID) -> HttpResponse:
    seat, character = controlled_at(request, character_id)
    if request.method == "POST":
        form = TreatmentForm(request.POST)
        treat_character(
            seat=seat, character_id=character_id, treatment=form.treatment(), dice=form.dice()
        )
        return done(request)
    context = {
        "seat": seat,
        "card": card_of(seat, character),
        "form": TreatmentForm(),
        "healing": "heal" in request.GET,
        "title": f"{character.name}’s Health",
        "back": character.get_absolute_url(),
    }
    return render_panel(request, "characters/health_panel.html", context)
