"""Writing adventures, their scenes and the scenes' cues."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import Any, TypeVar
from uuid import UUID

from django.db.models import Max, QuerySet

from campaigns.errors import Refusal
from campaigns.journal.writing import Draft, writing
from campaigns.seats import Seat
from characters.access import visible_characters
from characters.bodies import plain
from characters.calls.selectors import awaited_summonses
from characters.calls.services import close_call
from characters.editing.sections import tidy_text
from characters.models import Kind
from characters.selectors import roster
from combat.access import visible_encounters
from combat.encounters.combatants import Entrant
from combat.encounters.services import create_encounter
from combat.models import Encounter
from stories.adventures import selectors
from stories.adventures.events import AdventureChanged, Work
from stories.adventures.models import Adventure, Cue, CueKind, Scene, Status, When
from stories.adventures.plans import PLANS, Plan
from stories.notes.models import Note
from stories.notes.selectors import visible_notes
from stories.notes.services import write_note
from stories.versions import changes_in
from stories.world.models import WorldKind
from stories.world.selectors import visible_entries
from stories.world.services import add_entry

MOST_ADVENTURES = 500
MOST_SCENES = 50
"""In one adventure."""
MOST_CUES = 40
MOST_CAST = 40
TEXT_LENGTH = 20_000

Ordered = TypeVar("Ordered", Scene, Cue)

_KINDS = {plan: kind for kind, plan in PLANS.items()}
NOTE_KINDS = (CueKind.CLUE, CueKind.HANDOUT)


def tell(draft: Draft, row: Adventure | Scene, work: Work, *, routine: bool = True) -> None:
    if not draft.entry.events:
        draft.entry.routine = routine
    draft.report(AdventureChanged(row.name, work))


def create_adventure(
    *, seat: Seat, name: str, summary: str = "", work: Work = Work.BEGUN
) -> Adventure:
    seat.require_judge()
    with writing(seat) as draft:
        if selectors.visible_adventures(seat).count() >= MOST_ADVENTURES:
            raise Refusal(f"A campaign holds {MOST_ADVENTURES} adventures at most.")
        adventure = Adventure(campaign=draft.campaign, name=name, summary=tidy_text(summary))
        tell(draft, draft.create(adventure), work, routine=False)
    return adventure


@contextmanager
def _changing_adventure(seat: Seat, adventure_id: UUID) -> Iterator[tuple[Draft, Adventure]]:
    with writing(seat) as draft:
        yield draft, draft.track(selectors.adventure_for(seat, adventure_id))


@contextmanager
def changing_scene(seat: Seat, scene_id: UUID) -> Iterator[tuple[Draft, Scene]]:
    with writing(seat) as draft:
        yield draft, draft.track(selectors.scene_for(seat, scene_id))


@contextmanager
def changing_cue(seat: Seat, cue_id: UUID) -> Iterator[tuple[Draft, Cue]]:
    with writing(seat) as draft:
        yield draft, draft.track(selectors.cue_for(seat, cue_id))


def _tidied(values: Mapping[str, Any]) -> dict[str, Any]:
    return {name: tidy_text(v) if isinstance(v, str) else v for name, v in values.items()}


def edit_adventure(*, seat: Seat, adventure_id: UUID, version: str, **wanted: str) -> None:
    with _changing_adventure(seat, adventure_id) as (draft, adventure):
        if changes := changes_in(selectors.values_of(adventure), _tidied(wanted), version):
            for name, value in changes.items():
                setattr(adventure, name, value)
            tell(draft, adventure, Work.EDITED)


def remove_adventure(*, seat: Seat, adventure_id: UUID) -> None:
    """Its NPCs, places, encounters and notes stay."""
    with _changing_adventure(seat, adventure_id) as (draft, adventure):
        adventure.present = False
        tell(draft, adventure, Work.REMOVED, routine=False)


def _last_place(rows: QuerySet[Ordered]) -> int:
    """Removed rows count, so that an undo finds its place free."""
    return int(rows.aggregate(last=Max("position"))["last"] or 0) + 1


def add_scene(*, seat: Seat, adventure_id: UUID, name: str, **values: Any) -> Scene:
    """`values` are any of those that `edit_scene` takes."""
    with _changing_adventure(seat, adventure_id) as (draft, adventure):
        if selectors.scenes_of(seat, adventure_id).count() >= MOST_SCENES:
            raise Refusal(f"An adventure holds {MOST_SCENES} scenes at most.")
        scene = Scene(adventure=adventure, name=name, position=_last_place(adventure.scenes.all()))
        tell(draft, scene, Work.ADDED)
        _set(seat, scene, _with_new_place(seat, _tidied(values)))
        draft.uses(adventure)
        return draft.create(scene)


def edit_scene(*, seat: Seat, scene_id: UUID, version: str, **wanted: Any) -> None:
    """Takes what `selectors.values_of` gives, and `new_place`. What is left out stays."""
    with changing_scene(seat, scene_id) as (draft, scene):
        now, wanted = selectors.values_of(scene), _with_new_place(seat, _tidied(wanted))
        if "cast" in wanted:
            # Ticks come in the roster's order, which is no reason to shuffle the cast.
            kept = (key for key in now["cast"] if key in wanted["cast"])
            wanted["cast"] = list(dict.fromkeys([*kept, *wanted["cast"]]))
        if changes := changes_in(now, wanted, version):
            _set(seat, scene, changes)
            tell(draft, scene, Work.EDITED)


def _with_new_place(seat: Seat, values: dict[str, Any]) -> dict[str, Any]:
    if name := values.pop("new_place", ""):
        values["place"] = add_entry(seat=seat, kind=WorldKind.PLACE, name=name).pk
    return values


def _set(seat: Seat, scene: Scene, values: dict[str, Any]) -> None:
    if "place" in values:
        places = visible_entries(seat).filter(kind=WorldKind.PLACE)
        scene.place = _chosen(places, values.pop("place"), "place")
    if "encounter" in values:
        scene.encounter = _chosen(visible_encounters(seat), values.pop("encounter"), "encounter")
    if "cast" in values:
        cast = list(dict.fromkeys(values.pop("cast")))
        if len(cast) > MOST_CAST:
            raise Refusal(f"A scene has a cast of {MOST_CAST} at most.", field="cast")
        if visible_characters(seat).filter(pk__in=cast).count() < len(cast):
            raise Refusal("One of those characters is not in this campaign.", field="cast")
        scene.cast = list(map(str, cast))
    for name, value in values.items():
        setattr(scene, name, value)


def _chosen(rows: QuerySet[Any], key: UUID | None, field: str) -> Any:
    row = rows.filter(pk=key).first() if key else None
    if key and row is None:
        raise Refusal(f"This campaign has no such {field}.", field=field)
    return row


def remove_scene(*, seat: Seat, scene_id: UUID) -> None:
    with changing_scene(seat, scene_id) as (draft, scene):
        scene.present = False
        tell(draft, scene, Work.REMOVED, routine=False)


def set_status(*, seat: Seat, scene_id: UUID, status: str) -> None:
    with changing_scene(seat, scene_id) as (draft, scene):
        if scene.status != status:
            scene.status = Status(status)
            tell(draft, scene, Work(status), routine=False)
            if status != Status.WAITING:
                _end_calls(draft, scene)


def _end_calls(draft: Draft, scene: Scene) -> None:
    """Or a player who never rolled would be asked all through the next scene."""
    waiting = awaited_summonses(draft.seat).filter(call__in=scene.cues.values("made"))
    for call_id in set(waiting.values_list("call", flat=True)):
        close_call(seat=draft.seat, call_id=call_id)
    draft.entry.routine = False


def _reorder(draft: Draft, rows: Sequence[Ordered], row: Ordered, number: int) -> bool:
    """The rows share out the positions that they had."""
    order = [draft.track(each) for each in rows if each != row]
    order.insert(max(number - 1, 0), row)
    moved = order != list(rows)
    for each, position in zip(order, sorted(each.position for each in rows), strict=True):
        each.position = position
    return moved


def move_scene(*, seat: Seat, scene_id: UUID, number: int) -> None:
    """The first scene is number 1."""
    with changing_scene(seat, scene_id) as (draft, scene):
        if _reorder(draft, list(selectors.scenes_of(seat, scene.adventure_id)), scene, number):
            tell(draft, scene, Work.MOVED)


def add_fight(*, seat: Seat, scene_id: UUID, name: str = "") -> Encounter:
    """A secret draft, with the NPCs of its cast as the foes.

    Players will see its name, so that is never the scene's, nor that of a place hidden from them.
    """
    with changing_scene(seat, scene_id) as (draft, scene):
        if selectors.fight_of(scene):
            raise Refusal("This scene has a fight already.")
        npcs = roster(seat).filter(pk__in=scene.cast, kind=Kind.NPC)
        entrants = [Entrant(character=npc.pk) for npc in npcs]
        place = selectors.place_of(scene)
        name = name or (place.name if place and place.shared else "A fight")
        fight = create_encounter(seat=seat, name=name, draft=True, entrants=entrants)
        scene.encounter = fight
        tell(draft, scene, Work.EDITED)
    return fight


def add_cues(
    *, seat: Seat, scene_id: UUID, cues: Sequence[Plan | Note], whens: Sequence[str] = ()
) -> list[Cue]:
    """Each is a plan, or a clue or handout of this campaign. `whens` are in the same order."""
    with changing_scene(seat, scene_id) as (draft, scene):
        had = list(selectors.visible_cues(seat).filter(scene=scene).values_list("note", flat=True))
        if len(had) + len(cues) > MOST_CUES:
            raise Refusal(f"A scene holds {MOST_CUES} cues at most.")
        made = []
        timed = zip(cues, whens or [When.ALWAYS] * len(cues), strict=True)
        for position, (each, when) in enumerate(timed, _last_place(scene.cues.all())):
            cue = Cue(scene=scene, position=position, when=str(when))
            if not isinstance(each, Note):
                cue.kind, cue.plan = _KINDS[type(each)], plain(each)
            elif each.pk in had:
                raise Refusal(f"This scene has “{each.title}” already.", field="note")
            else:
                cue.kind, cue.note = each.kind, each
                had.append(each.pk)
            made.append(draft.create(cue))
        draft.uses(scene)
        tell(draft, scene, Work.PREPARED)
    return made


def add_cue(*, seat: Seat, scene_id: UUID, plan: Plan, when: str = When.ALWAYS) -> Cue:
    return add_cues(seat=seat, scene_id=scene_id, cues=[plan], whens=[when])[0]


def add_note_cue(*, seat: Seat, scene_id: UUID, when: str = When.ALWAYS, **given: Any) -> Cue:
    with writing(seat):
        note = note_for_a_cue(seat, **given)
        return add_cues(seat=seat, scene_id=scene_id, cues=[note], whens=[when])[0]


def note_for_a_cue(seat: Seat, *, kind: str, note: UUID | None = None, **written: Any) -> Note:
    """A clue or handout that is there already, or else a new one, as `write_note` takes it."""
    if note:
        found: Note = _chosen(visible_notes(seat).filter(kind=kind), note, "note")
        return found
    if not written.get("title"):
        raise Refusal("Give it a title.", field="title")
    return write_note(seat=seat, kind=kind, **written)


def edit_cue(
    *, seat: Seat, cue_id: UUID, version: str, plan: Plan | None = None, when: str = ""
) -> None:
    """What is left out stays."""
    with changing_cue(seat, cue_id) as (draft, cue):
        wanted = {"plan": plain(plan) if plan else cue.plan, "when": str(when) or cue.when}
        if changes_in(selectors.values_of(cue), wanted, version):
            cue.plan, cue.when = wanted["plan"], wanted["when"]
            tell(draft, cue.scene, Work.PREPARED)


def move_cue(*, seat: Seat, cue_id: UUID, number: int) -> None:
    with changing_cue(seat, cue_id) as (draft, cue):
        if _reorder(draft, list(selectors.visible_cues(seat).filter(scene=cue.scene)), cue, number):
            tell(draft, cue.scene, Work.PREPARED)


def remove_cue(*, seat: Seat, cue_id: UUID) -> None:
    """A clue or handout stays among the notes."""
    with changing_cue(seat, cue_id) as (draft, cue):
        cue.present = False
        tell(draft, cue.scene, Work.PREPARED)
