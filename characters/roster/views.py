from uuid import UUID

from django import forms
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_GET, require_http_methods

from campaigns.seats import seat_at
from campaigns.web.actions import cleaned, done, render_panel
from campaigns.web.fields import LineField
from characters.access import kept_at
from characters.roster.page import roster_context
from characters.roster.selectors import filing_of, labels_in_use
from characters.roster.services import set_labels


class LabelsForm(forms.Form):
    team = LineField(required=False, widget=forms.TextInput({"list": "teams"}))
    tags = LineField(required=False, max_length=400, help_text="With commas between: flier, tech")


@require_GET
def roster(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    context = roster_context(seat_at(request, campaign_id), request.GET)
    return render(request, "characters/roster.html", context)


@require_http_methods(["GET", "POST"])
def labels(request: HttpRequest, character_id: UUID) -> HttpResponse:
    seat, character = kept_at(request, character_id)
    if request.method == "POST":
        data = cleaned(LabelsForm(request.POST))
        set_labels(seat=seat, character_id=character_id, team=data["team"], tags=[data["tags"]])
        return done(request)
    filing = filing_of(seat, character)
    context = {
        "seat": seat,
        "character": character,
        "title": "Team and tags",
        "back": character.get_absolute_url(),
        "form": LabelsForm(initial={"team": filing.team, "tags": ", ".join(filing.tags)}),
        "teams": labels_in_use(seat)[0],
    }
    return render_panel(request, "roster/labels.html", context)
