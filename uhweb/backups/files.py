"""A backup is a SQLite database, whatever the site runs on.

So an old one is brought up to date by the same migrations as a live site, and needs no format of
its own.
"""

import os
import shutil
import sqlite3
from collections.abc import Generator, Iterator
from contextlib import closing, contextmanager
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

from django.core.management import call_command
from django.db import DEFAULT_DB_ALIAS, DatabaseError, connection, connections, transaction
from django.db.backends.sqlite3.base import DatabaseWrapper
from django.db.migrations.loader import MigrationLoader

from campaigns.errors import Refusal
from uhweb.backups.rows import copy_site
from uhweb.hosting.full_disk import is_for_want_of_room, live_sqlite_file, open_sqlite
from uhweb.hosting.full_disk import read_only_uri as read_only_uri  # Released from here.

LARGEST_IN_MEMORY = 500_000_000
SCRATCH_PREFIX = ".uhweb-"

_LOCK_WAIT_SECONDS = 20
_PIECE = 256 * 1024


class DiskFull(Refusal):
    status = 507

    def __init__(self, folder: Path) -> None:
        super().__init__(f"The disk that holds {folder.absolute()} is too full for a backup.")


@contextmanager
def _scratch_folder(parent: Path) -> Iterator[Path]:
    """SQLite's errors name no file, so this says which disk was full."""
    try:
        made = TemporaryDirectory(dir=parent, prefix=SCRATCH_PREFIX)
    except OSError as error:
        if is_for_want_of_room(error):
            raise DiskFull(parent) from error
        raise Refusal(f"Nothing can be written in {parent}: {error.strerror}.") from error
    with made as folder:
        try:
            yield Path(folder)
        except (OSError, sqlite3.Error, DatabaseError) as error:
            if is_for_want_of_room(error, parent):
                raise DiskFull(parent) from error
            raise


def copy_sqlite(source: Path, target: Path) -> None:
    """One consistent moment of `source`, even while others write to it."""
    reading = open_sqlite(source, read_only=True)
    with closing(reading), closing(sqlite3.connect(target, timeout=_LOCK_WAIT_SECONDS)) as writing:
        reading.backup(writing)


@contextmanager
def migrated(path: Path) -> Iterator[str]:
    """Opens a SQLite file as a second database with this version's tables, and gives its alias."""
    alias = str(path)
    wanted = {"ENGINE": "django.db.backends.sqlite3", "NAME": str(path)}
    complete = connections.configure_settings({DEFAULT_DB_ALIAS: wanted})[DEFAULT_DB_ALIAS]
    connections[alias] = DatabaseWrapper(complete, alias)
    try:
        call_command("migrate", database=alias, verbosity=0)
        yield alias
    finally:
        connections[alias].close()
        del connections[alias]


def write_backup(path: Path) -> None:
    """The file appears whole or not at all, and only its owner can read it."""
    live = live_sqlite_file()
    if path.is_dir() or not path.parent.is_dir():
        raise Refusal(f"Name a file in a folder that exists, not {path}.")
    if live and path.exists() and path.samefile(live):
        raise Refusal("That is the site's own database. Name another file.")
    # Filling the disk in vain would fail whatever players were saving just then.
    if live and shutil.disk_usage(path.parent).free < _size_of(live):
        raise DiskFull(path.parent)
    with _scratch_folder(path.parent) as folder:
        draft = folder / "backup"
        if live:
            copy_sqlite(live, draft)
        else:
            _copy_postgresql(draft)
        with closing(sqlite3.connect(draft)) as backup:
            backup.execute("PRAGMA journal_mode=DELETE")  # One file, with no log beside it.
        draft.chmod(0o600)
        with draft.open("r+b") as file:
            os.fsync(file.fileno())
        draft.replace(path)


def _copy_postgresql(target: Path) -> None:
    is_outermost = not connection.in_atomic_block
    with migrated(target) as alias, transaction.atomic(), connection.cursor() as cursor:
        if is_outermost:
            cursor.execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ, READ ONLY")
        copy_site(DEFAULT_DB_ALIAS, alias)


def backup_in_pieces(workplace: Path) -> Generator[bytes, None, None]:
    """The first piece comes once the backup is made. With no room for it, it is made in memory."""
    try:
        with _scratch_folder(workplace) as folder:
            write_backup(folder / "backup")
            with (folder / "backup").open("rb") as file:
                yield from iter(partial(file.read, _PIECE), b"")
    except DiskFull as error:
        live = live_sqlite_file()
        if not live or _size_of(live) > LARGEST_IN_MEMORY:
            raise DiskFull(workplace) from error
        yield from _from_memory(live)


def _from_memory(path: Path) -> Iterator[bytes]:
    with closing(open_sqlite(path, read_only=True)) as database:
        content = database.serialize()
    yield content[:18] + b"\x01\x01"  # These two bytes say that there is no log beside the file.
    for start in range(20, len(content), _PIECE):
        yield content[start : start + _PIECE]


def _size_of(path: Path) -> int:
    """With whatever is still in its log."""
    with closing(open_sqlite(path, read_only=True)) as database:
        query = "SELECT page_count * page_size FROM pragma_page_count, pragma_page_size"
        return int(database.execute(query).fetchone()[0])


@contextmanager
def checked_copy(path: Path, workplace: Path) -> Iterator[Path]:
    """A sound copy of a backup, which the caller may change. The backup itself is only read."""
    if not path.is_file():
        raise Refusal(f"There is no file {path}.")
    with _scratch_folder(workplace) as folder:
        copy = folder / "backup"
        try:
            copy_sqlite(path, copy)
            with closing(sqlite3.connect(copy)) as backup:
                sound = backup.execute("PRAGMA integrity_check").fetchall() == [("ok",)]
                sound = sound and not backup.execute("PRAGMA foreign_key_check").fetchone()
                applied = set(backup.execute("SELECT app, name FROM django_migrations"))
        except sqlite3.Error as error:
            if is_for_want_of_room(error, workplace):
                raise
            raise Refusal(f"{path} is not a uhweb backup, or is damaged: {error}.") from error
        if not sound or ("campaigns", "0001_initial") not in applied:
            raise Refusal(f"{path} is not a uhweb backup, or is damaged.")
        refuse_if_newer(applied, str(path))
        yield copy


def refuse_if_newer(applied: set[tuple[str, str]], what: str) -> None:
    loader = MigrationLoader(None)
    replaced = {old for new in loader.disk_migrations.values() for old in new.replaces}
    if applied - replaced - loader.disk_migrations.keys():
        raise Refusal(f"{what} comes from a newer uhweb. Upgrade this one first.")
