"""What each kind of cue holds. The fields are those of its form."""

from typing import Annotated, Literal
from uuid import UUID

import msgspec

from rules.stats import Stat
from stories.adventures.models import Cue, CueKind
from stories.schemes import plans as schemes

SchemePlan = schemes.Plan


class CallPlan(msgspec.Struct, frozen=True, kw_only=True, omit_defaults=True):
    stat: Stat
    intensity: int | None = None
    shift: int = 0
    purpose: str = ""
    secret: bool = False
    success: str = ""
    failure: str = ""


class CountdownPlan(msgspec.Struct, frozen=True, kw_only=True, omit_defaults=True):
    name: str
    turns: int
    secret: bool = False
    task: str = ""
    stat: Stat | None = None
    intensity: int | None = None
    successes: int | None = None
    consequence: str = ""
    damage: int | None = None
    starts: str | None = None
    areas: str = ""
    decisive: bool = False


class AwardPlan(msgspec.Struct, frozen=True, kw_only=True, omit_defaults=True):
    reason: str = ""
    deed: str | None = None
    amount: int | None = None
    each: bool = False
    popularity: int | None = None


class FoilPlan(msgspec.Struct, frozen=True, kw_only=True):
    name: str
    """Of the scheme, which does not exist until it is started."""


class RevealPlan(msgspec.Struct, frozen=True, kw_only=True):
    reveals: tuple[UUID, ...] = ()
    """Places, organizations and leads."""


class TimePlan(msgspec.Struct, frozen=True, kw_only=True):
    amount: Annotated[int, msgspec.Meta(ge=1, le=schemes.MOST_UNITS)]
    unit: Literal["hours", "days", "weeks"]


Plan = CallPlan | CountdownPlan | AwardPlan | SchemePlan | FoilPlan | RevealPlan | TimePlan

PLANS: dict[str, type[Plan]] = {
    CueKind.CALL: CallPlan,
    CueKind.COUNTDOWN: CountdownPlan,
    CueKind.SCHEME: SchemePlan,
    CueKind.AWARD: AwardPlan,
    CueKind.FOIL: FoilPlan,
    CueKind.REVEAL: RevealPlan,
    CueKind.TIME: TimePlan,
}
"""A clue or a handout has none: it is a note."""


def plan_of(cue: Cue) -> Plan | None:
    return msgspec.convert(cue.plan, PLANS[cue.kind]) if cue.kind in PLANS else None
