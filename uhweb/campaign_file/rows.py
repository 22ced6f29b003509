"""One row of a file, checked as strictly as a form, by its model's fields and `holdings.py`."""

import datetime as dt
import re
from functools import cache
from hashlib import blake2b
from secrets import token_bytes, token_hex
from typing import Annotated, Any
from uuid import UUID

import msgspec
from django.db import models
from django.db.models import Field, Model
from django.utils import timezone

from campaigns.journal.registry import KINDS
from campaigns.models import Change
from characters.story.selectors import TEXT_LENGTH
from uhweb.campaign_file import values
from uhweb.campaign_file.holdings import COLUMNS, ROWS, STRUCTS
from uhweb.campaign_file.tables import carried_fields
from uhweb.campaign_file.values import ID, MISREADINGS, as_held, cause_of, check_plain, extras_of
from uhweb.clock.passing import LATEST_START_YEAR

_FIELD_IN_ERROR = re.compile(r"(?:`\$\.|field `)(\w+)")
_LONGEST_LINE = 80
"""A longer column may hold a key or a reason that was put together from several."""


class BadRow(ValueError):  # noqa: N818
    def __init__(self, why: object, column: str = "") -> None:
        super().__init__(cause_of(why))
        self.column = column


class NewIds:
    """Replaces ids alike wherever they stand, so that nothing can point outside the file.

    It remembers none. Those that it makes are known by their random first part.
    """

    def __init__(self) -> None:
        self._key, self._mark = token_bytes(16), token_hex(4).encode()

    def put_in(self, text: bytes) -> bytes:
        return ID.sub(self._new, text)

    def _new(self, old: re.Match[bytes]) -> bytes:
        new = blake2b(old[0], key=self._key, digest_size=11).hexdigest().encode()
        return b"%s-%s-4%s-8%s-%s" % (self._mark, new[:4], new[4:7], new[7:10], new[10:])

    def require_only_ours(self, value: object) -> None:
        if not all(key.startswith(self._mark) for key in ID.findall(msgspec.json.encode(value))):
            raise ValueError("an id must be in lower case, with hyphens")


def _as_a_moment(moment: dt.datetime) -> None:
    if not 1970 < moment.year < LATEST_START_YEAR:
        raise ValueError("the year is out of range")


def _holding_by_type(field: "Field[Any, Any]") -> Any:
    if field.is_relation or isinstance(field, models.UUIDField):
        return UUID
    if field.choices:
        return values.one_of([key for key, _ in field.flatchoices] + [""] * field.blank)
    if isinstance(field, models.CharField) and field.max_length:
        words = values.line if field.max_length <= _LONGEST_LINE else values.text
        return words(field.max_length, blank=field.blank)
    if isinstance(field, models.TextField):
        return values.text(field.max_length or TEXT_LENGTH, blank=field.blank)
    kind = field.get_internal_type()
    if isinstance(field, models.IntegerField):
        # Well within the column, so that counting on from there cannot overflow it.
        most = values.LARGEST if "Big" in kind else 10_000 if "Small" in kind else 10**9
        return values.whole(0 if "Positive" in kind else -most, most)
    return {
        "BinaryField": bytes,
        "BooleanField": bool,
        "DateField": dt.date,
        "DateTimeField": Annotated[dt.datetime, msgspec.Meta(tz=True), _as_a_moment],
        "FloatField": float,
        "TimeField": Annotated[dt.time, msgspec.Meta(tz=False)],
    }[kind]


