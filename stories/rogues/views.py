from uuid import UUID

from django import forms
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_GET, require_http_methods

from campaigns.seats import seat_at
from campaigns.web.actions import cleaned, done
from stories.rogues.models import Fate
from stories.rogues.selectors import gallery, meetings_told, rogue_at, sheets_behind
from stories.rogues.services import set_fate

ON_A_PAGE = 60


class FateForm(forms.Form):
    fate = forms.ChoiceField(choices=Fate.choices)
    was = forms.ChoiceField(choices=Fate.choices, required=False)


@require_GET
def rogues(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    seat = seat_at(request, campaign_id)
    listed = sorted(gallery(seat), key=lambda rogue: rogue.fate is Fate.LEFT_OUT)
    page = Paginator(listed, ON_A_PAGE).get_page(request.GET.get("page"))
    return render(request, "stories/rogues/gallery.html", {"seat": seat, "page": page})


@require_http_methods(["GET", "POST"])
def rogue(request: HttpRequest, rogue_id: UUID) -> HttpResponse:
    seat, found = rogue_at(request, rogue_id)
    if request.method == "POST":
        seat.require_judge()
        set_fate(seat=seat, rogue_id=rogue_id, **cleaned(FateForm(request.POST)))
        return done(request)
    context = {
        "seat": seat,
        "rogue": found,
        "meetings": meetings_told(seat.campaign, found),
        "sheets": sheets_behind(seat, found),
        "fates": list(Fate),
    }
    return render(request, "stories/rogues/rogue.html", context)
