"""What the apps above tell the journal at startup, from their `journaled` modules."""

from collections.abc import Callable
from dataclasses import dataclass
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

    def snapshot(self, instance: RandomId) -> dict[str, Any]:
        values = {field: getattr(instance, field) for field in self.fields}
        plain: dict[str, Any] = msgspec.json.decode(msgspec.json.encode(values))
        return plain


KINDS: dict[str, Kind] = {}
_KIND_OF_MODEL: dict[type[RandomId], Kind] = {}

Replayer = Callable[["Draft", list[Entry], int], None]
"""Takes back (-1) or repeats (+1) what entries did outside the journaled fields."""

REPLAYERS: list[Replayer] = []


def register_kind(
    name: str,
    model: type[RandomId],
    *fields: str,
    check: Callable[[Any], None] | None = None,
    check_after: tuple[str, ...] = (),
) -> None:
    KINDS[name] = _KIND_OF_MODEL[model] = Kind(name, model, fields, check, check_after)


def kind_of(instance: RandomId) -> Kind:
    return _KIND_OF_MODEL[type(instance)]
