"""Three ways in, one sheet out."""

from hashlib import sha256
from typing import Any
from uuid import UUID

import msgspec
from django.db.models import Count, Max, Sum

from campaigns.errors import Refusal
from campaigns.journal.writing import writing
from campaigns.seats import Seat
from characters.builder import rolling, sheets
from characters.builder.drafts import changing_draft
from characters.builder.models import HeroDraft, Way
from characters.builder.records import Record, keep_record, lines_of
from characters.builder.sheets import Sheet
from characters.models import Character
from characters.ownership import set_offered
from characters.services import create_character
from rules.build import Build, dump_build, load_build
from rules.playable import with_unplayed


def finish_draft(
    *,
    seat: Seat,
    draft_id: UUID,
    sheet: Sheet | None = None,
    offer: bool = False,
    anyway: bool = False,
) -> Character:
    """Puts the character on the roster. `sheet` stands in for a saved one that is behind.

    Going over the budget or the cap takes `anyway`, and is then on the record.
    """
    with writing(seat), changing_draft(seat, draft_id) as draft:
        if draft.way == Way.DICE:
            sheet, record = _rolled(draft)
        else:
            sheet, record = _written(seat, draft, sheet or _saved_sheet(seat, draft), anyway)
        character = create_character(seat=seat, **msgspec.structs.asdict(sheet))
        keep_record(character, record)
        if offer:
            set_offered(seat=seat, character_id=character.pk, offered=True)
        draft.character, draft.name = character, character.name
    return character


def generate(*, seat: Seat, kind: str, seed: int | None = None, offer: bool = False) -> Character:
    """Rolls everything, and keeps the result."""
    with writing(seat):
        draft = rolling.start_rolled(seat=seat, kind=kind, seed=seed)
        return finish_draft(seat=seat, draft_id=draft.pk, offer=offer)


def _rolled(draft: HeroDraft) -> tuple[Sheet, Record]:
    progress = rolling.progress_of(draft)
    if progress.pending:
        raise Refusal(f"There is more to do in the {progress.pending.step} step.")
    hero = progress.hero
    build = with_sheet_ids(hero.build)
    story = {"civilian_name": hero.civilian_name, "secret_identity": hero.secret_identity}
    record = Record(
        way=Way.DICE,
        build=build,
        lines=lines_of(progress),
        rerolls=progress.draft.rerolls,
        seed=draft.seed,
        seed_chosen=draft.seed_chosen,
        set_aside=_set_aside(draft),
    )
    return Sheet(name=hero.name, kind=draft.kind, build=build, story=story), record


def with_sheet_ids(build: Build) -> Build:
    """The dice name an entry after its question (`power1`), and a sheet's ids are hexadecimal."""
    return load_build(_with_sheet_ids(dump_build(build)))


def _with_sheet_ids(part: Any) -> Any:
    if isinstance(part, list | tuple):
        return [_with_sheet_ids(entry) for entry in part]
    if not isinstance(part, dict):
        return part
    return {
        key: sha256(value.encode()).hexdigest()[:8] if key == "id" else _with_sheet_ids(value)
        for key, value in part.items()
    }


def _set_aside(draft: HeroDraft) -> int:
    """Counts the characters rolled and not kept since the maker last kept one here."""
    rolled = HeroDraft.objects.filter(
        campaign=draft.campaign, user=draft.user, way=Way.DICE, is_npc=draft.is_npc
    ).exclude(pk=draft.pk)
    last_kept = rolled.filter(character__present=True).aggregate(at=Max("updated_at"))["at"]
    others = rolled.exclude(character__present=True).exclude(document={})
    if last_kept:
        others = others.filter(updated_at__gt=last_kept)
    found = others.aggregate(drafts=Count("pk"), thrown_back=Sum("thrown_back", default=0))
    return int(draft.thrown_back + found["drafts"] + found["thrown_back"])


def _saved_sheet(seat: Seat, draft: HeroDraft) -> Sheet:
    saved = sheets.saved_form(seat, draft)
    if saved and sheets.has_mistakes(saved):
        raise Refusal("The draft has a mistake in it. Open its page, or save a whole sheet.")
    return sheets.sheet_of(seat, draft)


def _written(seat: Seat, draft: HeroDraft, sheet: Sheet, anyway: bool) -> tuple[Sheet, Record]:
    if not sheet.name:
        raise Refusal("Every character needs a name.", field="name")
    warnings, bought, budget = sheets.appraise(seat, draft, sheet)
    if bought is None or budget is None:
        return sheet, Record(way=Way.TYPED, build=sheet.build, warnings=tuple(warnings))
    if budget.problems and not anyway:
        raise Refusal(" ".join(budget.problems), field="anyway")
    build = with_unplayed(bought.build, sheet.build, seat.campaign.edition)
    record = Record(
        way=Way.POINTS,
        build=build,
        costs=budget.costs,
        budget=budget.allowed,
        warnings=(*budget.problems, *warnings),
    )
    return msgspec.structs.replace(sheet, build=build, karma=None), record
