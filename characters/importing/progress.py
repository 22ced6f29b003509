"""Stunts as a file holds them, with the line that stands for one in a stat block or a cell."""

import re
from typing import Annotated

import msgspec

from rules.stunts import ATTEMPTS_TO_MASTER

_LINE = re.compile(
    r"(.+) \(([^()]+)\) ?: ?(?:(mastered)|([0-9]{1,4}) tr(?:y|ies))(, not yet allowed)?\.?",
    re.IGNORECASE,
)


class StuntRecord(msgspec.Struct, frozen=True, kw_only=True):
    name: Annotated[str, msgspec.Meta(pattern=r"\S")]
    power: str
    """Its name, since an import makes the ids anew."""
    which: Annotated[int, msgspec.Meta(ge=1)] = 1
    """Among the sheet's powers of that name."""
    attempts: Annotated[int, msgspec.Meta(ge=0, le=ATTEMPTS_TO_MASTER)] = 0
    allowed: bool = True

    @property
    def mastered(self) -> bool:
        return self.attempts >= ATTEMPTS_TO_MASTER

    def __str__(self) -> str:
        tries = f"{self.attempts} {'try' if self.attempts == 1 else 'tries'}"
        state = "mastered" if self.mastered else tries
        return f"{self.name} ({self.power}): {state}{'' if self.allowed else ', not yet allowed'}"


def stunt_in(words: str) -> dict[str, object]:
    """The fields that a line gives. There are none if it is not a stunt's."""
    found = _LINE.fullmatch(words)
    if found is None:
        return {}
    name, power, mastered, tries, waiting = found.groups()
    attempts = ATTEMPTS_TO_MASTER if mastered else int(tries)
    return {"name": name, "power": power, "which": 1, "attempts": attempts, "allowed": not waiting}
