from typing import Any
from uuid import UUID

from django import forms
from django.contrib import messages
from django.core.paginator import Paginator
from django.db.models import Count
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.views.decorators.http import require_GET, require_http_methods, require_POST

from campaigns.journal.writing import writing
from campaigns.seats import Seat, judge_at, seat_at
from campaigns.web.actions import cleaned, done, is_htmx, render_panel
from campaigns.web.fields import LineField, LongTextField
from stories.mentions.reading import rendered
from stories.pictures.fields import PictureField
from stories.versions import Clash
from stories.world import selectors, services
from stories.world.models import WRITTEN, WorldEntry, WorldKind

OF_EACH_KIND = 12
ON_A_PAGE = 60

_HINTS = {
    WorldKind.PLACE: "Where do things happen? Name the docks, the lair or the diner.",
    WorldKind.ORGANIZATION: "Name a gang, a newspaper or a precinct. A hero’s contact can be one.",
    WorldKind.LEAD: "Ask a question, such as “Who is the Buyer?” Players can add their own notes.",
}


class WordsForm(forms.Form):
    name = LineField(error_messages={"required": "Give it a name."})
    text = LongTextField(max_length=services.TEXT_LENGTH, label="What players read")
    secret_text = LongTextField(
        max_length=services.TEXT_LENGTH,
        rows=4,
        label="Secret",
        help_text="Only Judges ever read this.",
    )


class NewEntryForm(WordsForm):
    kind = forms.TypedChoiceField(choices=WorldKind.choices, widget=forms.HiddenInput)
    shared = forms.BooleanField(required=False, label="Share it with the players now")


class EditEntryForm(WordsForm):
    picture = PictureField()
    no_picture = forms.BooleanField(required=False, label="Remove the picture")
    version = forms.CharField(widget=forms.HiddenInput)


class RemarkForm(forms.Form):
    text = LongTextField(
        required=True,
        rows=2,
        max_length=services.REMARK_LENGTH,
        label="Your note",
        help_text="Whoever sees this lead can read it. Type @ to link someone or somewhere.",
        error_messages={"required": "Write something first."},
    )


class EditRemarkForm(RemarkForm):
    version = LineField(widget=forms.HiddenInput)


@require_GET
def world(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    """The first few of each kind, or with `?kind=` all of one."""
    seat = seat_at(request, campaign_id)
    entries = selectors.visible_entries(seat).defer("text", "secret_text")
    counts = dict(entries.order_by().values_list("kind").annotate(Count("pk")))
    chosen = [kind for kind in WorldKind if kind == request.GET.get("kind")]
    shelves, page = [], None
    for kind in chosen or WorldKind:
        rows: Any = entries.filter(kind=kind)
        if chosen:
            page = Paginator(rows, ON_A_PAGE).get_page(request.GET.get("page"))
        count = counts.get(kind, 0)
        shelves.append(
            {"kind": kind, "entries": page if chosen else rows[:OF_EACH_KIND]}
            | {"hint": _HINTS[kind], "count": count}
            | {"more": not chosen and count > OF_EACH_KIND}
        )
    context = {"seat": seat, "shelves": shelves, "page": page, "chosen": chosen, "any": counts}
    return render(request, "stories/world/world.html", context)


@require_POST
def new_entry(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    seat = judge_at(request, campaign_id)
    entry = services.add_entry(seat=seat, **cleaned(NewEntryForm(request.POST)))
    return done(
        request, reverse("edit-world-entry", args=[entry.pk]) if "write" in request.POST else None
    )


@require_GET
def entry(request: HttpRequest, world_id: UUID) -> HttpResponse:
    seat, shown = selectors.entry_at(request, world_id)
    rendered(seat, [shown], *(("text", "secret_text") if seat.is_judge else ("text",)))
    context: dict[str, Any] = {"seat": seat, "entry": shown}
    if shown.is_lead:
        remarks = rendered(seat, selectors.visible_remarks(seat).filter(lead=shown), "text")
        context |= {"remarks": remarks, "form": RemarkForm()}
    return render(request, "stories/world/entry.html", context)


@require_http_methods(["GET", "POST"])
def edit_entry(request: HttpRequest, world_id: UUID) -> HttpResponse:
    seat, shown = selectors.judged_at(request, world_id)
    if request.method == "GET":
        return _editor(request, seat, shown, {}, [])
    data = cleaned(EditEntryForm(request.POST, request.FILES))
    parts, version = {part: data[part] for part in WRITTEN}, data["version"]
    try:
        with writing(seat):
            if data["picture"] or data["no_picture"]:
                services.set_picture(seat=seat, entry_id=world_id, webp=data["picture"])
            services.edit_entry(seat=seat, entry_id=world_id, version=version, **parts)
    except Clash as clash:
        theirs = selectors.entry_for(seat, world_id)
        return _editor(request, seat, theirs, dict(clash.changes), clash.fields)
    return done(request, shown.get_absolute_url())


def _editor(
    request: HttpRequest, seat: Seat, shown: WorldEntry, typed: dict[str, str], clashes: list[str]
) -> HttpResponse:
    """After a clash, what was typed stays beside the other version. Saving again is a choice."""
    form = EditEntryForm(initial=shown.written | typed | {"version": shown.version})
    theirs = [(form[part].label, shown.written[part]) for part in clashes]
    part = "#editor" if request.method == "POST" and is_htmx(request) else ""
    context = {"seat": seat, "entry": shown, "form": form, "theirs": theirs}
    return render(request, f"stories/world/edit.html{part}", context)


@require_POST
def share_entry(request: HttpRequest, world_id: UUID) -> HttpResponse:
    seat, _ = selectors.judged_at(request, world_id)
    services.share_entry(seat=seat, entry_id=world_id, shared="back" not in request.POST)
    return done(request)


@require_POST
def close_lead(request: HttpRequest, world_id: UUID) -> HttpResponse:
    seat, _ = selectors.judged_at(request, world_id)
    services.close_lead(seat=seat, entry_id=world_id, closed="back" not in request.POST)
    return done(request)


@require_POST
def remove_entry(request: HttpRequest, world_id: UUID) -> HttpResponse:
    seat, _ = selectors.judged_at(request, world_id)
    services.remove_entry(seat=seat, entry_id=world_id)
    messages.success(request, "Removed. Undo in the journal brings it back.")
    return done(request, reverse("world", args=[seat.campaign.pk]))


@require_POST
def add_remark(request: HttpRequest, world_id: UUID) -> HttpResponse:
    seat, _ = selectors.entry_at(request, world_id)
    services.add_remark(seat=seat, entry_id=world_id, **cleaned(RemarkForm(request.POST)))
    return done(request)


@require_http_methods(["GET", "POST"])
def remark(request: HttpRequest, remark_id: UUID) -> HttpResponse:
    seat, shown = selectors.remark_at(request, remark_id)
    services.require_authorship(seat, shown)
    if request.method == "GET":
        initial = {"text": shown.text, "version": shown.version}
        form = EditRemarkForm(initial=initial, auto_id="remark-%s")
        context = {"seat": seat, "remark": shown, "form": form}
        page = {"title": "Edit the note", "back": shown.get_absolute_url()}
        return render_panel(request, "stories/world/remark.html", context | page)
    if "remove" in request.POST:
        services.remove_remark(seat=seat, remark_id=remark_id)
    else:
        services.edit_remark(
            seat=seat, remark_id=remark_id, **cleaned(EditRemarkForm(request.POST))
        )
    return done(request)
