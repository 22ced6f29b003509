"""The import that someone is previewing. Each person has one at a time in a campaign."""

import zlib
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from uuid import UUID

import msgspec
from django.db import transaction
from django.db.models import QuerySet

from campaigns.errors import AlreadyDone, Stale
from campaigns.jobs.locks import lock_campaign
from campaigns.seats import Seat
from characters.custom.selectors import shelves_of
from characters.importing.files import read_file
from characters.importing.models import PendingImport
from characters.importing.services import Outcome, Row, import_characters, rows_for


@dataclass(frozen=True)
class Pending:
    id: UUID
    format: str
    rows: list[Row]
    packed: bytes = b""
    """The rows as they were stored when this was read."""


def _of(seat: Seat) -> QuerySet[PendingImport]:
    """A Judge who is viewing as a player does not see what that player is importing."""
    own = PendingImport.objects.filter(campaign=seat.campaign, user=seat.user)
    return own.none() if seat.borrowed else own


def _packed(rows: Sequence[Row]) -> bytes:
    return zlib.compress(msgspec.json.encode(rows), level=1)


def has_pending(seat: Seat) -> bool:
    return _of(seat).exists()


def pending_of(seat: Seat) -> Pending | None:
    stored = _of(seat).first()
    if stored is None:
        return None
    try:
        rows = msgspec.json.decode(zlib.decompress(stored.rows), type=list[Row])
    except msgspec.ValidationError:  # It was begun before an upgrade.
        return None
    return Pending(stored.pk, stored.format, rows, bytes(stored.rows))


def current(seat: Seat, import_id: str) -> Pending:
    """The import that a page was drawn for."""
    pending = pending_of(seat)
    if pending is None or import_id != str(pending.id):
        raise Stale("This import was finished, or another was begun. Reload the page.")
    return pending


@contextmanager
def correcting(*, seat: Seat, import_id: str) -> Iterator[Pending]:
    """Keeps what is changed inside. The lock stops two quick corrections from losing one."""
    pending = current(seat, import_id)  # A large one is too slow to unpack under the lock.
    with transaction.atomic():
        stored = _of(seat).filter(pk=pending.id).select_for_update().first()
        if stored is None or bytes(stored.rows) != pending.packed:
            pending = current(seat, import_id)
        yield pending
        keep_corrections(seat=seat, pending=pending)


def start_import(*, seat: Seat, data: bytes, kind: str = "") -> None:
    contents = read_file(data, shelves_of(seat))
    rows = _packed(rows_for(seat, contents.readings, kind=kind))
    with transaction.atomic():
        lock_campaign(seat.campaign.pk)
        discard_import(seat=seat)
        PendingImport.objects.create(
            campaign=seat.campaign, user=seat.user, format=contents.format, rows=rows
        )


def keep_corrections(*, seat: Seat, pending: Pending) -> None:
    _of(seat).filter(pk=pending.id).update(rows=_packed(pending.rows))


def discard_import(*, seat: Seat) -> None:
    _of(seat).delete()


def finish_import(*, seat: Seat, pending: Pending) -> Outcome:
    def use_up() -> None:
        deleted, _ = _of(seat).filter(pk=pending.id).delete()
        if not deleted:
            raise AlreadyDone

    return import_characters(seat=seat, rows=pending.rows, once_locked=use_up)
