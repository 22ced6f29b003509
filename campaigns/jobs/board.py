"""Notes about running jobs, which every worker can read.

They are files, since a job's own transaction hides its rows and may lock the database. A note is
only advice, so one that cannot be written or read is as good as none.
"""

from contextlib import suppress
from typing import Any

from django.conf import settings
from django.core.cache.backends.filebased import FileBasedCache

_LIFETIME_SECONDS = 120
"""A killed job cannot take its notes down."""


def _notes() -> FileBasedCache:
    return FileBasedCache(str(settings.DATA_DIR / "jobs"), {"TIMEOUT": _LIFETIME_SECONDS})


def pin(key: str, note: object) -> None:
    with suppress(OSError):
        _notes().set(key, note)


def read(key: str) -> Any:
    with suppress(OSError):
        return _notes().get(key)
    return None


def take_down(key: str) -> None:
    with suppress(OSError):
        _notes().delete(key)
