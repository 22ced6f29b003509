"""Saving what was read: all of it or none, as one entry that one undo takes back."""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import count
from typing import Any

import msgspec
from django.db import models
from rest_framework.exceptions import ValidationError

from campaigns.errors import Forbidden, Refusal
from campaigns.jobs.progress import counted
from campaigns.journal.writing import Draft, writing
from campaigns.models import NAME_LENGTH
from campaigns.seats import Seat
from characters.access import keeping_players_current, keeps
from characters.api.shapes import NewCharacter, build_from
from characters.carrying import open_standing
from characters.custom.selectors import Shelf, shelves_of
from characters.editing.sections import build_in, story_in, values_of
from characters.editing.services import rewrite
from characters.importing.copies import names_a_type
from characters.importing.documents import document_of
from characters.importing.events import Imported
from characters.importing.matching import as_rankless
from characters.importing.progress import StuntRecord
from characters.importing.reading import Reading
from characters.models import Character, Kind
from characters.selectors import roster
from characters.services import Newcomer, create_characters
from characters.story.selectors import TEXT_LENGTH
from characters.stunts.models import Stunt
from rules.build import Build
from rules.playable import sets_aside, with_unplayed

_NAMED_IN_THE_JOURNAL = 5
_ROWS_EACH = 4
MOST_REPLACED = 1000
"""Replacing takes several times as long as adding, and other writers are refused meanwhile."""


class Existing(models.TextChoices):
    """What to do where the roster already has the name."""

    KEEP_BOTH = "keep_both", "Keep both"
    REPLACE = "replace", "Replace it"
    SKIP = "skip", "Skip this one"


class Row(msgspec.Struct):
    reading: Reading
    kind: str
    ticked: bool = True
    existing: str = Existing.KEEP_BOTH.value
    left_alone: list[str] = []
    """The keys of names that were chosen to be only descriptions."""

    @property
    def unique(self) -> bool:
        """Unless that is stated, an NPC is one person if it has an identity or a proper name."""
        facts = self.reading.facts
        identity = facts.get("civilian_name") or facts.get("secret_identity")
        return bool(facts.get("unique", identity or not names_a_type(self.reading.name)))


@dataclass
class Outcome:
    created: list[Character] = field(default_factory=list)
    replaced: list[Character] = field(default_factory=list)
    skipped: list[str] = field(default_factory=list)

    @property
    def summary(self) -> str:
        counts = {
            "added": len(self.created),
            "replaced": len(self.replaced),
            "skipped": len(self.skipped),
        }
        return ", ".join(f"{number:,} {word}" for word, number in counts.items() if number)


@dataclass(frozen=True)
class _Sheet:
    row: Row
    name: str
    build: Build
    story: dict[str, Any]
    karma: int | None
    stunts: list[StuntRecord]


def rows_for(
    seat: Seat, readings: Sequence[Reading], *, kind: str = "", existing: str = Existing.KEEP_BOTH
) -> list[Row]:
    """With no `kind`, each is what its file says, or else an NPC. A player imports only heroes."""
    if kind == Kind.NPC and not seat.is_judge:
        raise Forbidden("Only the Judge can make an NPC.", field="kind")
    rows = []
    for reading in readings:
        stated = reading.facts.get("kind")
        if not seat.is_judge:
            _leave_to_the_judge(reading)
        usual = stated if stated in Kind.values else Kind.NPC
        chosen = (kind or usual) if seat.is_judge else Kind.HERO
        rows.append(Row(reading, str(chosen), existing=str(existing)))
    return rows


def _leave_to_the_judge(reading: Reading) -> None:
    """A file can be edited, so it gives a player only what they could write on a new sheet."""
    if reading.facts.pop("judge_notes", ""):
        reading.warn("The Judge’s notes were left out, because only the Judge can write them.")
    if reading.facts.pop("villain", False):
        reading.warn("Only the Judge can let a character earn Karma as a villain.")
    if any(stunt.allowed and not stunt.mastered for stunt in reading.stunts):
        reading.warn("Stunts being learned keep their tries, and wait for the Judge to allow them.")
    reading.stunts = [msgspec.structs.replace(s, allowed=s.mastered) for s in reading.stunts]


