from typing import Any
from uuid import UUID

from django import forms
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.views.decorators.http import require_GET, require_http_methods, require_POST

from campaigns.journal.writing import writing
from campaigns.models import NAME_LENGTH
from campaigns.seats import Seat, seat_at
from campaigns.web.actions import cleaned, done
from campaigns.web.fields import LineField
from characters.access import kept_at
from characters.custom.selectors import shelves_of
from characters.custom.services import keep_entry
from characters.editing.sections import LISTED, build_in, story_in
from characters.editing.services import EditConflict, edit_sheet
from characters.editing.wording import difference
from characters.editor.rows import row_for
from characters.editor.sheet import ROW_KINDS, Editor
from characters.models import Kind
from characters.services import create_character
from characters.sheet.figures import figures_of, warnings_for
from rules.ranks import LADDER

RESULTS_SHOWN = 8
ORIGINS = ("Altered Human", "Mutant", "Hi-Tech", "Robot", "Alien", "Normal Human")


class ListQuery(forms.Form):
    list = forms.RegexField(rf"^([a-z]+-[0-9a-f]+-){{0,2}}({'|'.join(ROW_KINDS)})$", max_length=99)
    name = LineField(required=False)
    best = forms.BooleanField(required=False)
    every = forms.BooleanField(required=False)


@require_http_methods(["GET", "POST"])
def new_character(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    seat = seat_at(request, campaign_id)
    kind = Kind.NPC if seat.is_judge and request.GET.get("kind") == Kind.NPC else Kind.HERO
    editor = Editor(seat, None, _posted(request), kind)
    if request.method == "GET" or "resume" in request.POST:
        return _page(request, seat, editor)
    editor.check()
    assert editor.opening is not None
    values = editor.values()
    with writing(seat):
        character = create_character(
            seat=seat,
            name=values["name"],
            unique=values["unique"],
            build=build_in(values),
            story=story_in(values),
            **editor.opening.values(),
        )
        _keep_entries(seat, editor)
    return done(request, character.get_absolute_url())


@require_http_methods(["GET", "POST"])
def edit_character(request: HttpRequest, character_id: UUID) -> HttpResponse:
    seat, character = kept_at(request, character_id)
    editor = Editor(seat, character, _posted(request))
    if request.method == "GET" or "resume" in request.POST:
        return _page(request, seat, editor)
    editor.check()
    typed, versions = editor.values(), editor.versions_to_replace()
    try:
        with writing(seat):
            edit_sheet(seat=seat, character_id=character_id, changes=typed, versions=versions)
            _keep_entries(seat, editor)
    except EditConflict as conflict:
        clashes = [
            (difference(s, conflict.saved, typed, editor.edition), s.version(conflict.saved))
            for s in conflict.sections
        ]
        return render(request, "characters/editor/conflict.html", {"clashes": clashes}, status=409)
    return done(request, character.get_absolute_url())


def _posted(request: HttpRequest) -> Any:
    return request.POST if request.method == "POST" else None


def _keep_entries(seat: Seat, editor: Editor) -> None:
    for catalog, item in editor.entries_to_keep():
        keep_entry(seat=seat, catalog=catalog, item=item)


def _page(request: HttpRequest, seat: Seat, editor: Editor) -> HttpResponse:
    """With `resume`, the browser has sent back a draft, and gets the fields filled in with it."""
    character, campaign_id = editor.character, seat.campaign.pk
    context = {
        "seat": seat,
        "editor": editor,
        "character": character,
        "lists": [editor.parts[key].lists[key] for key in LISTED],
        "ladder": LADDER,
        "origins": ORIGINS,
        "back": character.get_absolute_url()
        if character
        else reverse("roster", args=[campaign_id]),
        "preview_url": reverse("preview-edit", args=[character.pk])
        if character
        else reverse("preview-new-character", args=[campaign_id]),
    }
    partial = "" if editor.data is None else "#fields"
    return render(request, f"characters/editor/page.html{partial}", context)


@require_POST
def preview_new(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    return _preview(request, Editor(seat_at(request, campaign_id), None, request.POST))


@require_POST
def preview_edit(request: HttpRequest, character_id: UUID) -> HttpResponse:
    return _preview(request, Editor(*kept_at(request, character_id), request.POST))


def _preview(request: HttpRequest, editor: Editor) -> HttpResponse:
    build = editor.build()
    context = {
        "readouts": editor.readouts(),
        "figures": build and figures_of(build, editor.edition),
        "warnings": build and warnings_for(build, editor.campaign),
    }
    return render(request, "characters/editor/preview.html", context)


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
