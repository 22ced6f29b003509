"""Two Judges may edit one row at once, so long as they change different fields."""

from collections.abc import Mapping
from hashlib import sha256
from typing import Any

import msgspec

from campaigns.errors import Stale

CHANGED_MEANWHILE = "Someone changed this while you were writing."
_DIGITS = 8


class Clash(Stale):
    def __init__(self, changes: Mapping[str, Any], fields: list[str]) -> None:
        super().__init__(CHANGED_MEANWHILE, field="version")
        self.changes, self.fields = changes, fields


def _digest(value: object) -> str:
    return sha256(msgspec.json.encode(value, order="sorted")).hexdigest()[:_DIGITS]


def version_of(values: Mapping[str, Any]) -> str:
    """A digest of each field. Unlike a counter, it is right again after an undo."""
    return "".join(map(_digest, values.values()))


def changes_in(now: Mapping[str, Any], wanted: Mapping[str, Any], version: str) -> dict[str, Any]:
    """The fields that this edit changed from `version`, which it began at."""
    began = {name: version[n * _DIGITS : (n + 1) * _DIGITS] for n, name in enumerate(now)}
    changes = {
        name: value
        for name, value in wanted.items()
        if _digest(value) not in (began[name], _digest(now[name]))
    }
    if clashing := [name for name in changes if _digest(now[name]) != began[name]]:
        raise Clash(changes, clashing)
    return changes
