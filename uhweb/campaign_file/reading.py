"""From a campaign file to unsaved rows. Nothing in the file is trusted."""

import gzip
import re
import zlib
from collections import defaultdict
from io import BytesIO
from typing import Any
from uuid import UUID, uuid4

import msgspec
from django.core.exceptions import ValidationError
from django.db.models import BinaryField, Field, Model, UUIDField

from campaigns.errors import Refusal
from campaigns.models import Campaign
from uhweb.campaign_file.tables import FORMAT, VERSION, carried_fields, tables

MEGABYTE = 1024 * 1024
MAX_FILE = 100 * MEGABYTE
MAX_UNPACKED = 300 * MEGABYTE

_ID = re.compile(rb"[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}")

Rows = dict[type[Model], list[Any]]


class _Heading(msgspec.Struct):
    format: str
    version: int


class _Contents(msgspec.Struct):
    tables: dict[str, list[dict[str, Any]]]


def damaged(why: object) -> Refusal:
    return Refusal(f"That campaign file is damaged: {str(why)[:200]}", field="file")


def read_campaign_file(data: bytes) -> Rows:
    """Every id is replaced, wherever it stands, so that nothing can point outside the file."""
    text = _unpacked(data)
    try:
        heading = msgspec.json.decode(text, type=_Heading)
    except (ValueError, RecursionError):
        heading = None
    if heading is None or heading.format != FORMAT:
        raise Refusal("That is not a uhweb campaign file.", field="file")
    if heading.version > VERSION:
        raise Refusal("That file comes from a newer uhweb. Upgrade this site first.", field="file")
    new_ids: dict[bytes, bytes] = defaultdict(lambda: str(uuid4()).encode())
    try:
        held = msgspec.json.decode(
            _ID.sub(lambda old: new_ids[old[0]], text), type=_Contents
        ).tables
    except (ValueError, RecursionError) as error:
        raise damaged(error) from error
    models, ours = tables(), {new.decode() for new in new_ids.values()}
    if unknown := held.keys() - models.keys():
        raise damaged(f"there is no table {min(unknown)}.")
    rows: Rows = {kind: _rows(kind, held.get(label, []), ours) for label, kind in models.items()}
    if len(rows[Campaign]) != 1 or not rows[Campaign][0].name:
        raise damaged("it must hold one campaign, with a name.")
    _check_references(rows)
    return rows


def _unpacked(data: bytes) -> bytes:
    if len(data) > MAX_FILE:
        raise Refusal(f"A campaign file may be {MAX_FILE // MEGABYTE} MB at most.", field="file")
    if not data.startswith(b"\x1f\x8b"):
        return data.removeprefix(b"\xef\xbb\xbf")
    try:
        text = gzip.GzipFile(fileobj=BytesIO(data)).read(MAX_UNPACKED + 1)
    except (OSError, EOFError, zlib.error) as error:
        raise damaged("it is cut short or garbled.") from error
    if len(text) > MAX_UNPACKED:
        raise Refusal(f"That file unpacks to over {MAX_UNPACKED // MEGABYTE} MB.", field="file")
    return text


def _rows(model: type[Model], stored: list[dict[str, Any]], ours: set[str]) -> list[Model]:
    fields = {field.name: field for field in carried_fields(model)}
    rows = []
    for number, values in enumerate(stored, 1):
        row = model()
        for name, value in values.items():
            try:
                setattr(row, fields[name].attname, _value(fields[name], value, ours))
            except (KeyError, TypeError, ValueError, OverflowError, ValidationError) as error:
                where = f"{model._meta.label_lower}, row {number}"
                raise damaged(f"“{name}” cannot be read in {where}.") from error
        rows.append(row)
    return rows


def _value(field: "Field[Any, Any]", value: Any, ours: set[str]) -> Any:
    if value is None:
        return None
    if field.is_relation or isinstance(field, UUIDField):
        if value not in ours:
            raise ValueError("An id in another spelling has not been replaced.")
        return UUID(value)
    cleaned = field.to_python(value)
    if isinstance(field, BinaryField):
        return bytes(cleaned)
    if field.choices and cleaned and cleaned not in dict(field.flatchoices):
        raise ValueError("Not one of the choices.")
    if isinstance(cleaned, str) and "\x00" in cleaned:
        raise ValueError("No form takes a NUL, and PostgreSQL cannot store one.")
    field.run_validators(cleaned)
    return cleaned


def _check_references(rows: Rows) -> None:
    keys = {model: {row.pk for row in found} for model, found in rows.items()}
    for model, found in rows.items():
        for field in carried_fields(model):
            if isinstance(field.related_model, type):
                wanted = {getattr(row, field.attname) for row in found} - {None}
                if not wanted <= keys[field.related_model]:
                    raise damaged(f"a {field.name} of {model._meta.label_lower} is missing.")
