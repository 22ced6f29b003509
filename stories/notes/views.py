from typing import Any
from uuid import UUID

from django import forms
from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.views.decorators.http import require_GET, require_http_methods, require_POST

from campaigns.errors import Stale
from campaigns.seats import Seat, seat_at
from campaigns.web.actions import cleaned, done, is_htmx
from campaigns.web.fields import LineField
from characters.story.markdown import render_markdown
from stories.notes import selectors, services
from stories.notes.models import Note, NoteKind

NOTES_ON_A_PAGE = 50


class NoteForm(forms.Form):
    title = LineField()
    text = forms.CharField(
        required=False,
        max_length=services.TEXT_LENGTH,
        widget=forms.Textarea,
        help_text="Markdown: # heading, **bold**, *italic*, - list, > quote, [link](https://…).",
    )


class NewNoteForm(NoteForm):
    kind = forms.ChoiceField(choices=NoteKind.choices, widget=forms.HiddenInput)
    shared = forms.BooleanField(
        required=False,
        label="Share it with the players now",
        help_text="Otherwise only Judges know of it, until you share it.",
    )


class EditNoteForm(NoteForm):
    version = forms.CharField(widget=forms.HiddenInput)


@require_GET
def notes(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    seat = seat_at(request, campaign_id)
    pages = Paginator(selectors.visible_notes(seat).defer("text"), NOTES_ON_A_PAGE)
    page = pages.get_page(request.GET.get("page"))
    context = {
        "seat": seat,
        "page": page,
        "nights": [note for note in page if note.kind == NoteKind.NIGHT],
        "handouts": [note for note in page if note.kind == NoteKind.HANDOUT],
    }
    return render(request, "notes/notes.html", context)


@require_GET
def note(request: HttpRequest, note_id: UUID) -> HttpResponse:
    seat, shown = selectors.note_at(request, note_id)
    context = {
        "seat": seat,
        "note": shown,
        "html": render_markdown(shown.text),
        "may_edit": selectors.may_write(seat, shown.kind),
        "may_remove": selectors.may_remove(seat, shown),
    }
    return render(request, "notes/note.html", context)


@require_http_methods(["GET", "POST"])
def new_note(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    seat = seat_at(request, campaign_id)
    if request.method == "GET":
        kind = NoteKind.HANDOUT if "handout" in request.GET else NoteKind.NIGHT
        selectors.require_writing(seat, kind)
        form = NewNoteForm(initial={"kind": kind})
        return render(request, "notes/new.html", {"seat": seat, "form": form, "kind": kind.label})
    data = cleaned(NewNoteForm(request.POST))
    data["shared"] |= not seat.is_judge
    return done(request, services.write_note(seat=seat, **data).get_absolute_url())


@require_http_methods(["GET", "POST"])
def edit_note(request: HttpRequest, note_id: UUID) -> HttpResponse:
    seat, shown = selectors.note_at(request, note_id)
    selectors.require_writing(seat, shown.kind)
    if request.method == "GET":
        initial = {"title": shown.title, "text": shown.text, "version": shown.version}
        context = {"seat": seat, "note": shown, "form": EditNoteForm(initial=initial)}
        return render(request, "notes/edit.html", context)
    data = cleaned(EditNoteForm(request.POST))
    try:
        services.edit_note(seat=seat, note_id=note_id, **data)
    except Stale:
        return _conflict(request, seat, selectors.note_for(seat, note_id), data)
    return done(request, shown.get_absolute_url())


def _conflict(
    request: HttpRequest, seat: Seat, theirs: Note, typed: dict[str, Any]
) -> HttpResponse:
    """Keeps what was typed beside the other version. Saving again is then a choice."""
    form = EditNoteForm(initial=typed | {"version": theirs.version})
    context = {"seat": seat, "note": theirs, "form": form, "conflict": True}
    return render(request, "notes/edit.html" + ("#editor" if is_htmx(request) else ""), context)


@require_POST
def share_note(request: HttpRequest, note_id: UUID) -> HttpResponse:
    seat, _ = selectors.note_at(request, note_id)
    services.share_note(seat=seat, note_id=note_id, shared="back" not in request.POST)
    return done(request)


@require_POST
def remove_note(request: HttpRequest, note_id: UUID) -> HttpResponse:
    seat, _ = selectors.note_at(request, note_id)
    services.remove_note(seat=seat, note_id=note_id)
    messages.success(request, "Removed. Undo in the journal brings it back.")
    return done(request, reverse("notes", args=[seat.campaign.pk]))
