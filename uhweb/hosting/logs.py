from logging import Formatter


class NoTraceback(Formatter):
    """For a refused request, where a traceback would make the host think that uhweb broke."""

    def formatException(self, ei: object) -> str:  # noqa: N802
        return ""
