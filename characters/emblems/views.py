from uuid import UUID

from django.contrib.auth.decorators import login_not_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_GET, require_http_methods

from campaigns.web.actions import cleaned, done, is_htmx, render_panel
from characters.access import kept_at
from characters.emblems.forms import SEARCH_LENGTH, EmblemForm
from characters.emblems.selectors import offered_icons
from characters.emblems.services import set_emblem
from characters.faces.emblems import Emblem, emblem_of
from characters.faces.library import LOOKS

_PANEL = "emblems/picker.html"
_PARTS = {"emblem-icons": "#icons", "emblem-preview": "#preview"}
"""By the element that asks to be filled."""


@require_http_methods(["GET", "POST"])
def change_emblem(request: HttpRequest, character_id: UUID) -> HttpResponse:
    seat, character = kept_at(request, character_id)
    if request.method == "POST":
        chosen = {} if "reset" in request.POST else cleaned(EmblemForm(request.POST))
        set_emblem(seat=seat, character_id=character_id, **chosen)
        return done(request)
    now, tried = emblem_of(character), cleaned(EmblemForm(request.GET))
    emblem = Emblem(tried["icon"] or now.icon, tried["colors"] or now.colors)
    search = request.GET.get("q", "")[:SEARCH_LENGTH]
    icons = offered_icons(character, search)
    context = {
        "seat": seat,
        "character": character,
        "chosen": emblem,
        "face": emblem.face(foe=character.is_npc),
        "search": search,
        "icons": icons,
        "chosen_in_view": any(choice.key == emblem.icon for choice in icons),
        "palettes": LOOKS.colors,
        "title": "Emblem",
        "back": character.get_absolute_url(),
    }
    if is_htmx(request) and (part := _PARTS.get(request.headers.get("HX-Target", ""))):
        return render(request, _PANEL + part, context)
    return render_panel(request, _PANEL, context)


@login_not_required
@require_GET
def credits_page(request: HttpRequest) -> HttpResponse:
    return render(request, "emblems/credits.html")
