"""A scheme before it starts. An adventure stores one with its scene."""

from typing import Annotated, Literal
from uuid import UUID

import msgspec

from campaigns.models import NAME_LENGTH
from rules.combat.props import Task
from rules.harm.vitals import HOUR
from rules.loans import DAY, WEEK

UNITS = {"hours": HOUR, "days": DAY, "weeks": WEEK}
MOST_UNITS = 1000
MOST_POPULARITY = 100
MOST_REVEALS = 10
CONSEQUENCE_LENGTH = 300


class Plan(msgspec.Struct, frozen=True, kw_only=True, omit_defaults=True):
    name: Annotated[str, msgspec.Meta(min_length=1, max_length=NAME_LENGTH)]
    amount: Annotated[int, msgspec.Meta(ge=1, le=MOST_UNITS)] = 3
    unit: Literal["hours", "days", "weeks"] = "days"
    secret: bool = False
    consequence: Annotated[str, msgspec.Meta(max_length=CONSEQUENCE_LENGTH)] = ""
    task: Task | None = None
    popularity: Annotated[int, msgspec.Meta(ge=0, le=MOST_POPULARITY)] = 0
    """What each hero loses at 0."""
    reveals: Annotated[tuple[UUID, ...], msgspec.Meta(max_length=MOST_REVEALS)] = ()
    """The encounters, leads and handouts that players get at 0."""

    @property
    def seconds(self) -> int:
        return self.amount * UNITS[self.unit]
