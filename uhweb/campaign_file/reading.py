"""From a campaign file to unsaved rows, a batch at a time. Nothing in the file is trusted."""

import gzip
import re
import zlib
from collections import Counter
from collections.abc import Iterator
from io import BytesIO
from itertools import count
from typing import Any
from uuid import UUID

import msgspec
from django.db.models import Model

from campaigns.errors import Refusal
from campaigns.jobs.progress import report
from campaigns.journal.lines import line_for
from campaigns.models import Campaign, Entry
from characters.models import KarmaAccount, Posting
from uhweb.campaign_file import limits
from uhweb.campaign_file.rows import BadRow, NewIds, row_from
from uhweb.campaign_file.tables import FORMAT, VERSION, carried_fields, tables
from uhweb.campaign_file.values import MISREADINGS, cause_of

MEGABYTE = 1024 * 1024
MAX_FILE = 300 * MEGABYTE
MAX_UNPACKED = 300 * MEGABYTE

_BATCH_ROWS, _BATCH_BYTES = 500, MEGABYTE
_HEADING_BYTES = 1000
_UNKNOWN_TABLE = re.compile(r"unknown field `(.*)` - at `\$\.tables`")

Rows = dict[type[Model], list[Any]]


class _Heading(msgspec.Struct):
    format: str
    version: int


def damaged(why: object) -> Refusal:
    return Refusal(f"That campaign file is damaged: {str(why)[:300]}", field="file")


def read_campaign_file(data: bytes) -> Rows:
    """All of it at once. Every id is replaced, wherever it stands."""
    rows: Rows = {model: [] for model in tables().values()}
    for model, batch in batches_in(data):
        rows[model] += batch
    return rows


def batches_in(data: bytes) -> Iterator[tuple[type[Model], list[Any]]]:
    """The campaign comes first, and each table after those that it refers to.

    A refusal may come with any batch, or after the last.
    """
    held = _tables_in(_unpacked(data))
    ids, whole = NewIds(), _Whole()
    done, total = 0, sum(len(row) for rows in held.values() for row in rows)
    for model, rows in held.items():
        batch, size = [], 0
        for number, raw in enumerate(rows, 1):
            report("Checking and saving", done, total)
            batch.append(_checked(model, number, bytes(raw), ids, whole))
            done, size = done + len(raw), size + len(raw)
            if len(batch) == _BATCH_ROWS or size > _BATCH_BYTES or number == len(rows):
                yield model, batch
                batch, size = [], 0
    whole.check()


def _checked(model: type[Model], number: int, text: bytes, ids: NewIds, whole: "_Whole") -> Model:
    try:
        if limits.is_too_intricate(text):
            raise BadRow("it holds too many values")
        row = row_from(model, text, ids)
        whole.add(row)
    except BadRow as error:
        where = f"{model._meta.label_lower}, row {number}"
        what = f"“{error.column}” cannot be read in {where}" if error.column else f"in {where}"
        raise damaged(f"{what}: {error}.") from error
    return row


def _unpacked(data: bytes) -> bytes | bytearray:
    if len(data) > MAX_FILE:
        raise Refusal(f"A campaign file may be {MAX_FILE // MEGABYTE} MB at most.", field="file")
    if not data.startswith(b"\x1f\x8b"):
        return data.removeprefix(b"\xef\xbb\xbf")
    text, packed = bytearray(), gzip.GzipFile(fileobj=BytesIO(data))
    try:
        while len(text) <= MAX_UNPACKED and (part := packed.read(MEGABYTE)):
            report("Unpacking")
            text += part
    except (OSError, EOFError, zlib.error) as error:
        raise damaged("it is cut short or garbled.") from error
    if len(text) > MAX_UNPACKED:
        raise Refusal(f"That file unpacks to over {MAX_UNPACKED // MEGABYTE} MB.", field="file")
    return text


