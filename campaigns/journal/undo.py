"""Undo and redo. Each is a new entry that sets fields back; nothing is erased or rerolled."""

from collections.abc import Iterable
from typing import Any
from uuid import UUID

from django.db.models import Exists, OuterRef, Q, QuerySet

from campaigns.errors import Forbidden, Refusal
from campaigns.events import Redone, Undone
from campaigns.jobs.progress import counted
from campaigns.journal.dependencies import changed_setter, dependencies_of, later_reader
from campaigns.journal.reading import entry_for, gist_of, latest_in_effect
from campaigns.journal.registry import KINDS, REPLAYERS, kind_of
from campaigns.journal.retelling import headline_of
from campaigns.journal.writing import PRESENT, Draft, batches, writing
from campaigns.models import Audience, Change, Entry
from campaigns.seats import Seat


def undo(*, seat: Seat, entry_id: UUID | None = None) -> Entry:
    """Takes back the whole action that the entry belongs to; by default, the latest one."""
    with writing(seat) as draft:
        entry = entry_for(seat, entry_id) if entry_id else latest_in_effect(seat)
        if entry is None:
            raise Refusal("There is nothing to undo.")
        if entry.undone_by_id:
            raise Refusal("That was already undone.")
        group = _group_of(entry)
        changes = _to_restore(draft, group)
        if not seat.is_judge:
            _check_player_may_undo(seat, entry, group)
        _check_nothing_later_interferes(seat, group)
        _check_dependencies(seat, group, redoing=False)
        _restore(draft, changes[::-1], "before")
        _close(draft, group, -1, Undone)
    return entry_for(seat, entry.pk)


def redo(*, seat: Seat, entry_id: UUID) -> Entry:
    seat.require_judge()
    with writing(seat) as draft:
        entry = entry_for(seat, entry_id)
        if not entry.undone_by_id:
            raise Refusal("That is already in effect.")
        group = _group_of(entry)
        changes = _to_restore(draft, group)
        _check_nothing_later_interferes(seat, group)
        _check_objects_are_present(draft, group)
        _check_dependencies(seat, group, redoing=True)
        _restore(draft, changes, "after")
        _close(draft, group, +1, Redone)
    return entry_for(seat, entry.pk)


def _group_of(entry: Entry) -> list[Entry]:
    entries = Entry.objects.filter(campaign=entry.campaign_id, group=entry.group)
    group = list(entries.order_by("sequence"))
    if not all(member.undoable for member in group):
        raise Refusal("That cannot be undone or redone.")
    return group


def _changes_of(group: list[Entry]) -> QuerySet[Change]:
    return Change.objects.filter(entry__in=group).order_by("entry__sequence", "pk")


def _to_restore(draft: Draft, group: list[Entry]) -> list[Change]:
    changes = _changes_of(group)
    draft.expect(changes.count())
    return list(changes)


def _later_changes(group: list[Entry]) -> QuerySet[Change]:
    """Changes still in effect, made since, to any object that the group touched."""
    later = Change.objects.filter(
        entry__campaign=group[0].campaign_id,
        entry__sequence__gt=group[0].sequence,
        entry__undone_by=None,
        entry__reverses=None,
        key__in=_changes_of(group).values("key"),
    )
    return later.exclude(entry__in=group)


def _check_player_may_undo(seat: Seat, entry: Entry, group: list[Entry]) -> None:
    if any(member.rolled for member in group):
        raise Forbidden("Only the Judge can undo a roll.")
    if entry != latest_in_effect(seat):
        raise Forbidden("You can undo only your own latest change. Ask the Judge.")