def namesakes(seat: Seat) -> dict[str, Character]:
    """By folded name. A hidden NPC is no clash for a player, who must not learn of it."""
    characters = roster(seat).select_related("dossier").order_by("-created_at")
    return {c.name.casefold(): c for c in sorted(characters, key=lambda c: keeps(seat, c))}


def import_characters(
    *, seat: Seat, rows: Sequence[Row], once_locked: Callable[[], None] | None = None
) -> Outcome:
    """A replaced character gets the sheet, and keeps its player, wounds, Karma, stunts and kind.

    The rows are checked before the lock is taken. `once_locked` joins the transaction.
    """
    seat.require_own()
    checker, shelves = NewCharacter(), shelves_of(None)
    sheets = [_checked(row, checker, shelves) for row in counted("Checking", rows) if row.ticked]
    if not sheets:
        raise Refusal("Tick at least one character to import.")
    outcome = Outcome(skipped=[row.reading.name for row in rows if not row.ticked])
    with writing(seat) as draft:
        draft.expect(sum(_ROWS_EACH + len(sheet.stunts) for sheet in sheets))
        if once_locked:
            once_locked()
        present = namesakes(seat)
        names = _Names(set(present))
        new: list[_Sheet] = []
        replacing: dict[Character, _Sheet] = {}
        for sheet in sheets:
            other = present.get(sheet.name.casefold())
            if other and sheet.row.existing == Existing.SKIP:
                outcome.skipped.append(sheet.name)
            elif other and sheet.row.existing == Existing.REPLACE and other not in replacing:
                replacing[other] = sheet
            else:
                new.append(sheet)
        if len(replacing) > MOST_REPLACED:
            raise Refusal(
                f"One import replaces {MOST_REPLACED:,} characters at most. Nothing was saved.",
                field="existing",
            )
        one_by_one = len(new) <= _NAMED_IN_THE_JOURNAL
        newcomers = [_newcomer(sheet, names.free(sheet.name)) for sheet in new]
        outcome.created = create_characters(seat=seat, newcomers=newcomers, announce=one_by_one)
        for character, sheet in zip(outcome.created, counted("Saving", new), strict=True):
            _add_progress(draft, character, sheet)
        if not one_by_one:
            heroes = sum(not character.is_npc for character in outcome.created)
            draft.report(Imported(heroes, len(new) - heroes))
        with keeping_players_current(draft, *map(draft.track, replacing)):
            pairs = counted("Replacing", replacing.items())
            outcome.replaced = [_replace(draft, old, sheet) for old, sheet in pairs]
    return outcome


class _Names:
    def __init__(self, taken: set[str]) -> None:
        self._taken = taken
        self._numbers: dict[str, Iterator[int]] = {}

    def free(self, wanted: str) -> str:
        """`Rivet`, then `Rivet (2)`."""
        name, numbers = wanted, self._numbers.setdefault(wanted.casefold(), count(2))
        while name.casefold() in self._taken:
            suffix = f" ({next(numbers)})"
            name = wanted[: NAME_LENGTH - len(suffix)] + suffix
        self._taken.add(name.casefold())
        return name


def _checked(row: Row, checker: NewCharacter, shelves: Mapping[str, Shelf]) -> _Sheet:
    reading = row.reading
    who = f"{reading.name or 'The character'} ({reading.place})"
    if reading.missing:
        needed = ", ".join(name.capitalize() for name in reading.missing)
        raise Refusal(f"{who} still needs: {needed}. Nothing was saved.", field="file")
    whole: dict[str, Any] = document_of(reading) | {"karma": reading.karma}
    document = {key: value for key, value in whole.items() if value is not None}
    document["powers"] = [as_rankless(p) if p["number"] is None else p for p in document["powers"]]
    try:
        data = dict(checker.run_validation(document | {"kind": row.kind}))
    except ValidationError as error:
        raise Refusal(f"{who} cannot be saved. {first_fault(error.detail)}", field="file") from None
    build = build_from(data, shelves)
    stunts = [StuntRecord(**stunt) for stunt in whole["stunts"]]
    return _Sheet(row, data["name"], build, story_in(data), data.get("karma"), stunts)


