from typing import Any
from uuid import UUID

from django import forms
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_GET, require_POST

from campaigns.journal import reading
from campaigns.web.actions import cleaned, done
from characters import ownership, selectors, services
from characters.access import character_at, controlled_at
from characters.models import Visibility
from characters.rolls.selectors import karma_question
from characters.sheet.selectors import sheet_of, undo_on_sheet

RECENT_ENTRIES = 6


class VisibilityForm(forms.Form):
    visibility = forms.ChoiceField(choices=Visibility.choices)


@require_GET
def sheet(request: HttpRequest, character_id: UUID) -> HttpResponse:
    seat, character = character_at(request, character_id)
    card = selectors.card_of(seat, character)
    context: dict[str, Any] = {"seat": seat, "card": card, "visibilities": Visibility.choices}
    if card.numbers:
        recent = reading.entries_about(seat, character.pk).filter(routine=False)
        context |= {
            "sheet": sheet_of(seat, character, card.numbers.body),
            "stories": reading.stories(seat, recent[:RECENT_ENTRIES]),
            "undo": undo_on_sheet(seat, character),
            "question": karma_question(character) if seat.is_judge else None,
        }
    return render(request, "characters/sheet.html", context)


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
