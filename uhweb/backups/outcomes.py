"""How the latest backups went, kept in a file since any process may make one."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from datetime import datetime
from pathlib import Path

import msgspec
from django.conf import settings
from django.utils import timezone

from campaigns.errors import Refusal
from uhweb.hosting.data_folder import locked

_LONGEST_NOTE = 300
_FILE_SIZE = 4000
"""Always overwritten in place at this size, so that a failure can be noted on a full disk."""


class Attempt(msgspec.Struct, frozen=True):
    at: datetime
    note: str
    """Where the backup went, or why it failed."""


class Outcomes(msgspec.Struct, frozen=True):
    success: Attempt | None = None
    failure: Attempt | None = None
    """None once a later backup has succeeded."""


def latest() -> Outcomes:
    try:
        return msgspec.json.decode(_file().read_bytes(), type=Outcomes)
    except (OSError, msgspec.DecodeError):
        return Outcomes()


@contextmanager
def noted(success: str) -> Iterator[None]:
    try:
        yield
    except Exception as error:
        reason = str(error) if isinstance(error, Refusal) else f"{type(error).__name__}: {error}"
        _save(Outcomes(latest().success, _now(reason)))
        raise
    _save(Outcomes(_now(success)))


def _now(note: str) -> Attempt:
    return Attempt(timezone.now(), note[:_LONGEST_NOTE].encode(errors="replace").decode())


def _file() -> Path:
    return Path(settings.DATA_DIR) / "last-backup.json"


def _save(outcomes: Outcomes) -> None:
    # A backup is no worse for going unrecorded.
    with suppress(OSError), locked(_file()) as file:
        file.write(msgspec.json.encode(outcomes).ljust(_FILE_SIZE).decode())
        file.flush()
