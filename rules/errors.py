class RuleError(ValueError):
    """Something the game does not allow. The message is written for the person who tried it."""

    def __init__(self, message: str, *, field: str | None = None) -> None:
        super().__init__(message)
        self.field = field
