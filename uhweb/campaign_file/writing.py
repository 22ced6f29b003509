import gzip
from collections.abc import Iterator
from contextlib import contextmanager
from io import BytesIO
from typing import Any
from uuid import UUID

import msgspec
from django.db import connection
from django.db.models import Model, Q, QuerySet
from django.shortcuts import get_object_or_404

from campaigns.errors import Refusal
from campaigns.jobs.progress import report
from campaigns.models import Campaign
from campaigns.seats import Seat
from uhweb.campaign_file import limits, reading
from uhweb.campaign_file.holdings import PICTURES
from uhweb.campaign_file.tables import FORMAT, VERSION, carried_fields, path_to_campaign, tables

_ROWS_AT_ONCE, _PICTURES_AT_ONCE = 500, 10


def export_campaign(seat: Seat) -> bytes:
    """It holds every secret, so it is the Judge's alone. One that could not be read is refused."""
    seat.require_judge()
    file, size = BytesIO(), 0
    with _snapshot(), gzip.GzipFile(fileobj=file, mode="wb", compresslevel=6, mtime=0) as packed:
        for part in _parts(get_object_or_404(Campaign, pk=seat.campaign.pk, erase_after=None).pk):
            size += packed.write(part)
            if size > reading.MAX_UNPACKED:
                most = reading.MAX_UNPACKED // reading.MEGABYTE
                raise _too_large(f"a file holds {most} MB at most, with its pictures.")
    return file.getvalue()


def _too_large(why: object) -> Refusal:
    return Refusal(
        f"No site could take this campaign’s file: {why} The host’s backups still hold all of it."
    )


@contextmanager
def _snapshot() -> Iterator[None]:
    """Every query sees the same moment, and no writer waits. `atomic` would lock SQLite."""
    if connection.in_atomic_block:
        yield
        return
    strict = " ISOLATION LEVEL REPEATABLE READ" if connection.vendor == "postgresql" else ""
    with connection.cursor() as cursor:
        cursor.execute(f"BEGIN{strict}")
        try:
            yield
        finally:
            cursor.execute("ROLLBACK")


def _carried(model: type[Model], campaign_id: UUID) -> QuerySet[Any]:
    """A replaced picture is kept only for an undo, and a file's journal cannot be undone."""
    shown = Q()
    for holder, column in PICTURES.get(model, ()):
        shown |= Q(digest__in=_carried(holder, campaign_id).values(column))
    return model._base_manager.filter(shown, **{path_to_campaign(model): campaign_id})


def _parts(campaign_id: UUID) -> Iterator[bytes]:
    counts = {model: _carried(model, campaign_id).count() for model in tables().values()}
    done, total = 0, sum(counts.values())
    broken = (limits.broken_by_count(*each) for each in counts.items())
    if limit := next(filter(None, broken), None) or limits.broken_in(campaign_id):
        raise _too_large(limit)
    if total > limits.MOST_ROWS:
        raise _too_large(f"a file holds {limits.MOST_ROWS:,} rows at most.")
    yield f'{{"format":"{FORMAT}","version":{VERSION},"tables":{{'.encode()
    for place, (label, model) in enumerate(tables().items()):
        yield f'{"," if place else ""}"{label}":['.encode()
        names = [field.name for field in carried_fields(model)]
        rows = _carried(model, campaign_id).order_by("pk").values(*names)
        at_once = _PICTURES_AT_ONCE if model in PICTURES else _ROWS_AT_ONCE
        for number, row in enumerate(rows.iterator(at_once)):
            report("Packing", done + number, total)
            if limits.is_too_intricate(text := msgspec.json.encode(row)):
                raise _too_large(f"a row of {label} holds too many values.")
            yield b"," + text if number else text
        done += counts[model]
        yield b"]"
    yield b"}}"
