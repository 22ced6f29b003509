"""On PostgreSQL, a commit in one process wakes the watchers of all the others at once.

Nothing depends on it: a notice that is lost is made up for by the watcher's next poll.
"""

import logging
import time
from collections.abc import Callable

from django.db import connection

CHANNEL = "uhweb_revisions"
_CHECK_SECONDS = 1

logger = logging.getLogger(__name__)


def supported() -> bool:
    return connection.vendor == "postgresql"


def send_on_commit() -> None:
    if supported():
        with connection.cursor() as cursor:
            cursor.execute(f"NOTIFY {CHANNEL}")


def listen(on_notice: Callable[[], None], *, wanted: Callable[[], bool]) -> None:
    """Holds one connection of its own, outside the pool, for as long as it is wanted."""
    driver = connection.Database  # type: ignore[attr-defined]
    while wanted():
        try:
            with driver.connect(**connection.get_connection_params(), autocommit=True) as line:
                line.execute(f"LISTEN {CHANNEL}")
                on_notice()  # For whatever happened while nobody listened.
                while wanted():
                    for _ in line.notifies(timeout=_CHECK_SECONDS):
                        on_notice()
        except driver.Error:
            logger.warning("Live updates lost their database connection. Reconnecting.")
            time.sleep(_CHECK_SECONDS)
