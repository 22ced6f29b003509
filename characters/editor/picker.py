"""Searching a catalog from the editor, and adding a row for what was picked."""

from typing import Any
from uuid import UUID

from django import forms
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_GET
from django_htmx.http import reswap, retarget
from msgspec.structs import replace

from campaigns.errors import Refusal
from campaigns.models import NAME_LENGTH
from campaigns.seats import Seat, seat_at
from campaigns.web.actions import cleaned
from campaigns.web.fields import LineField
from characters.custom.selectors import Shelf, shelves_of
from characters.editing.sections import has_list
from characters.editor.rows import row_for
from characters.editor.sheet import ROW_KINDS
from rules.build import Limitation, Reward
from rules.playable import playable_item

RESULTS_SHOWN = 8


class ListQuery(forms.Form):
    list = forms.RegexField(rf"^([a-z]+-[0-9a-f]+-){{0,2}}({'|'.join(ROW_KINDS)})$", max_length=99)
    name = LineField(required=False)
    best = forms.BooleanField(required=False)
    every = forms.BooleanField(required=False)
    by_points = forms.BooleanField(required=False)


@require_GET
def search(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    seat = seat_at(request, campaign_id)
    query = cleaned(ListQuery(request.GET))
    text = request.GET.get(f"{query['list']}-search", "").strip()[:NAME_LENGTH]
    shelf = shelves_of(seat).get(query["list"].rpartition("-")[2])
    context = _results(seat, query, shelf, text)
    return render(request, "characters/editor/results.html", context)


def _results(seat: Seat, query: dict[str, Any], shelf: Shelf | None, text: str) -> dict[str, Any]:
    found = shelf.search(text) if shelf else []
    shown = found if query["every"] else found[:RESULTS_SHOWN]
    return {
        "seat": seat,
        "list": query["list"],
        "text": text,
        "entries": shown,
        "best": shelf.meant_by(text) if shelf and text else None,
        "more": len(found) - len(shown),
        "custom": bool(text and shelf and not shelf.find(text)),
    }


@require_GET
def new_row(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    """With `best`, the name is a search. One with only loose matches gets those, and no row."""
    seat = seat_at(request, campaign_id)
    query = cleaned(ListQuery(request.GET))
    kind, name = ROW_KINDS[query["list"].rpartition("-")[2]], query["name"]
    if not has_list(query["list"], seat.campaign.edition):
        raise Refusal("This edition has no such list. Reload the page.")
    item: Any = {}
    if kind.catalog:
        shelf = shelves_of(seat)[kind.catalog]
        if query["best"]:
            results = _results(seat, query, shelf, name)
            if results["best"]:
                name = results["best"].name
            elif results["entries"]:
                results["unsure"] = True
                reply = render(request, "characters/editor/results.html", results)
                return reswap(retarget(reply, "find .results"), "innerHTML")
        if not shelf.offers(name):
            field = f"{query['list']}-search"
            raise Refusal("This edition has no rank conditionals.", field=field)
        item = playable_item(shelf.item(name), shelf.edition)
        if isinstance(item, Limitation):
            item = replace(item, earns=Reward.POINT if query["by_points"] else None)
    row = row_for(query["list"], kind, item, seat.campaign.edition)
    context = {"seat": seat, "row": row, "fresh": True}
    return render(request, "characters/editor/rows.html#row", context)
