from copy import copy
from http import HTTPStatus
from logging import Filter, Formatter, LogRecord

from uhweb.hosting import full_disk
from uhweb.hosting.postgresql import NoConnectionError


class CauseOrTraceback(Formatter):
    """Trouble that is the host's to mend gets one line. Only a fault in uhweb needs a traceback."""

    def format(self, record: LogRecord) -> str:
        if cause := _known_cause(record.exc_info[1] if record.exc_info else None):
            record = copy(record)  # Other handlers get it as it was.
            record.msg = f"{record.getMessage()} - {cause}"
            record.args = record.exc_info = record.exc_text = None
        return super().format(record)


def _known_cause(error: BaseException | None) -> str:
    if full_disk.is_for_want_of_room(error):
        return f"The disk is full: {full_disk.remedy()}."
    return str(error) if isinstance(error, NoConnectionError) else ""


class NoTraceback(Formatter):
    """For a refused request, where a traceback would make the host think that uhweb broke."""

    def formatException(self, ei: object) -> str:  # noqa: N802
        return ""


class NotBusy(Filter):
    """Django logs every 5xx as an error. A 503 that no exception caused is only our "busy"."""

    def filter(self, record: LogRecord) -> bool:
        is_unavailable = getattr(record, "status_code", None) == HTTPStatus.SERVICE_UNAVAILABLE
        return not is_unavailable or bool(record.exc_info)
