"""Why a change was not made. Pages and the API turn these, and any RuleError, into a reply."""

from rules.errors import RuleError


class Refusal(RuleError):  # noqa: N818
    status = 400


class Forbidden(Refusal):
    status = 403


class Stale(Refusal):
    """The edit began from a version that someone has changed since."""

    status = 409


class AlreadyDone(Refusal):
    def __init__(self) -> None:
        super().__init__("That was already done, so it was not done again.")


class Busy(Refusal):
    """A long job holds what the change needs. The same request will work when it is over."""

    status = 503
    retry_seconds = 5

    def __init__(self) -> None:
        super().__init__(
            "The site is busy with a big job, such as an import, so that did not count. "
            "Try again in a few seconds."
        )


def headers_of(error: RuleError) -> dict[str, str]:
    return {"Retry-After": str(error.retry_seconds)} if isinstance(error, Busy) else {}


def status_of(error: RuleError) -> int:
    return error.status if isinstance(error, Refusal) else Refusal.status
