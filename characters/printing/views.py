from uuid import UUID

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_GET

from campaigns.seats import seat_at
from characters.access import character_at
from characters.printing.columns import COLORS, SHIFTING_RANKS, universal_table
from characters.printing.forms import CardsForm, PrintForm
from characters.printing.selectors import printable_npcs, printout_of, stunts_to_print

COPIES_ON_A_CARD = 6


@require_GET
def sheet(request: HttpRequest, character_id: UUID) -> HttpResponse:
    seat, character = character_at(request, character_id)
    form = PrintForm(request.GET, seat, [character])
    context = {
        "seat": seat,
        "form": form,
        "printout": printout_of(seat, character, form.secrets()),
        "stunts": stunts_to_print(seat, character),
        "colors": COLORS,
        "ranks": SHIFTING_RANKS,
        "universal_table": universal_table(),
    }
    return render(request, "printing/sheet.html", context)


@require_GET
def cards(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    seat = seat_at(request, campaign_id)
    form = CardsForm(request.GET, seat, printable_npcs(seat))
    secrets = form.secrets()
    context = {
        "seat": seat,
        "form": form,
        "printouts": [printout_of(seat, npc, secrets) for npc in form.chosen()],
        "colors": COLORS,
        "copies": range(1, COPIES_ON_A_CARD + 1),
    }
    return render(request, "printing/cards.html", context)
