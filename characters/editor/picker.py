"""Searching a catalog from the editor, and adding a row for what was picked."""

from typing import Any
from uuid import UUID

from django import forms
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_GET

from campaigns.models import NAME_LENGTH
from campaigns.seats import seat_at
from campaigns.web.actions import cleaned
from campaigns.web.fields import LineField
from characters.custom.selectors import shelves_of
from characters.editor.rows import row_for
from characters.editor.sheet import ROW_KINDS

RESULTS_SHOWN = 8


class ListQuery(forms.Form):
    list = forms.RegexField(rf"^([a-z]+-[0-9a-f]+-){{0,2}}({'|'.join(ROW_KINDS)})$", max_length=99)
    name = LineField(required=False)
    best = forms.BooleanField(required=False)
    every = forms.BooleanField(required=False)


@require_GET
def search(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    seat = seat_at(request, campaign_id)
    query = cleaned(ListQuery(request.GET))
    text = request.GET.get(f"{query['list']}-search", "").strip()[:NAME_LENGTH]
    shelf = shelves_of(seat).get(query["list"].rpartition("-")[2])
    found = shelf.search(text) if shelf else []
    shown = found if query["every"] else found[:RESULTS_SHOWN]
    context = {
        "seat": seat,
        "list": query["list"],
        "text": text,
        "entries": shown,
        "more": len(found) - len(shown),
        "custom": bool(text and shelf and not shelf.find(text)),
    }
    return render(request, "characters/editor/results.html", context)


@require_GET
def new_row(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    """With `best`, the name is a search, and its first result is taken."""
    seat = seat_at(request, campaign_id)
    query = cleaned(ListQuery(request.GET))
    kind, name = ROW_KINDS[query["list"].rpartition("-")[2]], query["name"]
    item: Any = {}
    if kind.catalog:
        shelf = shelves_of(seat)[kind.catalog]
        found = shelf.search(name) if query["best"] else []
        item = shelf.item(found[0].name if found else name)
    row = row_for(query["list"], kind, item, seat.campaign.edition)
    context = {"seat": seat, "row": row, "fresh": True}
    return render(request, "characters/editor/rows.html#row", context)
