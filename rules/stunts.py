"""Power stunts: a new use for a power, mastered after ten attempts."""

from rules.editions import CORE, Edition
from rules.errors import RuleError
from rules.feats import Need
from rules.table import Color

ATTEMPT_KARMA = 100
ATTEMPTS_TO_MASTER = 10


def stunt_need(attempt: int, edition: Edition = CORE) -> Need:
    """What the nth attempt must roll."""
    if attempt < 1:
        raise RuleError("Attempts are counted from 1.", field="attempt")
    for color in (Color.RED, Color.YELLOW, Color.GREEN):
        attempt -= edition.stunt_attempts[color]
        if attempt <= 0:
            return Need(color.value)
    return Need.AUTOMATIC
