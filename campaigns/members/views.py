from uuid import UUID

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.views.decorators.http import require_GET, require_POST

from campaigns import seats, selectors
from campaigns.members import services
from campaigns.models import Role
from campaigns.seats import judge_at, seat_at
from campaigns.web.actions import cleaned, done


class RoleForm(forms.Form):
    role = forms.ChoiceField(choices=Role.choices)


@require_GET
def members(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    seat = seat_at(request, campaign_id)
    everyone = list(selectors.members(seat))
    judges = sum(member.role == Role.JUDGE for member in everyone)
    context = {"seat": seat, "members": everyone, "only_judge": seat.is_judge and judges == 1}
    return render(request, "campaigns/members.html", context)


@require_POST
def set_role(request: HttpRequest, campaign_id: UUID, member_id: UUID) -> HttpResponse:
    seat = judge_at(request, campaign_id)
    services.set_role(seat=seat, member_id=member_id, **cleaned(RoleForm(request.POST)))
    return done(request)


@require_POST
def hand_over(request: HttpRequest, campaign_id: UUID, member_id: UUID) -> HttpResponse:
    services.hand_over(seat=judge_at(request, campaign_id), member_id=member_id)
    return done(request)


@require_POST
def remove(request: HttpRequest, campaign_id: UUID, member_id: UUID) -> HttpResponse:
    services.remove_member(seat=judge_at(request, campaign_id), member_id=member_id)
    return done(request)


@require_POST
def leave(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    seat = seat_at(request, campaign_id)
    services.leave(seat=seat)
    messages.success(request, f"You have left {seat.campaign.name}.")
    return done(request, reverse("home"))


@require_POST
def view_as(request: HttpRequest, campaign_id: UUID, member_id: UUID) -> HttpResponse:
    seats.view_as(request, campaign_id, member_id)
    return done(request, reverse("campaign", args=[campaign_id]))


@require_POST
def stop_viewing(request: HttpRequest) -> HttpResponse:
    viewed = request.session.get(seats.VIEW_AS)
    seats.stop_viewing(request)
    return done(request, reverse("members", args=[viewed["campaign"]]) if viewed else "/")
