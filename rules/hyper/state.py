"""What rank conditionals have done to one body, and the profile that results."""

import msgspec
from msgspec.structs import replace

from rules.build import Build, Conditional, Power, halves_following
from rules.caching import cached_by_size
from rules.profile import Profile, compile_profile
from rules.ranks import Rank, rank_of
from rules.stats import ABILITIES, Stat
from rules.working import UNCHANGED, Changes


class Drain(msgspec.Struct, frozen=True):
    """A hyperexhaustive power that has been used since it was last rested."""

    power: str
    uses: int
    rested_at: int | None
    """None once it is burned out."""


class Surge(msgspec.Struct, frozen=True, kw_only=True):
    """It keeps the terms of the edition that it began in."""

    trait: str
    """A stat, or a power's id."""
    began: int
    climbed_at: int
    floor: Rank
    columns: int
    unruly: bool
    """It brings the control penalty."""
    ends_at: int | None = None
    """Set once the stimulus is gone."""

    def lift(self, score: int) -> int:
        usual = rank_of(abs(score))
        reached = max(usual, self.floor).shifted(self.columns)
        if reached is usual:
            return score
        return -reached.standard if score < 0 else reached.standard


class Hyper(msgspec.Struct, frozen=True, kw_only=True):
    drains: tuple[Drain, ...] = ()
    surges: tuple[Surge, ...] = ()
    spent_until: int | None = None
    """The end of the comedown."""
    endurance_burned: int = 0
    """Points lost to burnouts. Points rather than ranks, so that advancement still adds."""

    def drain_on(self, power: Power) -> Drain | None:
        if power.conditional is not Conditional.HYPEREXHAUSTIVE:
            return None
        return next((drain for drain in self.drains if drain.power == power.id), None)

    def burned_out(self, power: Power) -> bool:
        drain = self.drain_on(power)
        return drain is not None and drain.rested_at is None

    def surge_of(self, trait: str) -> Surge | None:
        return next((surge for surge in self.surges if surge.trait == trait), None)


CALM = Hyper()


def stimuli_of(build: Build) -> dict[str, str]:
    """What sets off each hyperkinetic trait."""
    powers = (p for p in build.powers if p.conditional is Conditional.HYPERKINETIC)
    stats = {stat.value: stimulus for stat, stimulus in build.hyperkinetic.items()}
    return stats | {power.id: power.stimulus for power in powers}


def power_in(build: Build, trait: str) -> Power | None:
    return next((power for power in build.powers if power.id == trait), None)


def score_of(build: Build, trait: str) -> int:
    power = power_in(build, trait)
    return power.number if power else build.score(Stat(trait))


class _Same:
    """Makes a profile, which cannot be hashed, a cache key. Holding it keeps its id its own."""

    __slots__ = ("profile",)

    def __init__(self, profile: Profile) -> None:
        self.profile = profile

    def __hash__(self) -> int:
        return id(self.profile)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, _Same) and other.profile is self.profile


def altered(usual: Profile, hyper: Hyper, changes: Changes = UNCHANGED) -> Profile:
    """The profile in effect. A surge never changes Health or its halves."""
    return _altered(_Same(usual), hyper, changes)


@cached_by_size(4_000_000, lambda key, *_: len(msgspec.json.encode(key.profile.written)))
def _altered(key: _Same, hyper: Hyper, changes: Changes) -> Profile:
    usual = key.profile
    worn = _worn(usual.written, hyper)
    untouched = changes == UNCHANGED and worn == usual.written
    resting = usual if untouched else compile_profile(worn, changes, usual.edition)
    if not hyper.surges:
        return resting
    return replace(
        compile_profile(_surging(worn, hyper), changes, usual.edition),
        health=resting.health,
        negative_health=resting.negative_health,
        mental_health=resting.mental_health,
    )


def _worn(build: Build, hyper: Hyper) -> Build:
    powers = tuple(replace(p, mechanics=()) if hyper.burned_out(p) else p for p in build.powers)
    endurance = max(build.score(Stat.ENDURANCE) - hyper.endurance_burned, 0)
    abilities = build.abilities | {Stat.ENDURANCE: endurance}
    return halves_following(build, replace(build, powers=powers, abilities=abilities))


def _surging(build: Build, hyper: Hyper) -> Build:
    marked = stimuli_of(build)
    surges = {surge.trait: surge for surge in hyper.surges if surge.trait in marked}

    def lifted(score: int, *traits: str) -> int:
        scores = (surges[trait].lift(score) for trait in traits if trait in surges)
        return max(scores, key=abs, default=score)

    halves = {*build.secondaries, *(stat for stat in build.hyperkinetic if stat.is_half)}
    return replace(
        build,
        abilities={stat: lifted(build.score(stat), stat) for stat in ABILITIES},
        secondaries={half: lifted(build.score(half), half, half.primary) for half in halves},
        resources=lifted(build.resources, Stat.RESOURCES),
        popularity=lifted(build.popularity, Stat.POPULARITY),
        powers=tuple(replace(p, number=lifted(p.number, p.id)) for p in build.powers),
    )
