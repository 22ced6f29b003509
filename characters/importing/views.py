from collections.abc import Mapping
from uuid import UUID

from django.contrib import messages
from django.core.paginator import Page, Paginator
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.http import require_http_methods, require_POST

from campaigns.errors import Refusal
from campaigns.seats import Seat, seat_at
from campaigns.web.actions import InvalidForm, cleaned, done
from characters.custom.selectors import shelves_of
from characters.importing import pending as imports
from characters.importing.effects import doubts_in
from characters.importing.forms import RowForm, SourceForm, source_bytes
from characters.importing.pending import Pending
from characters.importing.reading import UnreadableError
from characters.importing.services import Existing, Row, namesakes
from characters.models import Character
from rules.ranks import LADDER

PAGE_SIZE = 25
FORMAT_NAMES = {
    "text": "text",
    "csv": "a roster",
    "xlsx": "a workbook",
    "ods": "a spreadsheet",
    "docx": "a Word file",
    "pdf": "a PDF",
    "foundry": "a Foundry VTT export",
    "json": "JSON",
}
_SHOWN_LENGTH = 20_000
_FIRST_NAMES = 6
_MOST_NAMES = 120


@require_http_methods(["GET", "POST"])
def choose_source(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    seat = seat_at(request, campaign_id)
    if request.method == "GET":
        form = SourceForm(initial={"kind": request.GET.get("kind")})
        context = {"seat": seat, "form": form, "has_pending": imports.has_pending(seat)}
        return render(request, "importing/source.html", context)
    given = cleaned(SourceForm(request.POST, request.FILES))
    try:
        data = source_bytes(given["file"], given["text"])
        imports.start_import(seat=seat, data=data, kind=given["kind"])
    except UnreadableError as error:
        pasted = not given["file"] or "pasted" in request.POST
        raise Refusal(str(error), field="text" if pasted else "file") from None
    return done(request, reverse("import-preview", args=[campaign_id]))


@require_POST
def discard(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    imports.discard_import(seat=seat_at(request, campaign_id))
    return done(request, reverse("import", args=[campaign_id]))


def _forms(
    seat: Seat, page: "Page[Row]", present: Mapping[str, Character], data: QueryDict | None = None
) -> list[RowForm]:
    numbered = enumerate(page.object_list, page.start_index() - 1)
    return [
        RowForm(seat, row, index, present.get(row.reading.name.casefold()), data)
        for index, row in numbered
    ]


@require_http_methods(["GET", "POST"])
def preview(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    seat = seat_at(request, campaign_id)
    if request.method == "POST":
        return _answer(request, seat)
    pending = imports.pending_of(seat)
    if pending is None and "X-Live-Refresh" in request.headers:
        # Saving wakes this page. A redirect would reload it on its way to the roster.
        return render(request, "importing/finished.html", {"seat": seat})
    if pending is None:
        return redirect("import", campaign_id)
    page = Paginator(pending.rows, PAGE_SIZE).get_page(request.GET.get("page"))
    present = namesakes(seat)
    ticked = [row.reading for row in pending.rows if row.ticked]
    doubts = doubts_in(pending.rows) if len(pending.rows) > 1 else []
    context = {
        "seat": seat,
        "correct_url": f"{reverse('correct-import', args=[campaign_id])}?import={pending.id}",
        "doubts": doubts[:_FIRST_NAMES],
        "more_doubts": doubts[_FIRST_NAMES:_MOST_NAMES],
        "doubt_count": len(doubts),
        "unlisted": len(doubts[_MOST_NAMES:]),
        "pending": pending,
        "format": FORMAT_NAMES[pending.format],
        "page": page,
        "rows": [(form, form.warnings) for form in _forms(seat, page, present)],
        "incomplete": sum(bool(reading.missing) for reading in ticked),
        "clashes": sum(reading.name.casefold() in present for reading in ticked),
        "ladder": LADDER,
        "shown_length": _SHOWN_LENGTH,
    }
    return render(request, "importing/preview.html", context)


def _answer(request: HttpRequest, seat: Seat) -> HttpResponse:
    """Every button first keeps what was typed on this page, and so does leaving a box."""
    step, _, choice = request.POST.get("step", "").partition(":")
    present, shelves = namesakes(seat), shelves_of(seat)
    with imports.correcting(seat=seat, import_id=request.POST.get("import", "")) as pending:
        pages = Paginator(pending.rows, PAGE_SIZE)
        page = pages.get_page(request.POST.get("page"))
        forms = _forms(seat, page, present, request.POST)
        for form in forms:
            form.is_valid()
            form.apply(shelves)
        if step != "keep":
            _refuse_mistakes(forms, complete=step == "save")
        for row in pending.rows:
            if step == "untick" and row.reading.missing:
                row.ticked = False
            elif step == "existing" and choice in Existing.values:
                row.existing = choice
    if step == "keep":
        _refuse_mistakes(forms, complete=False)
        return done(request)
    number = pages.get_page(choice).number if step == "page" else page.number
    if step == "save":
        waiting = (at for at, row in enumerate(pending.rows) if row.ticked and row.reading.missing)
        if (index := next(waiting, None)) is None:
            return _save(request, seat, pending)
        messages.error(request, "Nothing is saved yet. Fill in the marked values, or untick them.")
        number = index // PAGE_SIZE + 1
    return done(request, f"{request.path}?page={number}")


def _refuse_mistakes(forms: list[RowForm], *, complete: bool) -> None:
    errors: dict[str, list[str]] = {}
    for form in (form for form in forms if form.row.ticked):
        for name in form.row.reading.missing if complete else ():
            if name not in form.errors:
                form.add_error(name, "Needed.")
        errors |= {form.add_prefix(name): e for name, e in InvalidForm(form).errors.items()}
    if errors:
        refusal = InvalidForm(forms[0])
        refusal.errors = errors
        raise refusal


def _save(request: HttpRequest, seat: Seat, pending: Pending) -> HttpResponse:
    outcome = imports.finish_import(seat=seat, pending=pending)
    saved = outcome.created + outcome.replaced
    undo = " One Undo in the journal takes it back." if saved else ""
    messages.success(request, f"Imported: {outcome.summary}.{undo}")
    roster = reverse("roster", args=[seat.campaign.pk])
    return done(request, saved[0].get_absolute_url() if len(saved) == 1 else roster)
