"""A backup is a SQLite database, whatever the site runs on.

So an old one is brought up to date by the same migrations as a live site, and needs no format of
its own.
"""

import os
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path, PurePath
from tempfile import TemporaryDirectory

from django.core.management import call_command
from django.db import DEFAULT_DB_ALIAS, connection, connections, transaction
from django.db.backends.sqlite3.base import DatabaseWrapper
from django.db.migrations.loader import MigrationLoader

from campaigns.errors import Refusal
from uhweb.backups.rows import copy_site

_LOCK_WAIT_SECONDS = 20


def live_sqlite_file() -> Path | None:
    return Path(connection.settings_dict["NAME"]) if connection.vendor == "sqlite" else None


def read_only_uri(path: PurePath) -> str:
    """SQLite refuses a host, so a Windows network share goes in the path."""
    place = path.as_uri().removeprefix("file://")
    return f"file://{place if place.startswith('/') else '//' + place}?mode=ro"


def copy_sqlite(source: Path, target: Path) -> None:
    """One consistent moment of `source`, even while others write to it."""
    reading = sqlite3.connect(read_only_uri(source.resolve()), uri=True)
    with closing(reading), closing(sqlite3.connect(target, _LOCK_WAIT_SECONDS)) as writing:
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
    with TemporaryDirectory(dir=path.parent, prefix=".uhweb-") as folder:
        draft = Path(folder) / "backup"
        if live:
            copy_sqlite(live, draft)
        else:
            with migrated(draft) as alias, transaction.atomic(), connection.cursor() as cursor:
                cursor.execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ, READ ONLY")
                copy_site(DEFAULT_DB_ALIAS, alias)
        with closing(sqlite3.connect(draft)) as backup:
            backup.execute("PRAGMA journal_mode=DELETE")  # One file, with no log beside it.
        draft.chmod(0o600)
        with draft.open("r+b") as file:
            os.fsync(file.fileno())
        draft.replace(path)


@contextmanager
def checked_copy(path: Path, workplace: Path) -> Iterator[Path]:
    """A sound copy of a backup, which the caller may change. The backup itself is only read."""
    if not path.is_file():
        raise Refusal(f"There is no file {path}.")
    with TemporaryDirectory(dir=workplace, prefix=".uhweb-") as folder:
        copy = Path(folder) / "backup"
        try:
            copy_sqlite(path, copy)
            with closing(sqlite3.connect(copy)) as backup:
                sound = backup.execute("PRAGMA integrity_check").fetchall() == [("ok",)]
                sound = sound and not backup.execute("PRAGMA foreign_key_check").fetchone()
                applied = set(backup.execute("SELECT app, name FROM django_migrations"))
        except sqlite3.Error as error:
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
