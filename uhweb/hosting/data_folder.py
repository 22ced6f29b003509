"""Files in the data folder that several processes may want at once. Settings import this."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from secrets import token_urlsafe
from typing import TextIO

from django.core.files import locks


@contextmanager
def locked(path: Path) -> Iterator[TextIO]:
    """Opens a file that only its owner can read, once no other process holds it."""
    with os.fdopen(os.open(path, os.O_RDWR | os.O_CREAT, 0o600), "r+", encoding="utf-8") as file:
        locks.lock(file, locks.LOCK_EX)
        try:
            yield file
        finally:
            locks.unlock(file)


def stored_secret_key(folder: Path) -> str:
    with locked(folder / "secret-key") as file:
        key = file.read().strip()
        if not key:
            key = token_urlsafe(50)
            file.write(key)
            file.flush()
            os.fsync(file.fileno())
        return key
