from uuid import UUID

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_http_methods, require_POST

from campaigns import services
from campaigns.forms import ArchiveForm, EntryForm, NewCampaignForm, SettingsForm, settings_of
from campaigns.journal import undo
from campaigns.seats import action_key_of, judge_at, seat_at, user_of
from campaigns.web.actions import cleaned, done


@require_http_methods(["GET", "POST"])
def new_campaign(request: HttpRequest) -> HttpResponse:
    if request.method == "GET":
        return render(request, "campaigns/new.html", {"form": NewCampaignForm()})
    seat = services.create_campaign(
        user=user_of(request),
        action_key=action_key_of(request),
        **cleaned(NewCampaignForm(request.POST)),
    )
    return done(request, seat.campaign.get_absolute_url())


@require_http_methods(["GET", "POST"])
def campaign_settings(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    seat = judge_at(request, campaign_id)
    campaign = seat.campaign
    if request.method == "GET":
        form = SettingsForm(initial=settings_of(campaign))
        return render(request, "campaigns/settings.html", {"seat": seat, "form": form})
    form = SettingsForm(request.POST, initial=settings_of(campaign))
    data = cleaned(form)
    services.change_settings(
        seat=seat, name=data["name"], edition=data["edition"], options=form.chosen_options()
    )
    messages.success(request, "Settings saved.")
    return done(request, campaign.get_absolute_url())


@require_POST
def archive(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    seat = judge_at(request, campaign_id)
    services.change_settings(seat=seat, **cleaned(ArchiveForm(request.POST)))
    return done(request)


@require_POST
def undo_entry(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    seat = seat_at(request, campaign_id)
    undo.undo(seat=seat, entry_id=cleaned(EntryForm(request.POST))["entry"])
    return done(request)


@require_POST
def redo_entry(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    seat = judge_at(request, campaign_id)
    undo.redo(seat=seat, entry_id=cleaned(EntryForm(request.POST))["entry"])
    return done(request)
