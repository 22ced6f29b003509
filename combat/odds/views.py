from uuid import UUID

from django import forms
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_http_methods

from campaigns.web.actions import cleaned, done, is_htmx, render_panel
from combat.access import encounter_for, judged_at
from combat.odds import services
from combat.odds.selectors import latest_report
from rules.odds.simulation import MAX_FIGHTS

PANEL = "combat/odds.html"


class OddsForm(forms.Form):
    karma = forms.BooleanField(required=False, label="Everyone spends Karma")
    fights = forms.IntegerField(min_value=1, max_value=MAX_FIGHTS, initial=1000)
    seed = forms.IntegerField(
        min_value=0, max_value=2**63 - 1, required=False, label="Seed, to repeat a run"
    )


@require_http_methods(["GET", "POST"])
def odds(request: HttpRequest, encounter_id: UUID) -> HttpResponse:
    seat = judged_at(request, encounter_id)
    if request.method == "POST" and "cancel" in request.POST:
        services.cancel_run(seat=seat, encounter_id=encounter_id)
    elif request.method == "POST":
        chosen = cleaned(OddsForm(request.POST))
        run = services.plan_run(seat=seat, encounter_id=encounter_id, **chosen)
        services.see_through_in_background(run)
    if request.method == "POST" and not is_htmx(request):
        return done(request)
    encounter = encounter_for(seat, encounter_id)
    context = {
        "seat": seat,
        "encounter": encounter,
        "report": latest_report(seat, encounter_id),
        "form": OddsForm(auto_id="odds-%s"),
        "title": "Fight odds",
        "back": encounter.get_absolute_url(),
    }
    if request.method == "POST" or "progress" in request.GET:
        return render(request, f"{PANEL}#report", context)
    return render_panel(request, PANEL, context)