class Column:
    def __init__(self, model: type[Model], field: "Field[Any, Any]") -> None:
        self.field, self.is_json = field, isinstance(field, models.JSONField)
        self.holding = COLUMNS.get(model, {}).get(field.name) or _holding_by_type(field)
        extras = extras_of(self.holding)
        self._largest = values.LARGEST_RECORDED if values.RECORDED in extras else values.LARGEST
        # Those that it was declared with. `field.validators` adds what the decoder has checked.
        *_, declared_with = field.deconstruct()
        self._checks = [*filter(callable, extras), *declared_with.get("validators", ())]
        self.needs_a_look = self.is_json or self.holding is UUID or bool(self._checks)
        """The row's decoder checks any other column in full."""

    def declared(self) -> tuple[Any, ...]:
        """For `defstruct`. A column that the file lacks takes its default, if it has one."""
        field = self.field
        kind = Any if self.is_json else self.holding | None if field.null else self.holding
        if getattr(field, "auto_now_add", False):
            return field.attname, kind, msgspec.field(default_factory=timezone.now)
        if not field.primary_key and (field.has_default() or field.null or field.blank):
            return field.attname, kind, msgspec.field(default_factory=field.get_default)
        return field.attname, kind

    def check(self, value: Any, ids: NewIds) -> None:
        """`value` has been through the row's decoder."""
        if value is None and self.field.null:
            return
        if self.is_json:
            check_plain(value, self._largest)
            _check_parts(as_held(value, self.holding), ids)
        elif isinstance(value, UUID):
            ids.require_only_ours(value)
        else:
            for check in self._checks:
                check(value)

    def check_earlier(self, value: Any, ids: NewIds) -> None:
        """For a value that the journal has kept. A new row may have begun with its default."""
        if value != self.field.get_default() or (value is None and self.is_json):
            self.check(value if self.is_json else as_held(value, self.declared()[1]), ids)


def _check_parts(value: Any, ids: NewIds) -> None:
    if isinstance(value, msgspec.Struct):
        holdings = STRUCTS.get(type(value), {})
        for name in value.__struct_fields__:
            if (part := getattr(value, name)) is not None:
                if name in holdings:
                    as_held(part, holdings[name])
                _check_parts(part, ids)
    elif isinstance(value, dict | list | tuple):
        for part in (*value, *value.values()) if isinstance(value, dict) else value:
            _check_parts(part, ids)
    elif isinstance(value, UUID) or (isinstance(value, str) and "-" in value):
        ids.require_only_ours(value)


@cache
def columns_of(model: type[Model]) -> dict[str, Column]:
    return {field.attname: Column(model, field) for field in carried_fields(model)}


@cache
def _decoder(model: type[Model]) -> "msgspec.json.Decoder[Any]":
    columns = columns_of(model)
    shape = msgspec.defstruct(
        model.__name__,
        [column.declared() for column in columns.values()],
        rename={name: column.field.name for name, column in columns.items()},
        kw_only=True,
        forbid_unknown_fields=True,
    )
    return msgspec.json.Decoder(shape)


def row_from(model: type[Model], text: bytes, ids: NewIds) -> Model:
    """Unsaved, with new ids. Raises `BadRow`."""
    try:
        given = msgspec.structs.asdict(_decoder(model).decode(ids.put_in(text)))
    except (ValueError, RecursionError) as error:
        found = _FIELD_IN_ERROR.search(str(error))
        raise BadRow(error, found[1] if found else "") from error
    for name, column in columns_of(model).items():
        if column.needs_a_look:
            try:
                column.check(given[name], ids)
            except MISREADINGS as error:
                raise BadRow(error, column.field.name) from error
    row = model(**given)
    try:
        if isinstance(row, Change):
            _check_change(row, ids)
        elif model in ROWS:
            _check_parts(ROWS[model](row), ids)
    except MISREADINGS as error:
        raise BadRow(error) from error
    return row


def _check_change(change: Change, ids: NewIds) -> None:
    """Histories show earlier values, and an earlier sheet can be restored."""
    if column := columns_of(KINDS[change.kind].model).get(change.field):
        column.check_earlier(change.before, ids)
        column.check_earlier(change.after, ids)
    elif change.field.endswith("_id"):
        change.before = change.after = None  # An account on another site.
