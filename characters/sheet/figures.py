"""The numbers that follow from a build, each with its working."""

from collections.abc import Sequence
from dataclasses import dataclass

from campaigns.models import Campaign
from rules.build import Build
from rules.creation.capacity import capacity_of
from rules.creation.cautions import cautions_for
from rules.editions import Edition
from rules.mechanics import Total
from rules.playable import playable, played_totals
from rules.profile import Profile, compile_profile
from rules.stats import Stat
from rules.totals import Part, total_of
from rules.wording import counted, signed

_TOTALS = {
    Total.HEALTH: "Health",
    Total.KARMA: "Starting Karma",
    Total.NEGATIVE_HEALTH: "Negative health",
    Total.MENTAL_HEALTH: "Mental health",
}


@dataclass(frozen=True)
class Figure:
    label: str
    value: str
    working: str


@dataclass(frozen=True)
class Figures:
    totals: list[Figure]
    action: list[Figure]

    @property
    def everything(self) -> list[Figure]:
        return [*self.totals, *self.action]

    @property
    def health_and_karma(self) -> list[Figure]:
        return [f for f in self.totals if f.label in (_TOTALS[Total.HEALTH], _TOTALS[Total.KARMA])]


def figures_of(
    build: Build, edition: Edition, *, resting: Build | None = None, profile: Profile | None = None
) -> Figures:
    """During a surge, the totals come from the `resting` build. `profile` has a body's states."""

    def source(stat: Stat) -> str:
        return f"{build.rank(stat).label} {edition.full_name(stat)}"

    build, profile = playable(build, edition), profile or compile_profile(build, edition=edition)
    totals = []
    for total in played_totals(edition):
        added = total_of(resting or build, total)
        more = 0 if total is Total.KARMA else getattr(profile, total) - added.value
        parts = [*added.parts, Part(more, "from powers in effect")] if more else added.parts
        totals.append(Figure(_TOTALS[total], str(added.value + more), _working(parts)))
    capacity = capacity_of(build, edition)
    action = [
        Figure("Initiative", signed(profile.initiative), _working(profile.initiative_parts)),
        Figure("Lifts", capacity.lifts, source(edition.lifts_with)),
        *([Figure("Carries", capacity.carries, source(Stat.LOWER))] if edition.halves else []),
        Figure("Runs", capacity.running_text, source(edition.runs_with)),
    ]
    if not edition.dodge_lasts_a_turn:
        action.insert(1, Figure("Dodges a turn", str(profile.free_dodges), source(Stat.DEFENSE)))
    if capacity.leaps is not None:
        feet = counted(capacity.leaps, "foot", "feet")
        action.append(Figure("Leaps", feet, source(Stat.STRENGTH)))
    return Figures(totals, action)


def warnings_for(build: Build, campaign: Campaign) -> list[str]:
    """The rules that a sheet breaks. It is saved all the same."""
    cautions = cautions_for(playable(build, campaign.edition), campaign.options)
    return [caution.text for caution in cautions]


def _working(parts: Sequence[Part]) -> str:
    """`20 Fighting + 30 Agility`"""
    if len(parts) == 1:
        return parts[0].source
    terms = (
        f"{'−' if part.amount < 0 else '+'} {abs(part.amount)} {part.source}" for part in parts
    )
    return " ".join(terms).removeprefix("+ ")
