"""Reading on when the disk is full, and saying that it is. Settings import this.

SQLite cannot even read a database in WAL mode without making an index beside it, which it deletes
whenever the last connection closes. So a server keeps one open, and whatever starts on a disk that
is already full reads with the index in memory.
"""

import errno
import os
import sqlite3
import threading
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path, PurePath
from tempfile import TemporaryFile
from typing import Any
from urllib.parse import quote

from django.conf import settings
from django.db import connection

_NO_ROOM = (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)
_POSTGRESQL_DISK_FULL = "53100"
_NO_INDEX = (sqlite3.SQLITE_IOERR_SHMOPEN, sqlite3.SQLITE_IOERR_SHMSIZE)
_VAGUE = (sqlite3.SQLITE_IOERR, sqlite3.SQLITE_CANTOPEN, sqlite3.SQLITE_READONLY)
_TRIAL_BYTES = 256 * 1024

# The connections of a process share one index, so one that is failing would take others with it.
_opening = threading.Lock()
only_reading = threading.Event()
"""Set once this process has had to open the database without its index."""


def live_sqlite_file() -> Path | None:
    return Path(connection.settings_dict["NAME"]) if connection.vendor == "sqlite" else None


def read_only_uri(path: PurePath) -> str:
    """SQLite refuses a host, so a Windows network share goes in the path."""
    place = quote(os.fsencode(path.as_posix()), safe="/:")
    return f"file://{place if place.startswith('/') else '/' + place}?mode=ro"


def open_sqlite(database: str | Path, *, read_only: bool = False, **how: Any) -> sqlite3.Connection:
    """As `sqlite3.connect`, but on a full disk it gives a connection that can still read."""
    how.pop("factory", None)
    uri = read_only_uri(Path(database).resolve())
    with _opening:
        try:
            return _tried(uri, how | {"uri": True}) if read_only else _tried(database, how)
        except sqlite3.OperationalError as error:
            if error.sqlite_errorcode not in _NO_INDEX:
                raise
        reader = _tried(f"{uri}&readonly_shm=1", how | {"uri": True})
        only_reading.set()
        return reader


def _tried(database: str | Path, how: dict[str, Any]) -> sqlite3.Connection:
    opened: sqlite3.Connection = sqlite3.connect(database, **how)
    try:
        opened.execute("PRAGMA schema_version").fetchall()  # Nothing is opened before a first read.
    except sqlite3.Error:
        opened.close()
        raise
    return opened


@contextmanager
def database_kept_open() -> Iterator[None]:
    if live := live_sqlite_file():
        with closing(open_sqlite(live)):
            yield
    else:
        yield


def has_room(folder: Path) -> bool:
    """It tries, since a quota does not show in the free space."""
    try:
        with TemporaryFile(dir=folder) as trial:
            trial.write(os.urandom(_TRIAL_BYTES))  # Zeros may be compressed to nothing.
    except OSError as error:
        return error.errno not in _NO_ROOM
    return True


def database_folder() -> Path:
    live = live_sqlite_file()
    return live.parent if live else Path(settings.DATA_DIR)


def is_for_want_of_room(error: BaseException | None, folder: Path | None = None) -> bool:
    """`folder` is where SQLite was writing, if not to the site's own database."""
    if error is None:
        return False
    if isinstance(error, OSError) and error.errno in _NO_ROOM:
        return True
    if isinstance(error, sqlite3.Error):
        code = getattr(error, "sqlite_errorcode", 0) & 0xFF
        if code == sqlite3.SQLITE_FULL or (
            code == sqlite3.SQLITE_READONLY and only_reading.is_set()
        ):
            return True
        if code in _VAGUE and not has_room(folder or database_folder()):
            return True
    if getattr(error, "sqlstate", None) == _POSTGRESQL_DISK_FULL:
        return True
    return is_for_want_of_room(error.__cause__ or error.__context__, folder)


def remedy() -> str:
    return "free some space, then restart uhweb" if only_reading.is_set() else "free some space"
