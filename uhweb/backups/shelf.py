"""The backups that the site makes by itself, in the data folder."""

import logging
import sqlite3
import threading
import time
from pathlib import Path

from django.conf import settings
from django.utils import timezone

from uhweb.backups.files import live_sqlite_file, write_backup

DAILY, BEFORE_UPGRADE, BEFORE_RESTORE = "daily", "before-upgrade", "before-restore"
KEPT = {DAILY: 7, BEFORE_UPGRADE: 5}
"""What a restore sets aside is never cleared away."""

_DAY = 24 * 60 * 60
_CHECK_SECONDS = 600

logger = logging.getLogger(__name__)


def new_path(reason: str) -> Path:
    folder: Path = settings.DATA_DIR / "backups"
    folder.mkdir(mode=0o700, exist_ok=True)
    return folder / f"{reason}-{timezone.now():%Y-%m-%d-%H%M%S-%f}.sqlite3"


def _on_shelf(reason: str) -> list[Path]:
    """Oldest first."""
    return sorted((settings.DATA_DIR / "backups").glob(f"{reason}-*.sqlite3"))


def shelve(reason: str) -> Path:
    path = new_path(reason)
    write_backup(path)
    if reason in KEPT:
        for old in _on_shelf(reason)[: -KEPT[reason]]:
            old.unlink(missing_ok=True)
    return path


def back_up_if_due() -> None:
    newest = _on_shelf(DAILY)[-1:]
    if not newest or time.time() - newest[0].stat().st_mtime >= _DAY:
        shelve(DAILY)


def keep_daily_backups() -> None:
    """It looks every few minutes, since a laptop sleeps through any longer wait."""

    def watch() -> None:
        while True:
            try:
                back_up_if_due()
            except (OSError, sqlite3.Error) as error:
                logger.error("The daily backup failed: %s", error)
            time.sleep(_CHECK_SECONDS)

    if live_sqlite_file():
        threading.Thread(target=watch, name="backups", daemon=True).start()
