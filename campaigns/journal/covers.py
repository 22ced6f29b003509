"""How much of a secret players may know, at each point of the journal."""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from typing import Any
from uuid import UUID

from campaigns.journal.registry import KINDS
from campaigns.models import Change


@dataclass(frozen=True, order=True)
class Cover:
    """What keeps something from the players, as in a `Who`. A greater one hides more."""

    hidden: bool = False
    alias: str = ""
    veiled: bool = False


OPEN = Cover()


@dataclass(frozen=True)
class Secret:
    """A kind of object that the Judge can show to the players, and take back."""

    fields: tuple[str, ...]
    cover: Callable[[Any, Mapping[str, Any]], Cover]
    """Of an object, when those fields have the given values."""
    whole_entries: bool = False
    """An entry filed under it is wholly about it. Otherwise only the events that name it are."""
    witnessed: bool = False
    """What it did in sight stays told, as when a foe who has fought slips out of view."""


SECRETS: dict[str, Secret] = {}
"""By the name of the kind."""


@dataclass(frozen=True)
class History:
    secret: Secret
    starts: list[int]
    """The sequences of the entries in effect that changed its cover, in order."""
    covers: list[Cover]
    """Before the first of those, and after each."""

    def at(self, sequence: int) -> Cover:
        place = bisect_right(self.starts, sequence)
        if self.secret.witnessed and place and self.starts[place - 1] == sequence:
            # Players see someone go, as well as come.
            return min(self.covers[place - 1 : place + 1])
        return self.covers[place]


def histories_of(keys: Iterable[UUID]) -> dict[UUID, History]:
    """Of those that are secrets."""
    wanted, histories = set(keys), {}
    for kind, secret in SECRETS.items():
        rows = KINDS[kind].model._default_manager.in_bulk(wanted)
        for key, changes in _in_effect(rows).items():
            histories[key] = _history(secret, rows[key], changes)
    return histories


_Row = tuple[int, bool, str, Any]


def _in_effect(keys: Iterable[UUID]) -> dict[UUID, list[_Row]]:
    """For each key, newest first: the entry's sequence and routine, the field and its old value."""
    found: dict[UUID, list[_Row]] = {key: [] for key in keys}
    changes = Change.objects.filter(key__in=found, entry__undone_by=None, entry__reverses=None)
    columns = ("key", "entry__sequence", "entry__routine", "field", "before")
    for key, *row in changes.order_by("-entry__sequence", "-pk").values_list(*columns):
        found[key].append(tuple(row))
    return found


def _history(secret: Secret, instance: Any, changes: list[_Row]) -> History:
    """Goes back from the present. Whatever hid it later also hides it earlier, unless witnessed."""
    by_entry: dict[tuple[int, bool], dict[str, Any]] = defaultdict(dict)
    for sequence, routine, field, before in changes:
        by_entry[sequence, routine] |= {field: before} if field in secret.fields else {}
    values = {field: getattr(instance, field) for field in secret.fields}
    starts, covers = [], [secret.cover(instance, values)]
    later, took_part = OPEN, False
    for (sequence, routine), earlier in by_entry.items():
        if not earlier:
            took_part |= not routine
            continue
        if not (secret.witnessed and took_part):
            covers[-1] = max(covers[-1], later)
        later, took_part = covers[-1], False
        values |= earlier
        starts.append(sequence)
        covers.append(secret.cover(instance, values))
    if not secret.witnessed:
        covers[-1] = max(covers[-1], later)
    return History(secret, starts[::-1], covers[::-1])
