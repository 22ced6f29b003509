from uuid import UUID

from django import forms
from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_http_methods

from campaigns.web.actions import cleaned, done, render_panel
from campaigns.web.fields import LineField
from characters.access import character_at
from characters.karma.services import MAX_AWARD, adjust_karma


class KarmaForm(forms.Form):
    amount = forms.IntegerField(min_value=1, max_value=MAX_AWARD)
    reason = LineField(required=False, label="What for (optional)")
    take = forms.BooleanField(required=False)


@require_http_methods(["GET", "POST"])
def karma(request: HttpRequest, character_id: UUID) -> HttpResponse:
    seat, character = character_at(request, character_id)
    seat.require_judge()
    if request.method == "GET":
        context = {"seat": seat, "character": character, "form": KarmaForm(), "title": "Karma"}
        return render_panel(request, "characters/karma_panel.html", context)
    data = cleaned(KarmaForm(request.POST))
    amount = -data["amount"] if data["take"] else data["amount"]
    adjust_karma(seat=seat, character_id=character_id, amount=amount, reason=data["reason"])
    return done(request)
