from typing import Any
from uuid import UUID

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_GET

from campaigns.journal import reading
from characters import selectors
from characters.access import character_at
from characters.inquiries.selectors import inquiries_for
from characters.models import Visibility
from characters.rolls.selectors import karma_question
from characters.sheet.selectors import sheet_of, undo_on_sheet

RECENT_ENTRIES = 6
RECENT_ANSWERS = 3


@require_GET
def sheet(request: HttpRequest, character_id: UUID) -> HttpResponse:
    seat, character = character_at(request, character_id)
    card = selectors.card_of(seat, character)
    context: dict[str, Any] = {"seat": seat, "card": card, "visibilities": Visibility.choices}
    if card.numbers:
        recent = reading.entries_about(seat, character.pk).filter(routine=False)
        context |= {
            "character": character,
            "sheet": sheet_of(seat, character, card.numbers.body),
            "stories": reading.stories(seat, recent[:RECENT_ENTRIES]),
            "undo": undo_on_sheet(seat, character),
            "question": karma_question(character) if seat.is_judge else None,
        }
    if card.controlled:
        context["inquiries"] = inquiries_for(seat).filter(character=character)[:RECENT_ANSWERS]
    return render(request, "characters/sheet.html", context)
