import sqlite3
from pathlib import Path

from django.conf import settings
from django.core.management import call_command
from django.db import DEFAULT_DB_ALIAS, connection

from uhweb.backups import shelf
from uhweb.backups.files import checked_copy, copy_sqlite, migrated
from uhweb.backups.rows import copy_site
from uhweb.hosting.full_disk import live_sqlite_file


def restore_backup(path: Path) -> Path | None:
    """Returns where the data that was there before now is, if there was any."""
    live = live_sqlite_file()
    with checked_copy(path, settings.DATA_DIR) as copy, migrated(copy) as alias:
        if live is None:
            call_command("migrate", interactive=False, verbosity=0)
            set_aside = shelf.shelve(shelf.BEFORE_RESTORE)
            copy_site(alias, DEFAULT_DB_ALIAS)
            return set_aside
        connection.close()
        kept = _set_aside(live) if live.exists() else None
        copy_sqlite(copy, live)
        return kept


def _set_aside(live: Path) -> Path:
    try:
        return shelf.shelve(shelf.BEFORE_RESTORE)
    except sqlite3.DatabaseError as error:
        if isinstance(error, sqlite3.OperationalError):
            raise
    # It is damaged, which is the likeliest reason to restore. Its bytes are kept as they are.
    kept = shelf.new_path(f"{shelf.BEFORE_RESTORE}-damaged")
    for suffix in ("", "-wal", "-shm"):
        if (part := Path(f"{live}{suffix}")).exists():
            part.replace(f"{kept}{suffix}")
    return kept