def _check_nothing_later_interferes(seat: Seat, group: list[Entry]) -> None:
    # Entry by entry: a change made while the action waited on a question precedes its end.
    ours = Change.objects.filter(
        entry__in=group, key=OuterRef("key"), entry__sequence__lt=OuterRef("entry__sequence")
    ).exclude(field="")
    same_field = Q(Exists(ours.filter(field=OuterRef("field"))))
    needs_ours = Q(Exists(ours.filter(field=PRESENT, after=True)))
    if not seat.is_judge:
        # Refusing over a secret entry would give it away, and a retracted row breaks nothing.
        needs_ours &= ~Q(entry__audience=Audience.JUDGES)
    blocking = _later_changes(group).filter(same_field | needs_ours).order_by("-entry__sequence")
    if change := blocking.select_related("entry").first():
        raise _in_the_way(seat, change.entry)


def _check_dependencies(seat: Seat, group: list[Entry], *, redoing: bool) -> None:
    """Nothing may rest on what the group sets. For a redo, what it read must be as it was."""
    dependencies = dependencies_of(group)
    found = [later_reader(group, dependency) for dependency in dependencies]
    if redoing:
        found += (changed_setter(group, dependency) for dependency in dependencies)
    if blocking := max(filter(None, found), key=lambda entry: entry.sequence, default=None):
        if blocking.undone_by_id:
            raise Refusal(f"It rests on “{gist_of(seat, blocking)}” Redo that first.")
        raise _in_the_way(seat, blocking)


def _in_the_way(seat: Seat, blocking: Entry) -> Refusal:
    if not seat.is_judge and blocking.audience != Audience.EVERYONE:
        return Refusal("That has been changed again since. Ask the Judge.")
    advice = "Undo that first." if blocking.undoable else "That cannot be undone."
    named = f"A later change stands in the way: “{gist_of(seat, blocking)}”"
    return Refusal(f"{named} {advice if seat.is_judge else 'Ask the Judge.'}")


def _tracked(draft: Draft, changes: Iterable[Change]) -> dict[UUID, Any]:
    keys: dict[str, set[UUID]] = {}
    for change in changes:
        keys.setdefault(change.kind, set()).add(change.key)
    return {
        key: draft.track(instance)
        for kind, wanted in keys.items()
        for batch in batches(list(wanted), "Reading what it changed")
        for key, instance in KINDS[kind].model._default_manager.in_bulk(batch).items()
    }


def _check_objects_are_present(draft: Draft, group: list[Entry]) -> None:
    changes = _changes_of(group)
    needed = changes.exclude(key__in=changes.filter(field=PRESENT).values("key"))
    for instance in _tracked(draft, needed).values():
        if not getattr(instance, PRESENT, True):
            raise Refusal("Something that it needs is gone. Bring that back first.")


def _restore(draft: Draft, changes: Iterable[Change], side: str) -> None:
    changed = [change for change in changes if change.field]
    restored = _tracked(draft, changed)
    touched: dict[UUID, set[str]] = {key: set() for key in restored}
    for change in counted("Setting things back", changed):
        touched[change.key].add(change.field)
        instance = restored[change.key]
        if side == "after" and kind_of(instance).snapshot(instance)[change.field] != change.before:
            raise Refusal("An earlier change was undone too. Redo that first.")
        field = instance._meta.get_field(change.field)
        setattr(instance, change.field, field.to_python(getattr(change, side)))
    draft.flush()
    for key, instance in restored.items():
        kind = kind_of(instance)
        if kind.check and (not kind.check_after or touched[key].intersection(kind.check_after)):
            kind.check(instance)


def _close(draft: Draft, group: list[Entry], sign: int, event: type[Undone | Redone]) -> None:
    for replay in REPLAYERS:
        replay(draft, group, sign)
    public = headline_of(group)
    draft.tell(event(group[-1].events[0]), players=event(public) if public else None)
    # Something secret at the time may have been revealed since.
    shown_since = _later_changes(group).exclude(entry__audience=Audience.JUDGES)
    if any(entry.audience != Audience.JUDGES for entry in group) or shown_since.exists():
        draft.refresh_players()
    draft.entry.reverses = group[0].group
    draft.entry.undoable = False
    draft.entry.routine = True
    Entry.objects.filter(pk__in=[entry.pk for entry in group]).update(
        undone_by_id=draft.entry.pk if sign < 0 else None
    )
