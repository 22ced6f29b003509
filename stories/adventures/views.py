"""The list of adventures, an adventure's page, and the editors."""

from collections.abc import Callable
from typing import Any
from uuid import UUID

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.views.decorators.http import require_GET, require_http_methods, require_POST

from campaigns.seats import Seat, judge_at
from campaigns.web.actions import cleaned, done, is_htmx
from stories.adventures import selectors, services
from stories.adventures.display import cards_of
from stories.adventures.forms import AdventureForm, NameForm, NumberForm, SceneForm
from stories.adventures.models import Adventure, Scene, Status
from stories.versions import Clash

TEMPLATES = "stories/adventures"


@require_http_methods(["GET", "POST"])
def adventures(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    seat = judge_at(request, campaign_id)
    if request.method == "POST":
        made = services.create_adventure(seat=seat, **cleaned(NameForm(request.POST)))
        return done(request, made.get_absolute_url())
    listed = selectors.with_progress(selectors.visible_adventures(seat)).defer("summary")
    return render(request, f"{TEMPLATES}/adventures.html", {"seat": seat, "adventures": listed})


@require_GET
def adventure(request: HttpRequest, adventure_id: UUID) -> HttpResponse:
    seat, shown = selectors.adventure_at(request, adventure_id)
    scenes = list(selectors.scenes_of(seat, adventure_id).select_related("place", "encounter"))
    context = {
        "seat": seat,
        "adventure": shown,
        "cards": cards_of(seat, scenes),
        "next": next((scene for scene in scenes if scene.status == Status.WAITING), None),
    }
    return render(request, f"{TEMPLATES}/adventure.html", context)


@require_http_methods(["GET", "POST"])
def edit_adventure(request: HttpRequest, adventure_id: UUID) -> HttpResponse:
    def save(**wanted: Any) -> None:
        services.edit_adventure(seat=seat, adventure_id=adventure_id, **wanted)

    seat, _ = selectors.adventure_at(request, adventure_id)
    return _edit(request, seat, lambda: selectors.adventure_for(seat, adventure_id), save)


@require_http_methods(["GET", "POST"])
def edit_scene(request: HttpRequest, scene_id: UUID) -> HttpResponse:
    def save(**wanted: Any) -> None:
        services.edit_scene(seat=seat, scene_id=scene_id, **wanted)

    seat, _ = selectors.scene_at(request, scene_id)
    return _edit(request, seat, lambda: selectors.scene_for(seat, scene_id), save)


def _form(seat: Seat, row: Adventure | Scene, data: Any = None, **typed: Any) -> forms.Form:
    initial = selectors.values_of(row) | typed
    if isinstance(row, Adventure):
        return AdventureForm(data, initial=initial)
    form = SceneForm(data, initial=initial)
    form.offer_choices(seat, row)
    return form


def _edit(
    request: HttpRequest,
    seat: Seat,
    read: Callable[[], Adventure | Scene],
    save: Callable[..., None],
) -> HttpResponse:
    """After a clash, what was typed stays beside the other version, and saving is a choice."""
    row, part, typed, clashing = read(), "", {}, []
    if request.method == "POST":
        wanted = cleaned(_form(seat, row, request.POST))
        try:
            save(version=request.POST.get("version", ""), **wanted)
        except Clash as clash:
            row, typed, clashing = read(), dict(clash.changes), clash.fields
            part = "#editor" if is_htmx(request) else ""
        else:
            return done(request, row.get_absolute_url())
    form, theirs = _form(seat, row, **typed), selectors.values_of(row)
    context = {
        "seat": seat,
        "row": row,
        "form": form,
        "route": "edit-scene" if isinstance(row, Scene) else "edit-adventure",
        "version": selectors.version(row),
        "clashes": [(form[name].label, _in_words(form[name], theirs[name])) for name in clashing],
    }
    return render(request, f"{TEMPLATES}/edit.html{part}", context)


def _in_words(field: forms.BoundField, value: Any) -> str:
    if not isinstance(field.field, forms.ChoiceField):
        return str(value)
    chosen = value if isinstance(value, list) else [value]
    choices: Any = field.field.choices
    return ", ".join(name for key, name in choices if key in chosen)


def _removed(request: HttpRequest, to: str) -> HttpResponse:
    messages.success(request, "Removed. Undo in the journal brings it back.")
    return done(request, to)


@require_POST
def remove_adventure(request: HttpRequest, adventure_id: UUID) -> HttpResponse:
    seat, _ = selectors.adventure_at(request, adventure_id)
    services.remove_adventure(seat=seat, adventure_id=adventure_id)
    return _removed(request, reverse("adventures", args=[seat.campaign.pk]))


@require_POST
def add_scene(request: HttpRequest, adventure_id: UUID) -> HttpResponse:
    seat, _ = selectors.adventure_at(request, adventure_id)
    services.add_scene(seat=seat, adventure_id=adventure_id, **cleaned(NameForm(request.POST)))
    return done(request)


@require_POST
def move_scene(request: HttpRequest, scene_id: UUID) -> HttpResponse:
    seat, _ = selectors.scene_at(request, scene_id)
    services.move_scene(seat=seat, scene_id=scene_id, **cleaned(NumberForm(request.POST)))
    return done(request)


@require_POST
def remove_scene(request: HttpRequest, scene_id: UUID) -> HttpResponse:
    seat, scene = selectors.scene_at(request, scene_id)
    services.remove_scene(seat=seat, scene_id=scene_id)
    return _removed(request, scene.adventure.get_absolute_url())
