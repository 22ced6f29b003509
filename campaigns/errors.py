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


def status_of(error: RuleError) -> int:
    return error.status if isinstance(error, Refusal) else Refusal.status
