"""What has happened to a body. Times are seconds on the game clock."""

from collections.abc import Iterable
from enum import StrEnum

import msgspec

from rules.editions import Edition
from rules.events import Who
from rules.feats import Feat, Override, Shift, prepare
from rules.harm.marks import Mark as Mark
from rules.harm.marks import Setting, Tally
from rules.hyper.state import CALM, Hyper, Surge, altered, stimuli_of
from rules.mechanics import Flag, Luck, Tag
from rules.profile import Profile
from rules.ranks import LADDER, Rank
from rules.stats import Stat
from rules.working import Borne, Changes

TURN = 6
HOUR = 3600
IMPAIRED = Shift(-2, "lost Endurance")
SPENT = Shift(-2, "comedown")

_NO_TAGS: frozenset[Tag] = frozenset()
_ROOTING = (Flag.CANNOT_MOVE, Flag.HELD, Flag.HELPLESS)


class State(StrEnum):
    UP = "up"
    OUT = "out"
    DYING = "dying"
    DEAD = "dead"


_UP, _HELPLESS = State.UP, Flag.HELPLESS

SURPLUS = "surplus"
"""The tally of Health over the maximum."""
RECOVERING = "recovering"
"""The tally that runs out when a body has gone unhurt for long enough to recover."""
_ROLLS = "rolls"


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
    settings: tuple[Setting, ...] = ()
    tallies: tuple[Tally, ...] = ()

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
        """As the build has it. `profile` adds states, switches, and any surge or burnout."""
        self.vitals = vitals
        self.is_npc = is_npc
        changed = vitals.hyper or vitals.marks or vitals.settings
        self.profile = self._in_effect(self.hyper) if changed else profile

    def _in_effect(self, hyper: Hyper) -> Profile:
        marks = self.vitals.marks
        changes = Changes(
            tuple((setting.toggle, setting.on) for setting in self.vitals.settings),
            tuple(
                Borne(mark.id, mark.name, mark.number, mark.state.gives, mark.borrowed)
                for mark in marks
                if mark.state and mark.state.gives
            ),
            frozenset(item for mark in marks for item in mark.silences),
        )
        return altered(self.usual, hyper, changes)

    @property
    def marks(self) -> tuple[Mark, ...]:
        return self.vitals.marks

    @marks.setter
    def marks(self, marks: tuple[Mark, ...]) -> None:
        self.vitals.marks = marks
        self.profile = self._in_effect(self.hyper)

    @property
    def settings(self) -> tuple[Setting, ...]:
        return self.vitals.settings

    @settings.setter
    def settings(self, settings: tuple[Setting, ...]) -> None:
        self.vitals.settings = settings
        self.profile = self._in_effect(self.hyper)

    @property
    def edition(self) -> Edition:
        return self.usual.edition

    @property
    def dodging(self) -> bool:
        """A dodge that lasts the turn is under way, which only happens in a fight."""
        return False

    def has(self, flag: Flag) -> bool:
        return flag in self.profile.kit.flags

    def mark_named(self, name: str) -> Mark | None:
        return next((mark for mark in self.vitals.marks if mark.name == name), None)

    def mark_with(self, flag: Flag) -> Mark | None:
        """The latest."""
        return next((mark for mark in reversed(self.vitals.marks) if mark.has(flag)), None)

    def tally(self, key: str) -> int:
        return next((tally.count for tally in self.vitals.tallies if tally.key == key), 0)

    def count(
        self, key: str, more: int = 1, until: int | None = None, *, for_the_fight: bool = False
    ) -> None:
        """Adds to a tally, which keeps the end that it began with. At 0 it goes."""
        tallies = self.vitals.tallies
        if more <= 0 and not tallies:
            return
        old = next((t for t in tallies if t.key == key), Tally(key, 0, until, for_the_fight))
        new = msgspec.structs.replace(old, count=old.count + more)
        others = tuple(tally for tally in tallies if tally is not old)
        self.vitals.tallies = (*others, new) if new.count > 0 else others

    @property
    def hyper(self) -> Hyper:
        """Where the edition has no rank conditionals, what is stored is kept and does nothing."""
        return (self.edition.rank_conditionals and self.vitals.hyper) or CALM

    @hyper.setter
    def hyper(self, hyper: Hyper) -> None:
        if self.edition.rank_conditionals:
            self.vitals.hyper = None if hyper == CALM else hyper
            self.profile = self._in_effect(hyper)

    @property
    def surges(self) -> list[Surge]:
        """Those whose trait is still on the sheet, in this form."""
        return [s for s in self.hyper.surges if s.trait in stimuli_of(self.usual.build)]

    @property
    def resting_profile(self) -> Profile:
        """Without any surge."""
        if not self.hyper.surges:
            return self.profile
        return self._in_effect(msgspec.structs.replace(self.hyper, surges=()))

    @property
    def health(self) -> int:
        surplus = self.tally(SURPLUS) if self.vitals.tallies else 0
        left = self.profile.health - self.vitals.damage
        return left + surplus if left > 0 else surplus

    @property
    def negative_health(self) -> int:
        return max(self.profile.negative_health - self.vitals.negative_damage, 0)

    @property
    def mental_health(self) -> int:
        return max(self.profile.mental_health - self.vitals.mental_damage, 0)

    @property
    def mind_shut_down(self) -> bool:
        hurt = self.vitals.mental_damage > 0 and self.edition.mental_health
        return hurt and self.mental_health == 0

    @property
    def deep_damage(self) -> int:
        """What negative health has taken. It heals first, where the edition has any."""
        return self.vitals.negative_damage if self.edition.negative_health else 0

    @property
    def conscious(self) -> bool:
        """Wounds that outgrow a lowered maximum put someone out for as long as they do."""
        vitals = self.vitals
        if vitals.state is not _UP or (vitals.damage and vitals.damage >= self.profile.health):
            return False
        if vitals.endurance_lost or vitals.mental_damage:
            return not (self.mind_shut_down or (vitals.endurance_lost and self.deathless))
        return True

    @property
    def lifeless(self) -> bool:
        """A copy, a summoned thing or an NPC machine is put out of action, and never dying."""
        return self.has(Flag.CONJURED) or (self.is_npc and self.has(Flag.MACHINE))

    @property
    def deathless(self) -> bool:
        """An immortal who would be dead lies helpless until a rank of Endurance returns."""
        return self.has(Flag.CANNOT_DIE) and self.rank(Stat.ENDURANCE) is Rank.SHIFT_0

    @property
    def excess_damage(self) -> int:
        """Taken under a higher maximum, such as another form's. It must heal like any other."""
        return max(self.vitals.damage - self.profile.health, 0)

    @property
    def able(self) -> bool:
        if self.vitals.stunned_until is not None or _HELPLESS in self.profile.kit.flags:
            return False
        return self.conscious

    @property
    def rooted(self) -> bool:
        """A state keeps this body where it is."""
        return not self.profile.kit.flags.isdisjoint(_ROOTING)

    def rank(self, stat: Stat) -> Rank:
        return self._lowered(stat, self.profile.ranks[stat])

    def number(self, stat: Stat) -> int:
        """A score's size, less any Endurance that has been lost."""
        rank, score = self.rank(stat), abs(self.profile.build.score(stat))
        return score if score in rank.numbers else self._lowered_number(rank)

    def _lowered_number(self, rank: Rank) -> int:
        return rank.numbers[-1] if self.edition.lowered_endurance == "highest" else rank.standard

    def _lowered(self, stat: Stat, rank: Rank) -> Rank:
        if self.vitals.endurance_lost and stat.primary is Stat.ENDURANCE:
            return LADDER[max(rank - self.vitals.endurance_lost, 0)]
        return rank

    @property
    def endurance_number(self) -> int:
        if self.vitals.endurance_lost:
            return self._lowered_number(self.rank(Stat.ENDURANCE))
        return self.profile.build.score(Stat.ENDURANCE)

    def hindrances(self) -> list[Shift]:
        """The shifts that this body's state puts on every roll."""
        vitals = self.vitals
        shifts = [Shift(mark.shift, mark.name) for mark in vitals.marks if mark.shift]
        if vitals.hyper and self.hyper.spent_until is not None:
            shifts.append(SPENT)
        return [*shifts, IMPAIRED] if vitals.endurance_lost else shifts

    def feat(
        self,
        stat: Stat | None,
        tags: frozenset[Tag] = _NO_TAGS,
        *shifts: Shift,
        using: str = "",
        intensity: Rank | None = None,
        override: Override | None = None,
        edition: Edition | None = None,
        rank_instead: Rank | None = None,
    ) -> Feat:
        """A roll with everything on the sheet that applies to it. A power's has no stat."""
        feat = self.unopposed_feat(stat, tags, shifts, using, rank_instead)
        if intensity is None:
            return feat
        return feat.against(intensity, edition or self.usual.edition, override)

    def unopposed_feat(
        self,
        stat: Stat | None,
        tags: frozenset[Tag],
        shifts: tuple[Shift, ...] = (),
        using: str = "",
        rank_instead: Rank | None = None,
    ) -> Feat:
        """`feat` with no intensity.

        It is cached by these arguments, so whatever else changes a roll must arrive as a shift.
        """
        profile, vitals = self.profile, self.vitals
        dodging = profile.edition.dodge_lasts_a_turn and self.dodging
        if (lost := vitals.endurance_lost) or vitals.marks or vitals.hyper or dodging:
            shifts = (*self.hindrances(), *shifts)
        key = stat, tags, shifts, using, rank_instead, lost
        feat: Feat | None = profile.memo.get(key)
        if feat is None:
            rank = self._rank_rolled(stat, tags) if rank_instead is None else rank_instead
            shifts = (*profile.shifts_for(stat, tags, using), *shifts)
            feat = prepare(rank, shifts, edition=profile.edition)
            profile.remember(key, feat)
        return self.lucky(feat) if profile.kit.luck else feat

    def _rank_rolled(self, stat: Stat | None, tags: frozenset[Tag]) -> Rank:
        assert stat is not None
        rank, stand_in = self.profile.rank_for(stat, tags)
        return rank if stand_in else self._lowered(stat, rank)

    def lucky(self, feat: Feat) -> Feat:
        """With whatever luck falls on this body's next roll."""
        nth = self.tally(_ROLLS) + 1
        own = (rule for rule in self.profile.kit.luck if not rule.on_attackers)
        return with_luck(feat, (rule for rule in own if nth % max(rule.every, 1) == 0))

    def count_roll(self) -> None:
        if any(rule.every > 1 for rule in self.profile.kit.luck):
            self.count(_ROLLS)


def with_luck(feat: Feat, rules: Iterable[Luck]) -> Feat:
    """Good and bad luck cancel."""
    luck = feat.luck + sum(1 if rule.good else -1 for rule in rules)
    return feat if luck == feat.luck else msgspec.structs.replace(feat, luck=luck)
