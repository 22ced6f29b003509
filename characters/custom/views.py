from typing import Any
from uuid import UUID

from django import forms
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_GET, require_http_methods, require_POST
from django_htmx.http import reswap, retarget

from campaigns.errors import Refusal
from campaigns.seats import Seat, judge_at, seat_at
from campaigns.web.actions import cleaned, done, render_panel
from campaigns.web.fields import LineField
from campaigns.web.previews import previewed
from characters.custom.composing import Composer
from characters.custom.effects import EFFECT_FORMS, Effect, read_mechanic
from characters.custom.selectors import shelves_of
from characters.custom.services import remove_entry
from characters.custom.starters import FOR_AN_ENTRY
from characters.sheet.rows import item_rows
from rules.build import ITEM_TYPES
from rules.mechanics import MAX_NESTING, Mechanic

ELEMENT_ID = r"^[a-z0-9-]{1,120}$"
KINDS = [(kind, form.title, form.example) for kind, form in EFFECT_FORMS.items()]
PANEL = "characters/editor/effect_panel.html"
SIMILAR_SHOWN = 8


class EffectPlace(forms.Form):
    """Which row of the editor an effect is for and, when one is being changed, which it is."""

    row = forms.RegexField(ELEMENT_ID)
    slot = forms.RegexField(ELEMENT_ID, required=False)
    kind = forms.CharField(required=False)
    was = forms.CharField(required=False)
    path = forms.RegexField(rf"^[0-9]{{1,2}}(\.[0-9]{{1,2}}){{0,{MAX_NESTING}}}$", required=False)
    go = forms.CharField(required=False)
    like = LineField(required=False)


def _composer(seat: Seat, place: dict[str, Any]) -> Composer | None:
    starter = FOR_AN_ENTRY.find(place["kind"])
    if not (place["was"] or starter):
        return None
    effect = starter.part if starter and not place["was"] else read_mechanic(place["was"])
    path = tuple(map(int, filter(None, place["path"].split("."))))
    return Composer(effect, path, seat.campaign.edition)


def _lines(request: HttpRequest, seat: Seat, row: str, *mechanics: Mechanic) -> HttpResponse:
    effects = [Effect.of(row, mechanic, seat.campaign.edition) for mechanic in mechanics]
    return render(request, f"{PANEL}#lines", {"seat": seat, "effects": effects})


def _panel(seat: Seat, place: dict[str, Any], composer: Composer | None) -> dict[str, Any]:
    context = place | {"seat": seat, "title": "Effect", "menu": FOR_AN_ENTRY, "composer": composer}
    return context | ({"forms": composer.forms()} if composer else {})


@require_http_methods(["GET", "POST"])
def effect(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    """Composes a line of the editor. Nothing is stored until the sheet is saved."""
    seat = seat_at(request, campaign_id)
    place = cleaned(EffectPlace(request.GET.dict() | request.POST.dict()))
    composer = _composer(seat, place)
    if request.method == "GET" or composer is None:
        return render_panel(request, PANEL, _panel(seat, place, composer))
    if place["go"] == "read":
        read = previewed(lambda: {"composer": composer.filled_in(request.POST)})
        return render(request, f"{PANEL}#sentence", read)
    filled = composer.filled_in(request.POST)
    if not place["go"]:
        return _lines(request, seat, place["row"], filled.effect)
    reply = render(request, PANEL, _panel(seat, place, filled.after(place["go"])))
    return reswap(retarget(reply, "#drawer-panel"), "innerHTML")


@require_http_methods(["GET", "POST"])
def similar(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    """Finds an entry like the one being written, and copies what it does."""
    seat = seat_at(request, campaign_id)
    place = cleaned(EffectPlace(request.GET.dict() | request.POST.dict()))
    lists = (word for word in reversed(place["row"].split("-")) if word in ITEM_TYPES)
    shelf = shelves_of(seat)[next(lists, "powers")]
    if request.method == "POST":
        entry = shelf.find(request.POST.get("pick", "")) or shelf.meant_by(place["like"])
        if entry is None:
            raise Refusal("Pick one from the list.", field="like")
        own = (m for m in entry.mechanics if not getattr(m, "stunt", False))
        return _lines(request, seat, place["row"], *own)
    found = [entry for entry in shelf.search(place["like"]) if entry.mechanics][:SIMILAR_SHOWN]
    context = place | {"seat": seat, "title": "Start from a similar one", "entries": found}
    template = "characters/editor/similar_panel.html"
    if "like" in request.GET:
        return render(request, f"{template}#found", context)
    return render_panel(request, template, context)


@require_GET
def entries(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    seat = seat_at(request, campaign_id)
    groups = {
        key: [(entry.id, *item_rows([entry.model], shelf.edition)) for entry in offered]
        for key, shelf in shelves_of(seat).items()
        if (offered := shelf.own_offered())
    }
    return render(request, "characters/custom_entries.html", {"seat": seat, "groups": groups})


@require_POST
def remove(request: HttpRequest, campaign_id: UUID, entry_id: UUID) -> HttpResponse:
    remove_entry(seat=judge_at(request, campaign_id), entry_id=entry_id)
    return done(request)
