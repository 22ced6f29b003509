from uuid import UUID

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_GET

from campaigns.forms import SettingsForm, settings_of
from campaigns.seats import judge_at
from uhweb.editions.selectors import forecast


@require_GET
def preview(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    """What the rules chosen in Settings would change, and the options that go with them."""
    seat = judge_at(request, campaign_id)
    form = SettingsForm(request.GET, initial=settings_of(seat.campaign)).redrawn()
    change = forecast(seat, form.rules.key, form.house_rule_values())
    return render(request, "campaigns/edition_change.html", {"form": form, "change": change})
