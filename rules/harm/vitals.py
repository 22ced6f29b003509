"""What has happened to a body. Times are seconds on the game clock."""

from enum import StrEnum

import msgspec

from rules.editions import CORE, Edition
from rules.events import Who
from rules.feats import Feat, Override, Shift, prepare
from rules.hyper.state import CALM, Hyper, Surge, altered, stimuli_of
from rules.mechanics import Tag
from rules.profile import Profile
from rules.ranks import LADDER, Rank
from rules.stats import Stat

TURN = 6
HOUR = 3600
IMPAIRED = Shift(-2, "lost Endurance")
SPENT = Shift(-2, "comedown")

_NO_TAGS: frozenset[Tag] = frozenset()


class State(StrEnum):
    UP = "up"
    OUT = "out"
    DYING = "dying"
    DEAD = "dead"


class Mark(msgspec.Struct, frozen=True):
    """A condition with a name of its own, such as Blinded."""

    name: str
    shift: int = 0
    until: int | None = None


class Mending(msgspec.Struct, frozen=True):
    """How far natural healing has been counted, and what was left over toward each next point."""

    since: int
    health: int = 0
    mind: int = 0
    endurance: int = 0


class Vitals(msgspec.Struct, kw_only=True):
    """Damage is stored, not Health, so that editing an ability keeps the wounds."""

    damage: int = 0
    negative_damage: int = 0
    mental_damage: int = 0
    endurance_lost: int = 0
    state: State = State.UP
    wakes_at: int | None = None
    """None, for someone who is out, means until tended."""
    stunned_until: int | None = None
    holding_on: bool = False
    """Karma has bought off this turn's loss of Endurance."""
    death_due: bool = False
    """The rules say dead, and the Judge has yet to confirm it."""
    marks: tuple[Mark, ...] = ()
    under_care: bool = False
    mending: Mending | None = None
    hyper: Hyper | None = None
    """None for nearly everyone, so that one test skips all of its rules."""

    @property
    def hurt(self) -> bool:
        return bool(
            self.damage or self.negative_damage or self.mental_damage or self.endurance_lost
        )


def after_turns(now: int, turns: int) -> int:
    """In a fight, a duration covers the rest of this turn and then `turns` more."""
    return now + TURN * (turns + 1)


class Body:
    __slots__ = ("is_npc", "profile", "usual", "vitals", "who")

    def __init__(self, who: Who, profile: Profile, vitals: Vitals, *, is_npc: bool = False) -> None:
        self.who = who
        self.usual = profile
        """As the build has it. `profile` adds any surge or burnout."""
        self.profile = altered(profile, vitals.hyper) if vitals.hyper else profile
        self.vitals = vitals
        self.is_npc = is_npc

    @property
    def hyper(self) -> Hyper:
        return self.vitals.hyper or CALM

    @hyper.setter
    def hyper(self, hyper: Hyper) -> None:
        self.vitals.hyper = None if hyper == CALM else hyper
        self.profile = altered(self.usual, hyper)

    @property
    def surges(self) -> list[Surge]:
        """Those whose trait is still on the sheet, in this form."""
        return [s for s in self.hyper.surges if s.trait in stimuli_of(self.usual.build)]

    @property
    def resting_profile(self) -> Profile:
        """Without any surge."""
        if not self.hyper.surges:
            return self.profile
        return altered(self.usual, msgspec.structs.replace(self.hyper, surges=()))

    @property
    def health(self) -> int:
        return max(self.profile.health - self.vitals.damage, 0)

    @property
    def negative_health(self) -> int:
        return max(self.profile.negative_health - self.vitals.negative_damage, 0)

    @property
    def mental_health(self) -> int:
        return max(self.profile.mental_health - self.vitals.mental_damage, 0)

    @property
    def mind_shut_down(self) -> bool:
        return self.vitals.mental_damage > 0 and self.mental_health == 0

    @property
    def conscious(self) -> bool:
        """Wounds that outgrow a lowered maximum put someone out for as long as they do."""
        vitals = self.vitals
        if vitals.state is not State.UP or (vitals.damage and vitals.damage >= self.profile.health):
            return False
        return not (vitals.mental_damage and self.mind_shut_down)

    @property
    def excess_damage(self) -> int:
        """Taken under a higher maximum, such as another form's. It must heal like any other."""
        return max(self.vitals.damage - self.profile.health, 0)

    @property
    def able(self) -> bool:
        return self.vitals.stunned_until is None and self.conscious

    def rank(self, stat: Stat) -> Rank:
        return self._lowered(stat, self.profile.ranks[stat])

    def number(self, stat: Stat) -> int:
        """A score's size, less any Endurance that has been lost."""
        rank, score = self.rank(stat), abs(self.profile.build.score(stat))
        return score if score in rank.numbers else rank.standard

    def _lowered(self, stat: Stat, rank: Rank) -> Rank:
        if self.vitals.endurance_lost and stat.primary is Stat.ENDURANCE:
            return LADDER[max(rank - self.vitals.endurance_lost, 0)]
        return rank

    @property
    def endurance_number(self) -> int:
        if self.vitals.endurance_lost:
            return self.rank(Stat.ENDURANCE).standard
        return self.profile.build.score(Stat.ENDURANCE)

    def hindrances(self) -> list[Shift]:
        """The shifts that this body's state puts on every roll."""
        if not (self.vitals.marks or self.vitals.endurance_lost or self.vitals.hyper):
            return []
        shifts = [Shift(mark.shift, mark.name) for mark in self.vitals.marks if mark.shift]
        if self.hyper.spent_until is not None:
            shifts.append(SPENT)
        return [*shifts, IMPAIRED] if self.vitals.endurance_lost else shifts

    def feat(
        self,
        stat: Stat,
        tags: frozenset[Tag] = _NO_TAGS,
        *shifts: Shift,
        using: str = "",
        intensity: Rank | None = None,
        override: Override | None = None,
        edition: Edition = CORE,
    ) -> Feat:
        """A roll with everything on the sheet that applies to it."""
        rank, stand_in = self.profile.rank_for(stat, tags)
        return prepare(
            rank if stand_in else self._lowered(stat, rank),
            (*self.profile.shifts_for(stat, tags, using), *self.hindrances(), *shifts),
            intensity=intensity,
            override=override,
            edition=edition,
        )
