from collections.abc import Container, Iterable
from contextlib import nullcontext
from typing import Any
from uuid import UUID

from django.db import transaction

from campaigns.jobs.locks import holding_long
from campaigns.jobs.progress import counted
from campaigns.journal.writing import MANY_ROWS, Draft, writing
from campaigns.seats import Seat
from characters.api.shapes import build_from
from characters.carrying import open_standing
from characters.custom.selectors import shelves_of
from characters.editing.sections import story_in
from characters.importing.services import learn_stunts
from characters.models import Character, Kind
from characters.portraits.services import store_picture
from characters.selectors import roster
from characters.services import Newcomer, check_ids, enroll
from characters.story.links import key_of
from stories.adventure_file.links import link_among_themselves, link_by_former_names
from stories.adventure_file.reading import Fields, at, named
from stories.adventure_file.staging import Stage
from stories.adventures import services
from stories.adventures.events import Work
from stories.adventures.forms import plan_from
from stories.adventures.models import Adventure
from stories.adventures.plans import Plan
from stories.notes.models import Note
from stories.notes.services import write_note
from stories.world.selectors import visible_entries
from stories.world.services import add_entry

_STEPS = {"world": "Adding the world", "notes": "Adding clues and handouts"}


@transaction.atomic
def import_adventure(*, seat: Seat, given: Fields, reuse: bool = False) -> Adventure:
    """One entry, or nothing at all. All of it arrives hidden from the players.

    With `reuse`, an NPC or world entry that the campaign has by that name stands in for the file's.
    """
    seat.require_judge()
    with writing(seat) as draft:
        draft.expect(_rows_in(given))
        adventure = services.create_adventure(
            seat=seat, name=given["name"], summary=given.get("summary", ""), work=Work.IMPORTED
        )
        told = list(draft.entry.events)
        npcs = _namesakes(given["npcs"], roster(seat).filter(kind=Kind.NPC)) if reuse else {}
        kept = npcs | (_namesakes(given["world"], visible_entries(seat)) if reuse else {})
        npcs |= _add_npcs(draft, given["npcs"], skip=kept)
        ids = {key: row.pk for key, row in (kept | npcs).items()}
        for section, add in (("world", add_entry), ("notes", write_note)):
            for number, item in enumerate(counted(_STEPS[section], given[section])):
                if item["key"] not in kept:
                    with at(named(section, number, item)):
                        ids[item["key"]] = add(seat=seat, **_arguments(item)).pk
        # The first is made last, since the newest draft is the one that the app offers.
        for number, fight in counted("Staging fights", list(enumerate(given["encounters"]))[::-1]):
            draft.let_go()
            with at(where := named("encounters", number, fight)):
                ids[fight["key"]] = Stage(draft, fight, npcs, where).set_up().pk
        rows = [
            (item, ids[item["key"]]) for part in ("npcs", "world", "notes") for item in given[part]
        ]
        rows.append((given, adventure.pk))
        for number, scene in enumerate(counted("Setting scenes", given["scenes"])):
            with at(where := named("scenes", number, scene)):
                rows.append((scene, _add_scene(seat, adventure, scene, ids, where)))
        # One line tells of it all, and it belongs to no fight's log.
        draft.entry.events, draft.entry.topic, draft.entry.routine = told, None, False
    arrived = [key for name, key in ids.items() if name not in kept]
    arrived += [adventure.pk, *adventure.scenes.values_list("pk", flat=True)]
    former = {words: key for item, key in rows for words in item["formerly"]}
    with holding_long(seat.campaign.pk) if _rows_in(given) > MANY_ROWS else nullcontext():
        link_among_themselves(seat, arrived)
        link_by_former_names(seat, arrived, former)
    return adventure


def _rows_in(given: Fields) -> int:
    """Roughly. Each of these is saved with its links, Karma or vitals."""
    listed = sum(len(given[part]) for part in ("npcs", "world", "notes", "encounters", "scenes"))
    fighters = (each for fight in given["encounters"] for each in fight["combatants"])
    cues = sum(len(scene["cues"]) for scene in given["scenes"])
    return cues + 2 * (listed + sum(each.get("count", 1) for each in fighters))


def _namesakes(given: list[Fields], rows: Iterable[Any]) -> dict[str, Any]:
    have = {(row.kind, key_of(row.name)): row for row in rows}
    found = {item["key"]: have.get((item["kind"], key_of(item["name"]))) for item in given}
    return {key: row for key, row in found.items() if row}


def _arguments(item: Fields) -> Fields:
    own = {name: value for name, value in item.items() if name not in ("key", "formerly")}
    return {"webp" if name == "picture" else name: value for name, value in own.items()}


def _add_npcs(draft: Draft, listed: list[Fields], skip: Container[str]) -> dict[str, Character]:
    shelves, given, newcomers = shelves_of(None), [], []
    for number, npc in enumerate(counted("Casting NPCs", listed)):
        if npc["key"] in skip:
            continue
        given.append(npc)
        with at(named("npcs", number, npc)):
            build = build_from(dict(npc), shelves)
            check_ids(build)
        unique, karma = npc.get("unique", False), npc.get("karma")
        newcomers.append(Newcomer(npc["name"], build, Kind.NPC, unique, karma, story_in(npc)))
    made = enroll(draft, newcomers)
    for character, npc, newcomer in zip(made, given, newcomers, strict=True):
        if emblem := npc.get("emblem"):
            character.emblem_icon, character.emblem_colors = emblem["icon"], emblem["colors"]
        store_picture(character, npc["portrait"])
        open_standing(draft, character, 0, npc["villain"])
        learn_stunts(draft, character, newcomer.build, npc["stunts"])
    draft.flush()
    return {npc["key"]: character for character, npc in zip(made, given, strict=True)}


def _add_scene(
    seat: Seat, adventure: Adventure, given: Fields, ids: dict[str, UUID], where: str
) -> UUID:
    scene = services.add_scene(
        seat=seat,
        adventure_id=adventure.pk,
        name=given["name"],
        read_aloud=given.get("read_aloud", ""),
        notes=given.get("notes", ""),
        place=ids.get(given["place"]),
        cast=[ids[key] for key in given["cast"]],
        encounter=ids.get(given["encounter"]),
    )
    cues: list[Plan | Note] = []
    for number, cue in enumerate(given["cues"]):
        with at(f"{where}, {named('cues', number, cue)}"):
            if cue["kind"] in services.NOTE_KINDS:
                written: Fields = _arguments(cue) | {"note": ids.get(cue["note"])}
                del written["when"]
                cues.append(services.note_for_a_cue(seat, **written))
            else:
                reveals = {"reveals": [ids[key] for key in cue.get("reveals", ())]}
                cues.append(plan_from(cue["kind"], cue | reveals))
    whens = [cue["when"] for cue in given["cues"]]
    services.add_cues(seat=seat, scene_id=scene.pk, cues=cues, whens=whens)
    return scene.pk
