"""What the apps above tell the journal at startup, through `uhweb.wiring`."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any

import msgspec

from campaigns.models import Entry, RandomId

if TYPE_CHECKING:
    from campaigns.journal.writing import Draft


@dataclass(frozen=True)
class Kind:
    name: str
    """Stored in the journal, so it never changes."""
    model: type[RandomId]
    fields: tuple[str, ...]
    check: Callable[[Any], None] | None = None
    """Runs after an undo or redo restores such an object. It may refuse."""
    check_after: tuple[str, ...] = ()
    """If given, the check is only needed when one of these fields was restored."""
    exempt: Mapping[str, str] = field(default_factory=dict)
    """The fields that the journal neither saves nor undoes, each with the reason."""

    def snapshot(self, instance: RandomId) -> dict[str, Any]:
        values = {name: getattr(instance, name) for name in self.fields}
        plain: dict[str, Any] = msgspec.json.decode(msgspec.json.encode(values))
        return plain


KINDS: dict[str, Kind] = {}
_KIND_OF_MODEL: dict[type[RandomId], Kind] = {}

Replayer = Callable[["Draft", list[Entry], int], None]
"""Takes back (-1) or repeats (+1) what entries did outside the journaled fields."""

REPLAYERS: list[Replayer] = []

SETTLERS: list[Callable[["Draft"], None]] = []
"""Each brings up to date what follows from an entry's changes, undo and redo included."""


def register_model(
    name: str,
    model: type[RandomId],
    *,
    exempt: Mapping[str, str],
    check: Callable[[Any], None] | None = None,
    check_after: tuple[str, ...] = (),
) -> None:
    """Journals every field but the exempt ones, so a new field needs no mention."""
    fields = [f.attname for f in model._meta.fields if not f.primary_key and f.name not in exempt]
    register_kind(name, model, *fields, check=check, check_after=check_after, exempt=exempt)


def register_kind(
    name: str,
    model: type[RandomId],
    *fields: str,
    check: Callable[[Any], None] | None = None,
    check_after: tuple[str, ...] = (),
    exempt: Mapping[str, str] | None = None,
) -> None:
    kind = Kind(name, model, fields, check, check_after, exempt or {})
    KINDS[name] = _KIND_OF_MODEL[model] = kind


def kind_of(instance: RandomId) -> Kind:
    return _KIND_OF_MODEL[type(instance)]
