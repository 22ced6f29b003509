"""A writer waits its turn behind ordinary writers, and is soon told `Busy` behind a long one.

SQLite has one write lock for the whole site. PostgreSQL locks a campaign's row, but whoever waits
for it keeps one of the pool's few connections from every other campaign.
"""

import sqlite3
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import Any
from uuid import UUID

from django.db import OperationalError, connection, transaction
from django.db.models import QuerySet
from django.http import Http404
from django.shortcuts import get_object_or_404

from campaigns.errors import Busy
from campaigns.jobs import board
from campaigns.models import Campaign

PATIENCE_SECONDS = 20.0
_JOBS_PATIENCE_SECONDS = 120.0
_ONE_TRY_MS = 200
"""After each, a waiter looks whether a long job has taken the lock."""
_LOCK_NOT_AVAILABLE = "55P03"

_outwaiting = ContextVar("outwaiting", default=False)


def _note_for(campaign_id: UUID | None) -> str:
    return "lock" if connection.vendor == "sqlite" else f"lock-{campaign_id}"


@contextmanager
def holding_long(campaign_id: UUID) -> Iterator[None]:
    """Enter and leave it while holding the campaign's lock."""
    board.pin(_note_for(campaign_id), True)
    try:
        yield
    finally:
        board.take_down(_note_for(campaign_id))


@contextmanager
def outwaiting_jobs() -> Iterator[None]:
    """For a job of many transactions, which would otherwise lose its work to another's long one."""
    token = _outwaiting.set(True)
    try:
        yield
    finally:
        _outwaiting.reset(token)


def _give_up_if_long(began: float, campaign_id: UUID | None = None) -> None:
    if _outwaiting.get():
        patience = _JOBS_PATIENCE_SECONDS
    else:
        patience = 0 if board.read(_note_for(campaign_id)) else PATIENCE_SECONDS
    if time.monotonic() - began >= patience:
        raise Busy


def lock_campaign(campaign_id: UUID) -> Campaign:
    """Reads it afresh, and locks it until the transaction ends."""
    wanted = Campaign.objects.filter(pk=campaign_id, erase_after=None)
    if connection.vendor != "postgresql":
        return get_object_or_404(wanted.select_for_update())
    began, campaign = time.monotonic(), wanted.select_for_update(skip_locked=True).first()
    while campaign is None:
        if not wanted.exists():
            raise Http404
        _give_up_if_long(began, campaign_id)
        campaign = _locked_soon(wanted)
    return campaign


def _locked_soon(wanted: QuerySet[Campaign]) -> Campaign | None:
    try:
        with transaction.atomic(), connection.cursor() as cursor:
            cursor.execute(f"SET LOCAL lock_timeout = {_ONE_TRY_MS}")
            campaign = wanted.select_for_update().first()
            cursor.execute("SET LOCAL lock_timeout TO DEFAULT")
    except OperationalError as error:
        if getattr(error.__cause__, "sqlstate", "") != _LOCK_NOT_AVAILABLE:
            raise
        return None
    return campaign


def wait_for_sqlite(execute: Callable[..., Any], sql: str, *rest: Any) -> Any:
    """An execute wrapper. The lock is taken by a BEGIN, or by a write outside any transaction."""
    database = connection.connection
    if connection.vendor != "sqlite" or database.in_transaction or sql.startswith("SELECT"):
        return execute(sql, *rest)
    began, (usual,) = time.monotonic(), database.execute("PRAGMA busy_timeout").fetchone()
    database.execute(f"PRAGMA busy_timeout = {_ONE_TRY_MS}")
    try:
        while True:
            try:
                return execute(sql, *rest)
            except OperationalError as error:
                # The low byte is the primary result code.
                if getattr(error.__cause__, "sqlite_errorcode", 0) & 0xFF != sqlite3.SQLITE_BUSY:
                    raise
            _give_up_if_long(began)
    finally:
        database.execute(f"PRAGMA busy_timeout = {usual}")


def let_others_in() -> None:
    """Call it between a job's transactions. SQLite keeps no queue: its waiters poll every 50 ms."""
    if connection.vendor == "sqlite" and not connection.in_atomic_block:
        time.sleep(0.06)
