"""Drafts made by points or typed freely, which both use the sheet editor.

A page saves its form as it stands, mistakes and all, under `fields`. The API saves a checked
character under `sheet`. Either opens in the editor.
"""

from collections.abc import Mapping
from typing import Any
from uuid import UUID

import msgspec
from django.http import QueryDict

from campaigns.errors import Stale
from campaigns.models import NAME_LENGTH
from campaigns.seats import Seat
from characters.builder.drafts import changing_draft
from characters.builder.models import HeroDraft, Way
from characters.custom.selectors import shelves_of
from characters.editing.sections import story_in
from characters.editor.sheet import Editor
from characters.models import Kind
from rules.build import Build, Quirk
from rules.creation.buying import Bought, buy
from rules.creation.cautions import cautions_for
from rules.creation.points import Budget, budget_of_bought, starting_build

SHEET_WAYS = (Way.POINTS, Way.TYPED)


class Sheet(msgspec.Struct, frozen=True, kw_only=True):
    """What `create_character` takes."""

    name: str = ""
    kind: str = Kind.HERO.value
    unique: bool = True
    karma: int | None = None
    build: Build = msgspec.field(default_factory=starting_build)
    story: dict[str, Any] = {}


def editor_of(seat: Seat, draft: HeroDraft) -> Editor:
    if "fields" in draft.document:
        return Editor(seat, None, QueryDict(draft.document["fields"]))
    sheet = sheet_of(seat, draft)
    start = {"name": sheet.name, "unique": sheet.unique} | msgspec.structs.asdict(sheet.build)
    editor = Editor(seat, None, None, sheet.kind, start=start | sheet.story)
    assert editor.opening is not None
    editor.opening.initial["karma"] = sheet.karma
    return editor


def sheet_of(seat: Seat, draft: HeroDraft) -> Sheet:
    """What a page left with a mistake in it is missing here."""
    if "fields" in draft.document:
        return sheet_in(editor_of(seat, draft))
    return msgspec.convert(draft.document.get("sheet", {"kind": draft.kind}), Sheet)


def sheet_in(editor: Editor) -> Sheet:
    values, opening = editor.values(), editor.opening
    return Sheet(
        name=values.get("name", ""),
        unique=values.get("unique", True),
        build=editor.build() or starting_build(),
        story=story_in(values),
        **(opening.values() if opening and opening.is_valid() else {}),
    )


def budget_for(seat: Seat, draft: HeroDraft, build: Build) -> Budget | None:
    bought = bought_in(seat, draft, build)
    return budget_of_bought(bought, seat.campaign.options) if bought else None


def bought_in(seat: Seat, draft: HeroDraft, build: Build) -> Bought | None:
    """A typed sheet has none: its scores are final, and so are its prices."""
    if draft.way != Way.POINTS:
        return None
    own = (entry.model for entry in shelves_of(seat)["quirks"].own)
    return buy(build, [quirk for quirk in own if isinstance(quirk, Quirk)])


def warnings_for(seat: Seat, draft: HeroDraft, sheet: Sheet) -> list[str]:
    """A character who comes with Karma has been played, and is not held to the starting rules."""
    options = seat.campaign.options
    if bought := bought_in(seat, draft, sheet.build):
        cautions = cautions_for(bought.build, options, new=True, by_points=True)
        return [*bought.notes, *(caution.text for caution in cautions)]
    new = sheet.kind == Kind.HERO and sheet.karma is None
    return [caution.text for caution in cautions_for(sheet.build, options, new=new)]


def save_fields(
    *, seat: Seat, draft_id: UUID, fields: QueryDict, version: int | None, writer: str
) -> None:
    """`writer` names the page, which may go on saving over its own work."""
    Editor(seat, None, fields)  # Refuses a form that could not be opened again.
    name = "".join(filter(str.isprintable, fields.get("name", ""))).strip()[:NAME_LENGTH]
    document = {"fields": fields.urlencode()}
    _save(seat, draft_id, document, name, fields.get("kind", ""), version, writer)


def save_sheet(*, seat: Seat, draft_id: UUID, sheet: Sheet, version: int) -> None:
    document = {"sheet": msgspec.json.decode(msgspec.json.encode(sheet))}
    _save(seat, draft_id, document, sheet.name, sheet.kind, version, writer="")


def _save(
    seat: Seat,
    draft_id: UUID,
    document: Mapping[str, Any],
    name: str,
    kind: str,
    version: int | None,
    writer: str,
) -> None:
    """Without a version, it replaces whatever is there."""
    with changing_draft(seat, draft_id, *SHEET_WAYS) as draft:
        if version not in (None, draft.version) and not (writer and writer == draft.writer):
            raise Stale("This draft was changed somewhere else meanwhile.", field="version")
        draft.document, draft.name, draft.writer = document, name, writer
        draft.is_npc = seat.is_judge and kind == Kind.NPC
