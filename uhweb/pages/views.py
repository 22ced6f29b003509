from uuid import UUID

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_GET

from campaigns.seats import seat_at, user_of
from campaigns.selectors import memberships_of


@require_GET
def home(request: HttpRequest) -> HttpResponse:
    return render(request, "pages/home.html", {"memberships": memberships_of(user_of(request))})


@require_GET
def campaign(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    return render(request, "pages/campaign.html", {"seat": seat_at(request, campaign_id)})
