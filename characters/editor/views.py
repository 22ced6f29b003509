from uuid import UUID

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.views.decorators.http import require_http_methods, require_POST

from campaigns.journal.writing import writing
from campaigns.seats import Seat
from campaigns.web.actions import done
from characters.access import character_for, kept_at
from characters.custom.services import keep_entry
from characters.editing.approval import ApprovalNeeded, gains_need_judge
from characters.editing.sections import Section, Values
from characters.editing.services import EditConflict, edit_sheet
from characters.editing.wording import difference
from characters.editor.sheet import Editor
from characters.sheet.figures import figures_of, warnings_for


@require_http_methods(["GET", "POST"])
def edit_character(request: HttpRequest, character_id: UUID) -> HttpResponse:
    seat, character = kept_at(request, character_id)
    seat.require_own()
    editor = Editor(seat, character, request.POST if request.method == "POST" else None)
    if request.method == "GET" or "resume" in request.POST:
        return _page(request, seat, editor)
    editor.check()
    typed, versions = editor.values(), editor.versions_to_replace()
    try:
        with writing(seat):
            edit_sheet(seat=seat, character_id=character_id, changes=typed, versions=versions)
            keep_entries(seat, editor)
    except EditConflict as conflict:
        return _conflict(request, seat, character_id, conflict.sections, typed)
    except ApprovalNeeded as refusal:
        errors: dict[str, list[str]] = {}
        for gain in refusal.gains:
            said = f"This needs the Judge’s approval: {gain.text}."
            errors.setdefault(editor.control_for(gain), []).append(said)
        return JsonResponse({"errors": errors}, status=refusal.status)
    return done(request, character.get_absolute_url())


def _conflict(
    request: HttpRequest, seat: Seat, character_id: UUID, sections: list[Section], typed: Values
) -> HttpResponse:
    """Brings the saved sheet's fields too, for the page to show if they are the ones chosen."""
    character = character_for(seat, character_id)
    theirs = Editor(seat, character)
    clashes = [
        (difference(s, theirs.saved, typed, theirs.edition), theirs.versions[s.key])
        for s in sections
    ]
    context = {"seat": seat, "character": character, "editor": theirs, "clashes": clashes}
    return render(request, "characters/editor/conflict.html", context, status=409)


def keep_entries(seat: Seat, editor: Editor) -> None:
    for catalog, item in editor.entries_to_keep():
        keep_entry(seat=seat, catalog=catalog, item=item)


def _page(request: HttpRequest, seat: Seat, editor: Editor) -> HttpResponse:
    """With `resume`, the browser has sent back a draft, and gets the fields filled in with it."""
    character = editor.character
    context = {
        "seat": seat,
        "editor": editor,
        "character": character,
        "gains_need_judge": character and gains_need_judge(seat, character),
    }
    partial = "" if editor.data is None else "#fields"
    return render(request, f"characters/editor/page.html{partial}", context)


@require_POST
def preview_edit(request: HttpRequest, character_id: UUID) -> HttpResponse:
    seat, character = kept_at(request, character_id)
    seat.require_own()
    editor = Editor(seat, character, request.POST)
    build = editor.build()
    context = {
        "readouts": editor.readouts(),
        "figures": build and figures_of(build, editor.edition),
        "warnings": build and warnings_for(build, seat.campaign),
    }
    return render(request, "characters/editor/preview.html", context)
