"""All of it is the Judge's. To a player, none of it exists."""

from typing import Any
from uuid import UUID

from django.db.models import Count, Exists, OuterRef, Q, QuerySet
from django.http import Http404, HttpRequest
from django.shortcuts import get_object_or_404

from campaigns.seats import Seat, seat_at
from characters.story.links import key_of
from combat.models import Encounter
from stories.adventures.models import Adventure, Cue, Scene, Status
from stories.adventures.plans import FoilPlan
from stories.schemes.models import Scheme
from stories.schemes.selectors import current_schemes
from stories.versions import version_of
from stories.world.models import WorldEntry


def visible_adventures(seat: Seat) -> QuerySet[Adventure]:
    """Newest first."""
    adventures = Adventure.objects.filter(campaign=seat.campaign, present=True)
    return adventures.order_by("-created_at") if seat.is_judge else adventures.none()


def with_progress(adventures: QuerySet[Adventure]) -> QuerySet[Adventure]:
    scenes = Q(scenes__present=True)
    return adventures.annotate(
        scene_count=Count("scenes", filter=scenes),
        scenes_left=Count("scenes", filter=scenes & Q(scenes__status=Status.WAITING)),
    )


def visible_scenes(seat: Seat) -> QuerySet[Scene]:
    scenes = Scene.objects.filter(
        adventure__campaign=seat.campaign, adventure__present=True, present=True
    )
    return scenes if seat.is_judge else scenes.none()


def scenes_of(seat: Seat, adventure_id: UUID) -> QuerySet[Scene]:
    return visible_scenes(seat).filter(adventure=adventure_id)


def visible_cues(seat: Seat) -> QuerySet[Cue]:
    """One goes with its note, if that is removed."""
    cues = Cue.objects.filter(scene__in=visible_scenes(seat), present=True)
    return cues.filter(Q(note=None) | Q(note__present=True))


def adventure_for(seat: Seat, adventure_id: UUID) -> Adventure:
    return get_object_or_404(visible_adventures(seat), pk=adventure_id)


def scene_for(seat: Seat, scene_id: UUID) -> Scene:
    scenes = visible_scenes(seat).select_related("adventure", "place", "encounter")
    return get_object_or_404(scenes, pk=scene_id)


def cue_for(seat: Seat, cue_id: UUID) -> Cue:
    return get_object_or_404(
        visible_cues(seat).select_related("scene__encounter", "note"), pk=cue_id
    )


def _judge_through(request: HttpRequest, key: UUID, relation: str) -> Seat:
    seat = seat_at(request, key, through=relation)
    if not seat.is_judge:
        raise Http404
    return seat


def adventure_at(request: HttpRequest, adventure_id: UUID) -> tuple[Seat, Adventure]:
    seat = _judge_through(request, adventure_id, "adventures")
    return seat, adventure_for(seat, adventure_id)


def scene_at(request: HttpRequest, scene_id: UUID) -> tuple[Seat, Scene]:
    seat = _judge_through(request, scene_id, "adventures__scenes")
    return seat, scene_for(seat, scene_id)


def cue_at(request: HttpRequest, cue_id: UUID) -> tuple[Seat, Cue]:
    seat = _judge_through(request, cue_id, "adventures__scenes__cues")
    return seat, cue_for(seat, cue_id)


def place_of(scene: Scene) -> WorldEntry | None:
    return scene.place if scene.place and scene.place.present else None


def fight_of(scene: Scene) -> Encounter | None:
    return scene.encounter if scene.encounter and scene.encounter.present else None


def scheme_to_foil(seat: Seat, plan: FoilPlan) -> Scheme | None:
    running = (each for each in current_schemes(seat) if not each.outcome)
    return next((each for each in running if key_of(each.name) == key_of(plan.name)), None)


def scene_up_next(seat: Seat) -> Scene | None:
    """In an adventure that is under way, or else in the newest."""
    begun = visible_scenes(seat).filter(adventure=OuterRef("adventure"), status=Status.PLAYED)
    waiting = (
        visible_scenes(seat).filter(status=Status.WAITING).select_related("adventure", "encounter")
    )
    ranked = waiting.annotate(begun=Exists(begun))
    return ranked.order_by("-begun", "-adventure__created_at", "position").first()


def waits_for_a_scene(seat: Seat, fight: Encounter) -> bool:
    return visible_scenes(seat).filter(encounter=fight, status=Status.WAITING).exists()


def scene_after(scene: Scene, scenes: list[Scene]) -> Scene | None:
    """The next that is still to play, going round to the start."""
    waiting = [each for each in scenes if each.status == Status.WAITING and each != scene]
    return min(waiting, key=lambda each: each.position < scene.position, default=None)


def values_of(row: Adventure | Scene | Cue) -> dict[str, Any]:
    """What an edit can change, as its form has it."""
    if isinstance(row, Adventure):
        return {"name": row.name, "summary": row.summary}
    if isinstance(row, Cue):
        return {"plan": row.plan, "when": row.when}
    place, fight = place_of(row), fight_of(row)
    return {
        "name": row.name,
        "read_aloud": row.read_aloud,
        "notes": row.notes,
        "place": place and place.pk,
        "cast": [UUID(key) for key in row.cast],
        "encounter": fight and fight.pk,
    }


def version(row: Adventure | Scene | Cue) -> str:
    return version_of(values_of(row))
