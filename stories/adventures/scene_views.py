"""The page that runs a scene, its taps, and the drawers that prepare its cues."""

from typing import Any
from uuid import UUID

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_GET, require_http_methods, require_POST

from campaigns.journal import reading
from campaigns.seats import Seat
from campaigns.web.actions import cleaned, done, render_panel
from characters.calls.selectors import callable_heroes
from combat.models import Encounter
from stories.adventures import playing, selectors, services
from stories.adventures.display import LOOKS, card_in_play
from stories.adventures.forms import (
    AgainForm,
    FightForm,
    NumberForm,
    StatusForm,
    WhenForm,
    cue_form,
    plan_from,
)
from stories.adventures.models import CueKind, Scene, Status
from stories.adventures.plans import plan_of
from stories.adventures.steps import next_step
from stories.adventures.views import TEMPLATES

_OFFERED = {
    CueKind.CALL: "Roll",
    CueKind.CLUE: "Clue",
    CueKind.HANDOUT: "Handout",
    CueKind.COUNTDOWN: "Countdown in turns",
    CueKind.SCHEME: "Countdown in hours or days",
    CueKind.FOIL: "Foil a scheme",
    CueKind.TIME: "Time passes",
    CueKind.REVEAL: "Reveal",
    CueKind.AWARD: "Award",
}


@require_GET
def scene(request: HttpRequest, scene_id: UUID) -> HttpResponse:
    seat, shown = selectors.scene_at(request, scene_id)
    scenes = list(selectors.scenes_of(seat, shown.adventure_id).defer("read_aloud", "notes"))
    card = card_in_play(seat, shown)
    context = {
        "seat": seat,
        "scene": shown,
        "card": card,
        "step": next_step(card),
        "scenes": scenes,
        "number": scenes.index(shown) + 1,
        "undo": reading.undo_offer(seat),
        "redo": reading.redo_offer(seat),
        "heroes": callable_heroes(seat),
        "kinds": [(kind, LOOKS[kind][0], label) for kind, label in _OFFERED.items()],
    }
    return render(request, f"{TEMPLATES}/scene.html", context)


def beside_the_fight(seat: Seat, encounter: Encounter) -> dict[str, Any] | None:
    """For the tracker's Scene notes tab."""
    # Asked on every refresh, and far cheaper to build than the query below.
    if not Scene.objects.filter(encounter=encounter).exists():
        return None
    staged = selectors.visible_scenes(seat).filter(encounter=encounter)
    found = staged.select_related("place", "encounter").order_by("-status", "position").first()
    if found is None:
        return None
    card = card_in_play(seat, found)
    step = next_step(card)
    during = [each for each in card.cues if each.goes_with_a_fight]
    return {
        "template": f"{TEMPLATES}/parts.html#beside-the-fight",
        "url": found.get_absolute_url(),
        "card": card,
        "first": step if step in during else None,
        "during": during,
        "after": [each for each in card.cues if not each.goes_with_a_fight],
    }


@require_POST
def set_status(request: HttpRequest, scene_id: UUID) -> HttpResponse:
    """Finishing or skipping leads on to the next scene, if there is one."""
    seat, shown = selectors.scene_at(request, scene_id)
    status = cleaned(StatusForm(request.POST))["status"]
    services.set_status(seat=seat, scene_id=scene_id, status=status)
    if status == Status.WAITING:
        return done(request)
    after = selectors.scene_after(shown, list(selectors.scenes_of(seat, shown.adventure_id)))
    return done(request, (after or shown.adventure).get_absolute_url())


@require_POST
def read_out(request: HttpRequest, scene_id: UUID) -> HttpResponse:
    seat, _ = selectors.scene_at(request, scene_id)
    playing.read_out(seat=seat, scene_id=scene_id, **cleaned(AgainForm(request.POST)))
    return done(request)