def first_fault(detail: Any) -> str:
    """`powers: 2: name: This field may not be blank.`"""
    if isinstance(detail, dict):
        key, inner = next(iter(detail.items()))
        return f"{key + 1 if isinstance(key, int) else key}: {first_fault(inner)}"
    return first_fault(detail[0]) if isinstance(detail, list) else str(detail)


def _newcomer(sheet: _Sheet, name: str) -> Newcomer:
    return Newcomer(name, sheet.build, sheet.row.kind, sheet.row.unique, sheet.karma, sheet.story)


def _add_progress(draft: Draft, character: Character, sheet: _Sheet) -> None:
    reading = sheet.row.reading
    open_standing(draft, character, reading.advancement_pool, reading.facts.get("villain", False))
    learn_stunts(draft, character, sheet.build, sheet.stunts)


def learn_stunts(
    draft: Draft, character: Character, build: Build, stunts: Sequence[StuntRecord]
) -> None:
    for stunt in stunts:
        named = [p for p in build.all_powers() if p.name.casefold() == stunt.power.casefold()]
        # A stunt outlasts its power, here as on the sheet that it came from.
        power_id = named[min(stunt.which, len(named)) - 1].id if named else ""
        draft.create(
            Stunt(
                character=character,
                power_id=power_id,
                power_name=_printable(stunt.power)[:NAME_LENGTH],
                name=_printable(stunt.name),
                allowed=stunt.allowed or stunt.mastered,
                attempts=stunt.attempts,
            )
        )


def _printable(text: str) -> str:
    return re.sub(r"[\x00-\x1f\x7f-\x9f]", " ", text)


def _replace(draft: Draft, character: Character, sheet: _Sheet) -> Character:
    if not keeps(draft.seat, character):
        raise Forbidden(f"{character.name} is not yours to replace.", field="existing")
    character = draft.track(character)
    draft.uses(character)
    saved = values_of(character)
    story = {field: value for field, value in sheet.story.items() if value != ""}
    for notes in story.keys() & {"private_notes", "judge_notes"}:
        if saved[notes] not in story[notes]:
            added = "" if story[notes] in saved[notes] else story[notes]
            story[notes] = f"{saved[notes]}\n\n{added}".strip()[:TEXT_LENGTH]
    values: dict[str, Any] = (
        saved | msgspec.structs.asdict(sheet.build) | story | {"name": sheet.name}
    )
    for key in ("powers", "gear", "forms"):
        values[key] = _with_earlier_ids(values[key], saved[key])
    held = {form.id: form.powers for form in saved["forms"]}
    values["forms"] = tuple(
        msgspec.structs.replace(form, powers=_with_earlier_ids(form.powers, held.get(form.id, ())))
        for form in values["forms"]
    )
    # A file with nothing that the edition sets aside leaves that part of the sheet alone.
    build, edition = build_in(values), draft.campaign.edition
    if not sets_aside(build, edition):
        values |= msgspec.structs.asdict(with_unplayed(build, build_in(saved), edition))
    rewrite(draft, character, values)
    return character


def _with_earlier_ids(entries: Sequence[Any], before: Sequence[Any]) -> tuple[Any, ...]:
    """Stunts being learned and the form in use are known by an entry's id."""
    ids = {e.name: iter([each.id for each in before if each.name == e.name]) for e in entries}
    return tuple(msgspec.structs.replace(e, id=next(ids[e.name], e.id)) for e in entries)
