"""Drafts made by points or typed freely, which both use the sheet editor.

A page saves its form as it stands, mistakes and all, under `fields`. The API saves a checked
character under `sheet`. Either opens in the editor. A save under an edition that sets some things
aside keeps them under `whole`, since it could not have sent them.
"""

from collections.abc import Mapping
from typing import Any, NamedTuple
from uuid import UUID

import msgspec
from django.http import QueryDict

from campaigns.errors import Stale
from campaigns.models import NAME_LENGTH
from campaigns.seats import Seat
from characters.bodies import plain
from characters.builder.drafts import changing_draft
from characters.builder.models import HeroDraft, Way
from characters.custom.selectors import shelves_of
from characters.editing.sections import build_in, story_in
from characters.editor.sheet import Editor
from characters.models import Kind
from rules.build import Build, Quirk, dump_build, load_build
from rules.creation.buying import Bought, buy
from rules.creation.cautions import cautions_for
from rules.creation.points import Budget, budget_of_bought, starting_build
from rules.editions import CORE, EDITIONS, Edition
from rules.playable import playable, plays_everything, with_unplayed
from rules.stats import Stat

SHEET_WAYS = (Way.POINTS, Way.TYPED)
EDITION_FIELD = "draft_edition"


class Sheet(msgspec.Struct, frozen=True, kw_only=True):
    """What `create_character` takes."""

    name: str = ""
    kind: str = Kind.HERO.value
    unique: bool = True
    karma: int | None = None
    build: Build = msgspec.field(default_factory=starting_build)
    story: dict[str, Any] = {}


def editor_of(seat: Seat, draft: HeroDraft) -> Editor:
    saved = saved_form(seat, draft)
    if saved and _opens_as_it_is(seat, saved):
        # Empty boxes for what was set aside would be saved over it, so that form keeps its own.
        return saved if "whole" in draft.document else Editor(seat, None, saved.data)
    sheet = sheet_of(seat, draft)
    start = {"name": sheet.name, "unique": sheet.unique} | msgspec.structs.asdict(sheet.build)
    editor = Editor(seat, None, None, sheet.kind, start=start | sheet.story)
    assert editor.opening is not None
    editor.opening.initial["karma"] = sheet.karma
    return editor


def _opens_as_it_is(seat: Seat, saved: Editor) -> bool:
    """A form from an edition with other boxes is filled in afresh, unless it has a mistake."""
    if plays_everything(saved.edition) == plays_everything(seat.campaign.edition):
        return True
    unnamed = set() if saved.parts["name"]["name"].value() else {"name"}
    return any(part.mistakes().keys() - unnamed for part in saved.all_parts())


def saved_form(seat: Seat, draft: HeroDraft) -> Editor | None:
    fields = draft.document.get("fields")
    return None if fields is None else form_in(seat, QueryDict(fields), _edition_of(draft))


def form_in(seat: Seat, fields: QueryDict, usual: Edition | None = None) -> Editor:
    """Read under the edition that its page was drawn in."""
    return Editor(seat, None, fields, edition=EDITIONS.get(fields.get(EDITION_FIELD, ""), usual))


def _edition_of(draft: HeroDraft) -> Edition:
    return EDITIONS[draft.document.get("edition", CORE.key)]


def has_mistakes(editor: Editor) -> bool:
    return any(part.mistakes() for part in editor.all_parts())


def sheet_of(seat: Seat, draft: HeroDraft) -> Sheet:
    """With whatever the edition sets aside. What a page left with a mistake in it is missing."""
    if saved := saved_form(seat, draft):
        sheet = sheet_in(saved)
    else:
        sheet = msgspec.convert(draft.document.get("sheet", {"kind": draft.kind}), Sheet)
    return _made_whole(sheet, draft.document.get("whole"), _edition_of(draft))


def sheet_sent(seat: Seat, draft: HeroDraft, editor: Editor) -> Sheet:
    """A page's sheet, with what the draft holds that the page could not show."""
    whole = _whole_kept(seat, draft, editor.edition)
    return _made_whole(sheet_in(editor), whole, editor.edition)


def _made_whole(sheet: Sheet, whole: dict[str, Any] | None, edition: Edition) -> Sheet:
    if whole is None:
        return sheet
    build = with_unplayed(sheet.build, load_build(whole), edition)
    return msgspec.structs.replace(sheet, build=build)


