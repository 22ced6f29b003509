"""Changing what is written on a sheet. Wounds and Karma stand apart, and are never touched."""

from collections.abc import Callable, Mapping
from typing import Any
from uuid import UUID

from django.utils.text import get_text_list
from msgspec.structs import asdict

from campaigns.errors import Forbidden, Refusal, Stale
from campaigns.journal.writing import Draft
from campaigns.seats import Seat
from characters.access import changing, require_keeping
from characters.bodies import build_of, who_of
from characters.editing.approval import allowed_gains
from characters.editing.events import FormTaken, SheetEdited
from characters.editing.sections import (
    SECTIONS,
    Section,
    Values,
    build_in,
    played,
    sections_for,
    story_in,
    values_of,
)
from characters.models import Character
from characters.services import LEAVING_CHECKS, check_ids
from characters.story.selectors import DOSSIER_FIELDS, public_story
from rules.build import dump_build, halves_following
from rules.playable import with_unplayed


class EditConflict(Stale):
    def __init__(self, sections: list[Section], saved: Values) -> None:
        labels = get_text_list([section.label for section in sections], "and")
        super().__init__(f"Someone else changed the {labels} meanwhile. Nothing was saved.")
        self.sections = sections
        self.saved = saved


def edit_sheet(
    *, seat: Seat, character_id: UUID, changes: Values, versions: Mapping[str, str]
) -> None:
    """Sets the fields in `changes`. `versions` names what each of their sections began from.

    A section that comes back as it began is left alone, so a whole sheet may be sent.
    """
    if "judge_notes" in changes and not seat.is_judge:
        raise Forbidden("Only the Judge can write the Judge’s notes.", field="judge_notes")
    with changing(seat, character_id) as (draft, character):
        require_keeping(seat, character)
        whole, edition = values_of(character), draft.campaign.edition
        saved = played(whole, edition)
        wanted = saved | dict(changes)
        sent = [s for s in sections_for(seat) if not changes.keys().isdisjoint(s.fields)]
        if missing := [section.key for section in sent if section.key not in versions]:
            raise Refusal(f"Give the version of: {', '.join(missing)}.", field="versions")
        edited = [s for s in sent if s.version(wanted) not in (versions[s.key], s.version(saved))]
        if stale := [s for s in edited if versions[s.key] != s.version(saved)]:
            raise EditConflict(stale, saved)
        values = saved | {field: wanted[field] for section in edited for field in section.fields}
        values["secondaries"] = halves_following(build_in(saved), build_in(values)).secondaries
        build = with_unplayed(build_in(values), build_in(whole), edition)
        rewrite(draft, character, values | asdict(build))


def rewrite(draft: Draft, character: Character, values: Values, *, restored: bool = False) -> None:
    """Stores a whole sheet, and tells each side of the screen what it may know of the change."""
    saved = values_of(character)
    changed = _changed_sections(saved, values)
    if not changed:
        return
    if values["unique"] != character.unique:
        if not character.is_npc:
            raise Refusal("A hero is always one of a kind.", field="unique")
        for check in LEAVING_CHECKS:
            check(character)
    build = build_in(values)
    check_ids(build)
    gained = allowed_gains(draft, character, build_in(saved), build)
    character.name, character.unique = values["name"], values["unique"]
    if build != build_in(saved):
        character.build = dump_build(build)
    dossier = draft.track(character.dossier)
    for field, value in story_in(values).items():
        setattr(dossier, field, value)
    who, edition = who_of(character), draft.campaign.edition
    before, after = played(saved, edition), played(values, edition)
    changed = _changed_sections(before, after) or changed
    seen = () if who.veiled else _changed_sections(_public(before), _public(after))
    draft.tell(
        SheetEdited(who, changed, restored, gained),
        players=SheetEdited(who.public(), seen, restored) if seen else None,
    )


def _changed_sections(before: Values, after: Values) -> tuple[str, ...]:
    return tuple(
        key for key, section in SECTIONS.items() if section.of(before) != section.of(after)
    )


def _public(values: Values) -> dict[str, Any]:
    return dict(values) | dict.fromkeys((*DOSSIER_FIELDS, "unique"), "") | public_story(values)


FORM_CHECKS: list[Callable[[Draft, Character], None]] = []
"""Each may refuse a change of form, for instance a second one in a turn of a fight."""


def take_form(*, seat: Seat, character_id: UUID, form_id: str) -> None:
    """A blank id is the usual form. The damage taken carries over."""
    with changing(seat, character_id) as (draft, character):
        names = {"": ""} | {form.id: form.name for form in build_of(character).forms}
        if form_id not in names:
            raise Refusal(f"{character.name} has no such form.", field="form")
        if character.form_id != form_id:
            for check in FORM_CHECKS:
                check(draft, character)
            character.form_id = form_id
            draft.report(FormTaken(who_of(character), names[form_id]))
