from uuid import UUID

from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_http_methods

from campaigns.errors import Refusal
from campaigns.web.actions import cleaned, done, render_panel
from characters.access import controlled_at
from stories.week.forms import PickForm
from stories.week.selectors import known_leads, weeks_of
from stories.week.services import pick_week


@require_http_methods(["GET", "POST"])
def week(request: HttpRequest, character_id: UUID) -> HttpResponse:
    seat, hero = controlled_at(request, character_id)
    if request.method == "POST":
        data = cleaned(PickForm(request.POST))
        if "clear" in request.POST:
            data["pursuit"] = ""
        elif not data["pursuit"]:
            raise Refusal("Choose one.", field="pursuit")
        pick_week(seat=seat, character_id=character_id, **data)
        return done(request)
    (coming,) = weeks_of(seat, [hero])
    context = {
        "seat": seat,
        "week": coming,
        "form": PickForm(initial={"detail": coming.detail}, auto_id="week-%s"),
        "leads": known_leads(seat),
        "title": "The week ahead",
        "back": seat.campaign.get_absolute_url(),
    }
    return render_panel(request, "stories/week/pick.html", context)