def _tables_in(text: bytes | bytearray) -> dict[type[Model], list[msgspec.Raw]]:
    try:
        heading = msgspec.json.decode(text, type=_Heading)
    except (ValueError, RecursionError) as error:
        if FORMAT.encode() in text[:_HEADING_BYTES]:
            raise damaged(f"{cause_of(error)}.") from error
        heading = None
    if heading is None or heading.format != FORMAT:
        raise Refusal("That is not a uhweb campaign file.", field="file")
    if heading.version > VERSION:
        raise Refusal("That file comes from a newer uhweb. Upgrade this site first.", field="file")
    _count_rows(text)
    held = _decoded(text, dict.fromkeys(tables().values(), msgspec.Raw))
    for model, rows in held.items():
        if limit := limits.broken_by_count(model, len(rows)):
            raise damaged(limit)
    if len(held[Campaign]) != 1 or b'"name"' not in bytes(held[Campaign][0]):
        raise damaged("it must hold one campaign, with a name.")
    return held


def _count_rows(text: bytes | bytearray) -> None:
    """Keeps nothing of them, and stops at the first that is empty, or one too many."""
    numbers = count(1)

    def count_one(row: object) -> None:
        if next(numbers) > limits.MOST_ROWS:
            raise ValueError(f"a file holds {limits.MOST_ROWS:,} rows at most")

    def outline(model: type[Model]) -> type:
        first = [(carried_fields(model)[0].name, msgspec.Raw)]
        return msgspec.defstruct("Row", first, namespace={"__post_init__": count_one}, gc=False)

    _decoded(text, {model: outline(model) for model in tables().values()})


def _decoded(text: bytes | bytearray, kinds: dict[type[Model], Any]) -> Rows:
    labels = {model._meta.label_lower.replace(".", "_"): model for model in kinds}
    held = msgspec.defstruct(
        "Tables",
        [(name, list[kinds[model]], []) for name, model in labels.items()],  # type: ignore[valid-type]
        rename={name: model._meta.label_lower for name, model in labels.items()},
        forbid_unknown_fields=True,
    )
    try:
        file: Any = msgspec.json.decode(text, type=msgspec.defstruct("File", [("tables", held)]))
    except (ValueError, RecursionError) as error:
        unknown = _UNKNOWN_TABLE.search(str(error))
        raise damaged(f"there is no table {unknown[1]}." if unknown else error) from error
    return {model: getattr(file.tables, name) for name, model in labels.items()}


class _Whole:
    """What must hold between rows."""

    def __init__(self) -> None:
        self._references = {
            model: [field for field in carried_fields(model) if field.is_relation]
            for model in tables().values()
        }
        referred_to = (f.related_model for fields in self._references.values() for f in fields)
        self._keys: dict[Any, set[int]] = {model: set() for model in referred_to}
        self._still_to_come: list[tuple[Any, UUID]] = []
        self._unposted: Counter[UUID] = Counter()

    def add(self, row: Model) -> None:
        model = type(row)
        if model in self._keys:
            self._keys[model].add(row.pk.int)
        for field in self._references[model]:
            key = getattr(row, field.attname)
            if key and field.related_model is model:
                self._still_to_come.append((field, key))
            elif key:
                self._require(field, key)
        if isinstance(row, Campaign):
            self._revision, self._edition = row.revision, row.edition
        elif isinstance(row, Entry):
            self._check_entry(row)
        elif isinstance(row, KarmaAccount):
            self._unposted[row.pk] += row.balance
        elif isinstance(row, Posting):
            self._unposted[row.account_id] -= row.amount

    def check(self) -> None:
        for field, key in self._still_to_come:
            self._require(field, key)
        if any(self._unposted.values()):
            raise damaged("a Karma balance is not the sum of its ledger.")

    def _require(self, field: Any, key: UUID) -> None:
        if key.int not in self._keys[field.related_model]:
            raise damaged(f"a {field.name} of {field.model._meta.label_lower} is missing.")

    def _check_entry(self, entry: Entry) -> None:
        if not entry.events or not 0 < entry.sequence <= self._revision:
            raise BadRow("the entry is empty or out of place")
        try:
            for event in (*entry.events, *entry.public_events, *(entry.first_told or ())):
                line_for(event, self._edition).html  # noqa: B018 - it only has to work
        except MISREADINGS as error:
            raise BadRow(error, "events") from error
