from uuid import UUID

from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_http_methods

from campaigns.web.actions import cleaned, done, render_panel
from characters.access import judged_at
from characters.bodies import played_build_of
from characters.popularity.forms import PopularityForm
from characters.popularity.services import Verdict, change_popularity
from rules.popularity import REPUTES, scores_of


@require_http_methods(["GET", "POST"])
def popularity(request: HttpRequest, character_id: UUID) -> HttpResponse:
    seat, character = judged_at(request, character_id)
    if request.method == "POST":
        verdict = Verdict(characters=[character_id], **cleaned(PopularityForm(request.POST)))
        change_popularity(seat=seat, verdict=verdict)
        return done(request)
    context = {
        "seat": seat,
        "character": character,
        "scores": scores_of(played_build_of(character)).items(),
        "reputes": REPUTES.values(),
        "form": PopularityForm(),
        "title": "Popularity",
        "back": character.get_absolute_url(),
    }
    return render_panel(request, "downtime/popularity.html", context)