def _whole_kept(seat: Seat, draft: HeroDraft, edition: Edition) -> dict[str, Any] | None:
    """The draft's build as it last was in full, if it has anything that this edition lacks."""
    if plays_everything(edition):
        return None
    if not plays_everything(_edition_of(draft)):
        kept: dict[str, Any] | None = draft.document.get("whole")
        return kept
    build = sheet_of(seat, draft).build
    return None if playable(build, edition) == build else dump_build(build)


def sheet_in(editor: Editor) -> Sheet:
    values, opening = editor.values(), editor.opening
    # A draft may have no name yet, which must not cost it the boxes beside that one.
    who = editor.parts["name"].cleaned_data
    build = editor.build() or _readable_build(editor)
    return Sheet(
        name=who.get("name", ""),
        unique=who.get("unique", True),
        build=msgspec.structs.replace(
            build, **{k: who[k] for k in ("origin", "nature") if k in who}
        ),
        story=story_in(values),
        **(opening.values() if opening and opening.is_valid() else {}),
    )


def _readable_build(editor: Editor) -> Build:
    """Of a form with a mistake among its scores, which must not cost it the others."""
    part, usual = editor.parts["abilities"], editor.saved
    read = {stat: score for stat in Stat if (score := part.cleaned_data.get(stat)) is not None}
    scores = {
        "abilities": {stat: read.get(stat, score) for stat, score in usual["abilities"].items()},
        "secondaries": {stat: score for stat, score in read.items() if stat.is_half},
        "resources": read.get(Stat.RESOURCES, usual["resources"]),
        "popularity": read.get(Stat.POPULARITY, usual["popularity"]),
        "hyperkinetic": dict(part.lists["hyperkinetic"].items()),
    }
    return build_in(usual | editor.values() | scores)


class Appraisal(NamedTuple):
    """Only points give `bought` and `budget`. A typed sheet's scores and prices are final."""

    warnings: list[str]
    bought: Bought | None = None
    budget: Budget | None = None


def appraise(seat: Seat, draft: HeroDraft, sheet: Sheet) -> Appraisal:
    """What the edition sets aside neither costs nor pays."""
    options, build = seat.campaign.options, playable(sheet.build, seat.campaign.edition)
    if draft.way != Way.POINTS:
        # A character who comes with Karma has been played, and is not held to the starting rules.
        new = sheet.kind == Kind.HERO and sheet.karma is None
        return Appraisal([caution.text for caution in cautions_for(build, options, new=new)])
    own = (entry.model for entry in shelves_of(seat)["quirks"].own)
    bought = buy(build, [quirk for quirk in own if isinstance(quirk, Quirk)])
    cautions = cautions_for(bought.build, options, new=True, by_points=True)
    warnings = [*bought.notes, *(caution.text for caution in cautions)]
    return Appraisal(warnings, bought, budget_of_bought(bought, options))


def budget_for(seat: Seat, draft: HeroDraft, build: Build) -> Budget | None:
    return appraise(seat, draft, Sheet(build=build)).budget


def warnings_for(seat: Seat, draft: HeroDraft, sheet: Sheet) -> list[str]:
    return appraise(seat, draft, sheet).warnings


def save_fields(
    *, seat: Seat, draft_id: UUID, fields: QueryDict, version: int | None, writer: str
) -> None:
    """`writer` names the page, which may go on saving over its own work."""
    edition = form_in(seat, fields).edition  # Refuses a form that could not be opened again.
    name = "".join(filter(str.isprintable, fields.get("name", ""))).strip()[:NAME_LENGTH]
    document = {"fields": fields.urlencode()}
    _save(seat, draft_id, document, name, fields.get("kind", ""), version, writer, edition)


def save_sheet(*, seat: Seat, draft_id: UUID, sheet: Sheet, version: int) -> None:
    document = {"sheet": plain(sheet)}
    _save(seat, draft_id, document, sheet.name, sheet.kind, version, "", seat.campaign.edition)


def _save(
    seat: Seat,
    draft_id: UUID,
    document: Mapping[str, Any],
    name: str,
    kind: str,
    version: int | None,
    writer: str,
    edition: Edition,
) -> None:
    """Without a version, it replaces whatever is there."""
    with changing_draft(seat, draft_id, *SHEET_WAYS) as draft:
        if version not in (None, draft.version) and not (writer and writer == draft.writer):
            raise Stale("This draft was changed somewhere else meanwhile.", field="version")
        whole = _whole_kept(seat, draft, edition)
        draft.document = {**document, "edition": edition.key} | ({"whole": whole} if whole else {})
        draft.name, draft.writer = name, writer
        draft.is_npc = seat.is_judge and kind == Kind.NPC
