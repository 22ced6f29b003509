"""The backups that the site makes by itself, in the data folder."""

import logging
import shutil
import threading
import time
from datetime import UTC, datetime
from pathlib import Path

from django.conf import settings
from django.utils import timezone

from campaigns.errors import Refusal
from uhweb.backups import outcomes
from uhweb.backups.files import SCRATCH_PREFIX, DiskFull, write_backup
from uhweb.hosting.full_disk import is_for_want_of_room, live_sqlite_file

DAILY, BEFORE_UPGRADE, BEFORE_RESTORE = "daily", "before-upgrade", "before-restore"
KEPT = {DAILY: 7, BEFORE_UPGRADE: 5}
"""What a restore sets aside is never cleared away."""

_ON_THE_SHELF = "Kept in the data folder"
_DAY = 24 * 60 * 60
_CHECK_SECONDS = 600

logger = logging.getLogger(__name__)


def new_path(reason: str) -> Path:
    folder: Path = settings.DATA_DIR / "backups"
    try:
        folder.mkdir(mode=0o700, exist_ok=True)
    except OSError as error:
        if is_for_want_of_room(error):
            raise DiskFull(settings.DATA_DIR) from error
        raise
    return folder / f"{reason}-{timezone.now():%Y-%m-%d-%H%M%S-%f}.sqlite3"


def _on_shelf(reason: str) -> list[Path]:
    """Oldest first."""
    return sorted((settings.DATA_DIR / "backups").glob(f"{reason}-*.sqlite3"))


def shelve(reason: str) -> Path:
    with outcomes.noted(_ON_THE_SHELF):
        path = new_path(reason)
        write_backup(path)
    if reason in KEPT:
        for old in _on_shelf(reason)[: -KEPT[reason]]:
            old.unlink(missing_ok=True)
    return path


def last_success() -> outcomes.Attempt | None:
    """Earlier versions noted nothing, but their daily files tell."""
    noted, newest = outcomes.latest().success, _on_shelf(DAILY)[-1:]
    if noted or not newest:
        return noted
    return outcomes.Attempt(datetime.fromtimestamp(newest[0].stat().st_mtime, UTC), _ON_THE_SHELF)


def back_up_if_due() -> None:
    # Not only the last by name, which a wrong clock may have dated years ahead.
    if not any(abs(time.time() - path.stat().st_mtime) < _DAY for path in _on_shelf(DAILY)):
        shelve(DAILY)


def _clear_leftovers() -> None:
    """A backup that was cut off leaves its draft, which may be as large as the site."""
    for parent in (settings.DATA_DIR, settings.DATA_DIR / "backups"):
        for folder in parent.glob(f"{SCRATCH_PREFIX}*"):
            if time.time() - folder.stat().st_mtime >= _DAY:
                shutil.rmtree(folder, ignore_errors=True)


def try_daily_backup() -> None:
    """No error may end the thread. `shelve` has noted it for the host's pages."""
    try:
        _clear_leftovers()
        back_up_if_due()
    except Exception as error:
        logger.error("The daily backup failed: %s", error, exc_info=not isinstance(error, Refusal))


def keep_daily_backups() -> None:
    """It looks every few minutes, since a laptop sleeps through any longer wait."""

    def watch() -> None:
        while True:
            try_daily_backup()
            time.sleep(_CHECK_SECONDS)

    if live_sqlite_file():
        threading.Thread(target=watch, name="backups", daemon=True).start()