@require_POST
def add_fight(request: HttpRequest, scene_id: UUID) -> HttpResponse:
    seat, _ = selectors.scene_at(request, scene_id)
    fight = services.add_fight(seat=seat, scene_id=scene_id, **cleaned(FightForm(request.POST)))
    return done(request, fight.get_absolute_url())


@require_POST
def open_fight(request: HttpRequest, scene_id: UUID) -> HttpResponse:
    seat, _ = selectors.scene_at(request, scene_id)
    ticked = request.POST.getlist("heroes")
    heroes = [hero.pk for hero in callable_heroes(seat) if str(hero.pk) in ticked]
    chosen = None if "everyone" in request.POST else heroes
    fight = playing.open_fight(seat=seat, scene_id=scene_id, heroes=chosen)
    return done(request, fight.get_absolute_url())


def _drawer(request: HttpRequest, seat: Seat, of: Scene, kind: str, **more: Any) -> HttpResponse:
    timing = WhenForm(initial={"when": more["cue"].when} if "cue" in more else {})
    timing.offer_choices(of)
    context = {"seat": seat, "scene": of, "kind": kind, "back": of.get_absolute_url()}
    more["timing"] = timing
    return render_panel(
        request, f"{TEMPLATES}/cue.html", context | {"title": CueKind(kind).label} | more
    )


@require_http_methods(["GET", "POST"])
def add_cue(request: HttpRequest, scene_id: UUID, cue_kind: str) -> HttpResponse:
    seat, shown = selectors.scene_at(request, scene_id)
    if cue_kind not in CueKind.values:
        raise Http404
    if request.method == "GET":
        return _drawer(request, seat, shown, cue_kind, form=cue_form(seat, shown, cue_kind))
    data = cleaned(cue_form(seat, shown, cue_kind, request.POST, request.FILES))
    when = cleaned(WhenForm(request.POST))["when"]
    if cue_kind in services.NOTE_KINDS:
        data["webp"] = data.pop("picture")
        services.add_note_cue(seat=seat, scene_id=scene_id, kind=cue_kind, when=when, **data)
    else:
        services.add_cue(seat=seat, scene_id=scene_id, plan=plan_from(cue_kind, data), when=when)
    return done(request)


@require_http_methods(["GET", "POST"])
def edit_cue(request: HttpRequest, cue_id: UUID) -> HttpResponse:
    seat, cue = selectors.cue_at(request, cue_id)
    plan = plan_of(cue)
    if request.method == "GET":
        keys = list(
            selectors.visible_cues(seat).filter(scene=cue.scene).values_list("pk", flat=True)
        )
        context = {
            "cue": cue,
            "form": plan and cue_form(seat, cue.scene, cue.kind, plan=plan),
            "version": selectors.version(cue),
            "number": keys.index(cue.pk) + 1,
            "count": len(keys),
        }
        return _drawer(request, seat, cue.scene, cue.kind, **context)
    if plan:
        plan = plan_from(cue.kind, cleaned(cue_form(seat, cue.scene, cue.kind, request.POST)))
    version, when = request.POST.get("version", ""), cleaned(WhenForm(request.POST))["when"]
    services.edit_cue(seat=seat, cue_id=cue_id, version=version, plan=plan, when=when)
    return done(request)


@require_POST
def play_cue(request: HttpRequest, cue_id: UUID) -> HttpResponse:
    seat, _ = selectors.cue_at(request, cue_id)
    playing.play_cue(seat=seat, cue_id=cue_id, **cleaned(AgainForm(request.POST)))
    return done(request)


@require_POST
def move_cue(request: HttpRequest, cue_id: UUID) -> HttpResponse:
    seat, _ = selectors.cue_at(request, cue_id)
    services.move_cue(seat=seat, cue_id=cue_id, **cleaned(NumberForm(request.POST)))
    return done(request)


@require_POST
def remove_cue(request: HttpRequest, cue_id: UUID) -> HttpResponse:
    services.remove_cue(seat=selectors.cue_at(request, cue_id)[0], cue_id=cue_id)
    return done(request)
