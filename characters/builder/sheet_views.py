"""The sheet editor on a draft, with a running budget if it is built with points."""

from collections import Counter
from collections.abc import Iterable
from secrets import token_urlsafe
from uuid import UUID

from django import forms
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_POST

from campaigns.journal.writing import writing
from campaigns.seats import KEY_FIELD, Seat
from campaigns.web.actions import cleaned, done
from characters.builder import sheets
from characters.builder.drafts import draft_at
from characters.builder.finishing import finish_draft
from characters.builder.models import HeroDraft
from characters.editing.sections import LISTED
from characters.editor.views import keep_entries
from characters.sheet.figures import figures_of
from rules.creation.buying import Move
from rules.creation.points import Budget
from rules.wording import counted


class SaveForm(forms.Form):
    draft_version = forms.IntegerField()
    draft_writer = forms.SlugField(max_length=64)
    overwrite = forms.BooleanField(required=False)


def page(request: HttpRequest, seat: Seat, draft: HeroDraft) -> HttpResponse:
    """A POST brings back what a browser typed and could not save, to be shown in the fields."""
    resumed = request.method == "POST"
    editor = sheets.form_in(seat, request.POST) if resumed else sheets.editor_of(seat, draft)
    context = {
        "seat": seat,
        "draft": draft,
        "editor": editor,
        "draft_version": request.POST.get("draft_version", draft.version),
        "draft_writer": request.POST.get("draft_writer", token_urlsafe(12)),
    }
    return render(request, "builder/sheet.html" + ("#draft-fields" if resumed else ""), context)


def finish(request: HttpRequest, seat: Seat, draft: HeroDraft) -> HttpResponse:
    editor = sheets.form_in(seat, request.POST)
    editor.check()
    with writing(seat):
        character = finish_draft(
            seat=seat,
            draft_id=draft.pk,
            sheet=sheets.sheet_sent(seat, draft, editor),
            offer="offer" in request.POST,
            anyway="anyway" in request.POST,
        )
        keep_entries(seat, editor)
    return done(request, character.get_absolute_url())


@require_POST
def save(request: HttpRequest, draft_id: UUID) -> HttpResponse:
    seat, _ = draft_at(request, draft_id)
    sent, fields = cleaned(SaveForm(request.POST)), request.POST.copy()
    for name in (*sent, KEY_FIELD, "csrfmiddlewaretoken"):
        fields.pop(name, None)
    sheets.save_fields(
        seat=seat,
        draft_id=draft_id,
        fields=fields,
        version=None if sent["overwrite"] else sent["draft_version"],
        writer=sent["draft_writer"],
    )
    return HttpResponse(status=204)


@require_POST
def preview(request: HttpRequest, draft_id: UUID) -> HttpResponse:
    seat, draft = draft_at(request, draft_id)
    editor = sheets.form_in(seat, request.POST)
    readouts = editor.readouts()
    context: dict[str, object] = {"readouts": readouts}
    if editor.parts["abilities"].is_valid():
        sheet = sheets.sheet_sent(seat, draft, editor)
        warnings, bought, budget = sheets.appraise(seat, draft, sheet)
        figures = figures_of(bought.build if bought else sheet.build, editor.edition)
        context |= {"figures": figures, "warnings": warnings}
        if bought and budget:
            priced = _priced(readouts, budget, bought.moves)
            context |= {"budget": budget, "readouts": priced, "moves": bought.moves}
    return render(request, "builder/preview.html", context)


def _priced(readouts: dict[str, str], budget: Budget, moves: Iterable[Move]) -> dict[str, str]:
    """Adds what each ability and entry costs to the line beside it, and any rank it moves to."""
    becomes = {move.key: move.rank.label for move in moves}
    prices: Counter[str] = Counter()
    for cost in budget.costs:
        prices[cost.key] += cost.points
    priced = dict(readouts)
    for element, text in readouts.items():
        *path, key, _ = element.split("-")
        # An alternate form's abilities are priced together.
        if path and path[-1] not in LISTED:
            continue
        if key in becomes:
            _, dot, rest = text.partition(" · ")
            text = priced[element] = f"→ {becomes[key]}{dot}{rest}"
        if points := prices[key]:
            price = counted(points, "pt") if points > 0 else f"pays {counted(-points, 'pt')}"
            # An ability's number is in its box, and a second line would move the buttons.
            shown = text if path else text.partition(" (")[0]
            priced[element] = f"{shown} · {price}" if shown else price
    return priced
