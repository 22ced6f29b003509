"""When a reveal is taken back, players' entries are told again as if it had not been made.

The first telling is kept in `first_told`, so that a redo restores it. What a foe did in sight stays
told when it later slips out of view.
"""

from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import suppress
from typing import Any
from uuid import UUID

from django.db.models import Q

from campaigns.journal.covers import OPEN, SECRETS, Cover, History, histories_of
from campaigns.journal.lines import dump_event, is_who, load_event, whos_in
from campaigns.models import Audience, Change, Entry

Stored = dict[str, Any]

AFTER_RETELLING: list[Callable[[list[Entry]], None]] = []
"""Each drops what it has kept of the entries' earlier telling."""


def retell_after(entry: Entry, changes: list[Change]) -> bool:
    """Follows up an entry that has just been saved. Tells whether players' journals changed."""
    keys = {c.key for c in changes if c.kind in SECRETS and c.field in SECRETS[c.kind].fields}
    if entry.reverses is None:
        # Nothing has yet been told of what is new.
        keys -= {c.key for c in changes if c.field == "present" and c.after}
    retold = _retell(_told_of(keys)) if keys else []
    if retold:
        retold += _retell_reversals(retold)
        Entry.objects.bulk_update(retold, ["public_events", "first_told", "audience"])
        for forget in AFTER_RETELLING:
            forget(retold)
    return bool(retold)


def headline_of(group: list[Entry]) -> Stored | None:
    """The event by which players know an action: the first of the last entry that they can read."""
    return next((entry.public_events[0] for entry in group[::-1] if entry.public_events), None)


def _told_of(keys: set[UUID]) -> list[Entry]:
    """With the rest of a combatant's fight, since initiative names those it is not filed under."""
    changes = Change.objects.filter(key__in=keys)
    witnessed = [kind for kind, secret in SECRETS.items() if secret.witnessed]
    fights = changes.filter(kind__in=witnessed).values("entry__topic")
    about = Q(pk__in=changes.values("entry")) | Q(topic__in=fights)
    told = Q(audience=Audience.EVERYONE) | Q(first_told__isnull=False)
    return list(Entry.objects.filter(about, told, reverses=None))


def _retell(entries: list[Entry]) -> list[Entry]:
    """Gives those that changed."""
    subjects: dict[UUID, set[UUID]] = defaultdict(set)
    whole = [kind for kind, secret in SECRETS.items() if secret.whole_entries]
    filed = Change.objects.filter(entry__in=entries, kind__in=whole)
    for entry_id, key in filed.values_list("entry", "key"):
        subjects[entry_id].add(key)
    for entry in entries:
        subjects[entry.pk].update(_named_in(entry.first_told or entry.public_events))
    histories = histories_of(key for keys in subjects.values() for key in keys)
    changed = []
    for entry in entries:
        first = entry.first_told or entry.public_events
        about = {key: histories[key] for key in subjects[entry.pk] if key in histories}
        events = _under_cover(first, entry.sequence, about)
        if events != entry.public_events:
            entry.first_told = None if events == first else first
            _tell(entry, events)
            changed.append(entry)
    return changed


def _retell_reversals(retold: list[Entry]) -> list[Entry]:
    """An undo or a redo quotes its action, so it changes with it."""
    groups: dict[UUID | None, list[Entry]] = defaultdict(list)
    fresh = {entry.pk: entry for entry in retold}
    for entry in Entry.objects.filter(group__in=[e.group for e in retold]).order_by("sequence"):
        groups[entry.group].append(fresh.get(entry.pk, entry))
    first = min(entry.sequence for entry in retold)
    since = Entry.objects.filter(campaign=retold[0].campaign_id, sequence__gt=first)
    reversals = list(since.filter(reverses__in=groups))
    for reversal in reversals:
        headline = headline_of(groups[reversal.reverses])
        quote = next(event for event in reversal.events if "first_event" in event)
        _tell(reversal, [quote | {"first_event": headline}] if headline else [])
    return reversals


def _tell(entry: Entry, events: list[Stored]) -> None:
    entry.public_events = events
    entry.audience = Audience.EVERYONE if events else min(entry.audience, Audience.PAGES)


def _under_cover(events: list[Stored], sequence: int, about: dict[UUID, History]) -> list[Stored]:
    covers = {key: history.at(sequence) for key, history in about.items()}
    if any(about[key].secret.whole_entries and cover.hidden for key, cover in covers.items()):
        return []
    covered = {str(key): cover for key, cover in covers.items() if cover != OPEN}
    return [told for event in events if (told := _covered(event, covered))]


def _covered(event: Stored, covers: dict[str, Cover]) -> Stored | None:
    """The event decides what players may know, as it would have with these covers in place."""
    marked = _marked(event, covers)
    if marked == _marked(event, {}):
        return event
    allowed = load_event(marked).for_players()
    told = dump_event(allowed) if allowed else None
    named = [who["id"] for who in whos_in(told)]
    names_the_hidden = any(covers.get(key, OPEN).hidden for key in named)
    # An unmasking would be left saying that someone turns out to be themselves.
    unmasks = any(covers.get(key, OPEN).alias and named.count(key) > 1 for key in named)
    return None if names_the_hidden or unmasks else told


def _marked(data: Any, covers: dict[str, Cover]) -> Any:
    if isinstance(data, list | tuple):
        return [_marked(part, covers) for part in data]
    if not isinstance(data, dict):
        return data
    if not is_who(data):
        return {name: _marked(part, covers) for name, part in data.items()}
    cover = covers.get(data["id"], OPEN)
    marks: Stored = {"veiled": True} if cover != OPEN else {}
    if cover.hidden:
        marks["hidden"] = True
    if cover.alias and not data["name"].startswith(cover.alias):
        marks["alias"] = cover.alias
    return data | marks


def _named_in(events: list[Stored]) -> Iterator[UUID]:
    for who in whos_in(events):
        with suppress(ValueError):  # Someone who has no row.
            yield UUID(who["id"])
