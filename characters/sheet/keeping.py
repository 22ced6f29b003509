"""The sheet's buttons for changing form, showing, archiving, copying and passing on."""

from uuid import UUID

from django import forms
from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_http_methods, require_POST

from campaigns.selectors import members
from campaigns.web.actions import cleaned, done, render_panel
from campaigns.web.fields import LineField
from characters import ownership, services
from characters.access import character_at, controlled_at, kept_at
from characters.copying import copy_character
from characters.editing.services import take_form
from characters.models import Visibility


class HandOverForm(forms.Form):
    player = LineField(max_length=150, required=False)
    lend = forms.BooleanField(required=False)


class VisibilityForm(forms.Form):
    visibility = forms.ChoiceField(choices=Visibility.choices)


@require_POST
def change_form(request: HttpRequest, character_id: UUID) -> HttpResponse:
    seat, _ = controlled_at(request, character_id)
    take_form(seat=seat, character_id=character_id, form_id=request.POST.get("form_id", ""))
    return done(request)


@require_POST
def duplicate(request: HttpRequest, character_id: UUID) -> HttpResponse:
    seat, _ = kept_at(request, character_id)
    return done(request, copy_character(seat=seat, character_id=character_id).get_absolute_url())


@require_http_methods(["GET", "POST"])
def hand_over(request: HttpRequest, character_id: UUID) -> HttpResponse:
    seat, character = kept_at(request, character_id)
    if request.method == "POST":
        choice = cleaned(HandOverForm(request.POST))
        ownership.hand_over(seat=seat, character_id=character_id, **choice)
        return done(request)
    keeper = character.lender or character.owner
    context = {
        "seat": seat,
        "character": character,
        "keeper": keeper,
        "others": [member.user for member in members(seat) if member.user != keeper],
        "title": "Hand over or lend",
        "back": character.get_absolute_url(),
    }
    return render_panel(request, "characters/hand_over_panel.html", context)


@require_POST
def end_loan(request: HttpRequest, character_id: UUID) -> HttpResponse:
    seat, _ = controlled_at(request, character_id)
    ownership.end_loan(seat=seat, character_id=character_id)
    return done(request)


@require_POST
def visibility(request: HttpRequest, character_id: UUID) -> HttpResponse:
    seat, _ = controlled_at(request, character_id)
    chosen = cleaned(VisibilityForm(request.POST))["visibility"]
    services.set_visibility(seat=seat, character_id=character_id, visibility=chosen)
    return done(request)


@require_POST
def archive(request: HttpRequest, character_id: UUID) -> HttpResponse:
    seat, _ = controlled_at(request, character_id)
    services.set_archived(seat=seat, character_id=character_id, archived="back" not in request.POST)
    return done(request)


@require_POST
def offer(request: HttpRequest, character_id: UUID) -> HttpResponse:
    seat, _ = controlled_at(request, character_id)
    ownership.set_offered(seat=seat, character_id=character_id, offered="back" not in request.POST)
    return done(request)


@require_POST
def claim(request: HttpRequest, character_id: UUID) -> HttpResponse:
    seat, character = character_at(request, character_id)
    ownership.claim(seat=seat, character_id=character_id)
    return done(request, character.get_absolute_url())
