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
from campaigns.journal.writing import writing
from campaigns.seats import Seat, seat_at
from campaigns.web.actions import cleaned, done, is_htmx
from campaigns.web.fields import LineField, LongTextField
from stories.mentions.reading import rendered
from stories.notes import selectors, services
from stories.notes.models import Note, NoteKind
from stories.pictures.fields import PictureField

NOTES_ON_A_PAGE = 50


class NoteForm(forms.Form):
    title = LineField()
    text = LongTextField(
        rows=10,
        max_length=services.TEXT_LENGTH,
        help_text="Type @ to link someone or somewhere. Markdown: # heading, **bold**, - list.",
    )
    picture = PictureField()


class NewNoteForm(NoteForm):
    kind = forms.ChoiceField(choices=NoteKind.choices, widget=forms.HiddenInput)
    shared = forms.BooleanField(
        required=False,
        label="Share it with the players now",
        help_text="Otherwise only Judges know of it, until you share it.",
    )


class EditNoteForm(NoteForm):
    no_picture = forms.BooleanField(required=False, label="Remove the picture")
    version = forms.CharField(widget=forms.HiddenInput)


@require_GET
def notes(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    seat = seat_at(request, campaign_id)
    pages = Paginator(
        selectors.visible_notes(seat).defer("text").prefetch_related("recipients__user"),
        NOTES_ON_A_PAGE,
    )
    page = pages.get_page(request.GET.get("page"))
    context = {
        "seat": seat,
        "page": page,
        "nights": [note for note in page if note.kind == NoteKind.NIGHT],
        "handouts": [note for note in page if note.is_handout],
    }
    return render(request, "notes/notes.html", context)


@require_GET
def note(request: HttpRequest, note_id: UUID) -> HttpResponse:
    seat, shown = selectors.note_at(request, note_id)
    context = {
        "seat": seat,
        "note": rendered(seat, [shown], "text")[0],
        "may_edit": selectors.may_write(seat, shown.kind),
        "may_remove": selectors.may_remove(seat, shown),
    }
    return render(request, "notes/note.html", context)


@require_http_methods(["GET", "POST"])
def new_note(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    seat = seat_at(request, campaign_id)
    if request.method == "GET":
        kind = next((kind for kind in NoteKind if kind in request.GET), NoteKind.NIGHT)
        selectors.require_writing(seat, kind)
        form = NewNoteForm(initial={"kind": kind})
        return render(request, "notes/new.html", {"seat": seat, "form": form, "kind": kind.label})
    data = cleaned(NewNoteForm(request.POST, request.FILES))
    data["webp"] = data.pop("picture")
    data["shared"] |= not seat.is_judge
    return done(request, services.write_note(seat=seat, **data).get_absolute_url())


@require_http_methods(["GET", "POST"])
def edit_note(request: HttpRequest, note_id: UUID) -> HttpResponse:
    seat, shown = selectors.note_at(request, note_id)
    selectors.require_writing(seat, shown.kind)
    if request.method == "GET":
        initial = {"title": shown.title, "text": shown.text, "version": shown.version}
        context = {"seat": seat, "note": shown, "form": _editor(seat, shown, initial)}
        return render(request, "notes/edit.html", context)
    data = cleaned(EditNoteForm(request.POST, request.FILES))
    webp, no_picture = data.pop("picture"), data.pop("no_picture")
    try:
        with writing(seat):
            services.edit_note(seat=seat, note_id=note_id, **data)
            if webp or no_picture:
                services.set_picture(seat=seat, note_id=note_id, webp=webp)
    except Stale:
        return _conflict(request, seat, selectors.note_for(seat, note_id), data)
    return done(request, shown.get_absolute_url())


def _editor(seat: Seat, shown: Note, initial: dict[str, Any]) -> EditNoteForm:
    form = EditNoteForm(initial=initial)
    if not seat.is_judge:
        del form.fields["picture"]
    if not (seat.is_judge and shown.picture):
        del form.fields["no_picture"]
    return form


def _conflict(
    request: HttpRequest, seat: Seat, theirs: Note, typed: dict[str, Any]
) -> HttpResponse:
    """Keeps what was typed beside the other version. Saving again is then a choice."""
    form = _editor(seat, theirs, typed | {"version": theirs.version})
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
