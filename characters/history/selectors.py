"""A sheet's earlier versions, worked back from the journal's record of changed fields."""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import datetime
from typing import Any
from uuid import UUID

import msgspec
from django.db.models import Q, QuerySet
from django.shortcuts import get_object_or_404

from campaigns.journal.writing import PRESENT
from campaigns.models import Change, Entry
from campaigns.seats import Seat
from characters.access import require_keeping
from characters.editing.sections import SECTIONS, Values, build_in, played, sections_for, values_of
from characters.editing.wording import Difference, difference
from characters.history.purchases import (
    Payment,
    Purchase,
    asker_of,
    payments_of,
    payments_since,
    purchase_in,
    with_payments,
)
from characters.models import Character
from characters.story.selectors import DOSSIER_FIELDS
from rules.build import Build, load_build

PAGE_SIZE = 20
RESTORED_FIELDS = ("name", "biography", *Build.__struct_fields__)
"""Not the identity or the notes: going back must never let out what is now a secret."""

_STORED_FIELDS = ("name", "unique", "build", *DOSSIER_FIELDS)


@dataclass(frozen=True)
class Version:
    """The sheet as one entry left it."""

    id: UUID
    actor: str
    time: datetime
    first: bool
    by_undo: bool
    differences: list[Difference]
    restorable: bool
    bought: Purchase | None = None
    approved_by: str = ""
    keeps: tuple[Purchase, ...] = ()
    """What was paid for since, which restoring this version leaves on the sheet."""
    leaves_out: tuple[Purchase, ...] = ()
    """What this version had that was undone since, and so is no longer paid for."""


def _changes(character: Character) -> QuerySet[Change]:
    return Change.objects.filter(key__in=[character.pk, character.dossier.pk])


def _reads_private_notes(seat: Seat, entry: Entry) -> bool:
    """A hero's earlier player may have written them, and wiped them before handing it over."""
    return seat.is_judge or (seat.is_user(entry.actor_id) and not seat.borrowed)


def edits_of(seat: Seat, character: Character) -> QuerySet[Entry]:
    """Newest first."""
    require_keeping(seat, character)
    made = Q(field=PRESENT, entry__reverses=None)
    changes = _changes(character).filter(made | Q(field__in=_STORED_FIELDS))
    if not seat.is_judge:
        others_notes = Q(field="private_notes") & ~Q(entry__actor=seat.user)
        changes = changes.exclude(Q(field="judge_notes") | others_notes)
    return Entry.objects.filter(pk__in=changes.values("entry")).order_by("-sequence")


def edit_for(seat: Seat, character: Character, entry_id: UUID) -> Entry:
    return get_object_or_404(edits_of(seat, character), pk=entry_id)


def values_after(character: Character, entry: Entry) -> dict[str, Any]:
    later = _changes(character).filter(entry__sequence__gt=entry.sequence)
    in_order = later.order_by("entry__sequence", "pk")
    next_changes = (in_order.filter(field=field).first() for field in _STORED_FIELDS)
    return _laid_over(values_of(character), filter(None, next_changes), "before")


def restored_values(then: Values, payments: list[Payment]) -> dict[str, Any]:
    """The fields that restoring sets. `payments` are those made since."""
    build = msgspec.structs.asdict(with_payments(build_in(then), payments))
    return {field: then[field] for field in RESTORED_FIELDS} | build


def _laid_over(values: Values, changes: Iterable[Change], side: str) -> dict[str, Any]:
    result = dict(values)
    for change in changes:
        if change.field == "build":
            result |= msgspec.structs.asdict(load_build(getattr(change, side)))
        else:
            result[change.field] = getattr(change, side)
    return result


def history_of(
    seat: Seat, character: Character, before: UUID | None = None
) -> tuple[list[Version], UUID | None]:
    """A page of versions, and the `before` that gives the next one."""
    edits = edits_of(seat, character)
    if before is not None:
        edits = edits.filter(sequence__lt=edit_for(seat, character, before).sequence)
    found = list(edits[: PAGE_SIZE + 1])
    if not found:
        return [], None
    page, changes = found[:PAGE_SIZE], _changes(character)
    by_entry: dict[UUID, list[Change]] = {entry.pk: [] for entry in page}
    for change in changes.filter(entry__in=page).exclude(field="").order_by("-pk"):
        by_entry[change.entry_id].append(change)
    now, after, versions = values_of(character), values_after(character, page[0]), []
    payments = payments_of(character)
    for entry in page:
        own = [change for change in by_entry[entry.pk] if change.field in _STORED_FIELDS]
        # Entries that this seat is not shown may lie between, so both sides are read afresh.
        after = _laid_over(after, reversed(own), "after")
        earlier = _laid_over(after, own, "before")
        since = payments_since(payments, entry)
        bought = purchase_in(entry) if any(change.field == "build" for change in own) else None
        asker = asker_of(entry) if bought else ""
        versions.append(
            Version(
                id=entry.pk,
                actor=asker or entry.actor_name,
                time=entry.created_at,
                first=any(change.field == PRESENT for change in by_entry[entry.pk]),
                by_undo=entry.reverses is not None,
                differences=_differences(seat, entry, earlier, after),
                restorable=now | restored_values(after, since) != now,
                bought=bought,
                approved_by=entry.actor_name if asker else "",
                keeps=tuple(each.purchase for each in since if not each.refunds),
                leaves_out=tuple(each.purchase for each in since if each.refunds),
            )
        )
        after = earlier
    return versions, page[-1].pk if len(found) > PAGE_SIZE else None


def _differences(seat: Seat, entry: Entry, before: Values, after: Values) -> list[Difference]:
    sections, edition = sections_for(seat), seat.campaign.edition
    before, after = played(before, edition), played(after, edition)
    if not _reads_private_notes(seat, entry):
        sections.remove(SECTIONS["private_notes"])
    changed = (section for section in sections if section.of(before) != section.of(after))
    return [difference(section, before, after, edition) for section in changed]
