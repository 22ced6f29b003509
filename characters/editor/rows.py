"""The machinery of the editor's lists.

A list named `powers` sends one `powers=ID` for each row, in order, and the row's fields are
`powers-ID-name` and so on. Lists nest the same way. So a row can be added without renumbering any.
"""

import re
from collections.abc import Iterator
from secrets import token_hex
from typing import Any, ClassVar

import msgspec
from django import forms
from django.http import QueryDict

from campaigns.errors import Refusal
from characters.custom.effects import Effect
from characters.editing.sections import ITEM_ID, MAX_ITEMS, Values
from rules.editions import Edition

__all__ = ["Effect", "Part", "Row", "RowList", "row_for"]


class Part(forms.Form):
    """A piece of the editor, shown from `values` or read from `data`, with the lists inside it."""

    holds: ClassVar[dict[str, type["Row"]]] = {}

    def __init__(
        self, data: QueryDict | None, values: Values, edition: Edition, prefix: str | None = None
    ) -> None:
        self.edition = edition
        super().__init__(
            data, initial=self.shown(values), prefix=prefix, use_required_attribute=False
        )
        self.lists = {
            key: RowList(self.add_prefix(key), kind, data, self.initial.get(key, ()), edition)
            for key, kind in self.holds.items()
        }

    def shown(self, values: Values) -> dict[str, Any]:
        return dict(values)

    def values(self) -> dict[str, Any]:
        """Of a valid part. Rows with mistakes are left out, so that a preview can go on."""
        return self.cleaned_data | {key: rows.items() for key, rows in self.lists.items()}

    def parts(self) -> Iterator["Part"]:
        yield self
        for rows in self.lists.values():
            for row in rows.kept:
                yield from row.parts()

    def mistakes(self) -> dict[str, list[str]]:
        found = {self.add_prefix(name): list(map(str, said)) for name, said in self.errors.items()}
        for rows in self.lists.values():
            if rows.search:
                found[f"{rows.name}-search"] = ["Add this from the list, or clear the box."]
        return found

    def readouts(self) -> dict[str, str]:
        """What to write beside the fields as they are typed in, by element id."""
        return {}


class Row(Part):
    noun: ClassVar[str]
    catalog: ClassVar[str] = ""
    most: ClassVar[int] = MAX_ITEMS
    layout: ClassVar[str] = "item"

    removed = forms.BooleanField(required=False)

    @property
    def id(self) -> str:
        return str(self.prefix).rpartition("-")[2]

    @property
    def list_name(self) -> str:
        return str(self.prefix).rpartition("-")[0]

    def item(self) -> Any:
        raise NotImplementedError


class RowList:
    def __init__(
        self, name: str, kind: type[Row], data: QueryDict | None, items: Any, edition: Edition
    ) -> None:
        self.name, self.noun, self.catalog = name, kind.noun, kind.catalog
        self.search = data.get(f"{name}-search", "").strip() if data else ""
        if data is None:
            self.rows = [row_for(name, kind, item, edition) for item in items]
        else:
            ids = dict.fromkeys(data.getlist(name))
            if not all(re.fullmatch(ITEM_ID, row_id) for row_id in ids):
                raise Refusal("The form could not be read. Reload the page.")
            self.rows = [kind(data, {}, edition, f"{name}-{row_id}") for row_id in ids]
        self.kept = [row for row in self.rows if not row["removed"].value()]
        if data is not None and len(self.kept) > kind.most:
            raise Refusal(f"That list holds {kind.most} at most.", field=f"{name}-search")

    def items(self) -> tuple[Any, ...]:
        return tuple(row.item() for row in self.kept if row.is_valid())


def row_for(list_name: str, kind: type[Row], item: Any, edition: Edition) -> Row:
    """`item` is a struct or its fields. One with no id gets a new one."""
    values = item if isinstance(item, dict) else msgspec.structs.asdict(item)
    return kind(None, values, edition, f"{list_name}-{values.get('id') or token_hex(4)}")
