from http import HTTPStatus
from logging import Filter, Formatter, LogRecord


class NoTraceback(Formatter):
    """For a refused request, where a traceback would make the host think that uhweb broke."""

    def formatException(self, ei: object) -> str:  # noqa: N802
        return ""


class NotBusy(Filter):
    """Django logs every 5xx as an error. A 503 that no exception caused is only our "busy"."""

    def filter(self, record: LogRecord) -> bool:
        is_unavailable = getattr(record, "status_code", None) == HTTPStatus.SERVICE_UNAVAILABLE
        return not is_unavailable or bool(record.exc_info)
