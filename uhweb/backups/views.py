from collections.abc import Generator, Iterator
from contextlib import closing
from typing import Any

from django.conf import settings
from django.contrib.auth.models import User
from django.http import HttpRequest, StreamingHttpResponse
from django.utils import timezone
from django.utils.http import content_disposition_header
from django.views.decorators.http import require_GET

from campaigns.seats import user_of
from uhweb.backups import outcomes, shelf
from uhweb.backups.files import backup_in_pieces
from uhweb.hosting import full_disk
from uhweb.hosting.selectors import require_host


@require_GET
def download(request: HttpRequest) -> StreamingHttpResponse:
    user = user_of(request)
    require_host(user)
    pieces = _noted_at_the_end(user)
    first = next(pieces)  # Here, so that a failure is a page and not a broken file.
    name = f"uhweb-{timezone.now():%Y-%m-%d-%H%M}.backup"
    headers = {"Content-Disposition": content_disposition_header(True, name)}
    return StreamingHttpResponse(
        _joined(first, pieces), content_type="application/vnd.sqlite3", headers=headers
    )


def _noted_at_the_end(user: User) -> Generator[bytes, None, None]:
    """A download that is broken off is neither a success nor a failure."""
    with outcomes.noted(f"Downloaded by {user.username}"):
        yield from backup_in_pieces(settings.DATA_DIR)


def _joined(first: bytes, rest: Generator[bytes, None, None]) -> Iterator[bytes]:
    """Unlike `chain`, it lets the backup's folder go as soon as a reader hangs up."""
    with closing(rest):
        yield first
        yield from rest


def backups_for(user: User) -> dict[str, Any]:
    """For the host's page."""
    require_host(user)
    folder = full_disk.database_folder()
    is_full = full_disk.only_reading.is_set() or not full_disk.has_room(folder)
    return {
        "success": shelf.last_success(),
        "failure": outcomes.latest().failure,
        "daily": bool(full_disk.live_sqlite_file()),
        "full_folder": folder if is_full else None,
        "remedy": full_disk.remedy(),
    }


def backup_failed(user: User) -> bool:
    """For the front page, which a host sees more often."""
    return user.is_superuser and outcomes.latest().failure is not None
