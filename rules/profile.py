"""A build compiled once into what rolls and fights look up."""

import msgspec

from rules.afflictions import Threat, threats_of
from rules.build import Build, Conditional, Trait, number_of
from rules.edges import Edge, edges_of, is_specialty
from rules.feats import Shift
from rules.mechanics import (
    FirstAid,
    FollowUp,
    Healing,
    InitiativeBonus,
    StandIn,
    Study,
    Tag,
    TargetShift,
    Total,
)
from rules.protection import Cover, covers_of
from rules.rank_tables import ACTIONS, INITIATIVE
from rules.ranks import Rank, rank_of
from rules.stats import Stat
from rules.totals import Part, total_of
from rules.weapons import Weapon, weapons_of


class Substitute(msgspec.Struct, frozen=True):
    """A power that is rolled in place of an ability."""

    source: str
    rank: Rank
    rule: StandIn


class Profile(msgspec.Struct, frozen=True, kw_only=True):
    build: Build
    ranks: dict[Stat, Rank]
    health: int
    negative_health: int
    mental_health: int
    initiative_parts: tuple[Part, ...]
    free_dodges: int
    weapons: tuple[Weapon, ...]
    covers: tuple[Cover, ...]
    edges: tuple[Edge, ...]
    afflictions: tuple[Threat, ...]
    substitutes: tuple[Substitute, ...]
    target_shifts: tuple[tuple[str, TargetShift], ...]
    healing_columns: int
    """How far Endurance (stamina) is shifted to find the rate of healing."""
    regeneration: int
    """Health that comes back every ten turns."""
    first_aid: FirstAid
    follow_ups: tuple[tuple[str, FollowUp], ...]
    """Each with the specialty of the talent that gives it."""
    studies: tuple[Study, ...]
    exhausting: bool
    """Some power is hyperexhaustive."""

    @property
    def initiative(self) -> int:
        return sum(part.amount for part in self.initiative_parts)

    def shifts_for(self, stat: Stat, tags: frozenset[Tag], using: str = "") -> list[Shift]:
        """The shifts that apply unasked. One item gives one roll only its best."""
        if not self.edges:
            return []
        best: dict[str, Shift] = {}
        for edge in self.edges:
            if edge.applies(stat, tags, using):
                held = best.setdefault(edge.shift.reason, edge.shift)
                best[held.reason] = max(held, edge.shift, key=lambda shift: shift.columns)
        return list(best.values())

    def rank_for(self, stat: Stat, tags: frozenset[Tag]) -> tuple[Rank, str]:
        """The rank to roll, and the power that gives it, or "" where the ability itself does."""
        best, source = self.ranks[stat], ""
        for substitute in self.substitutes:
            rule = substitute.rule
            fits = not rule.on or stat in rule.on or stat.primary in rule.on
            if fits and tags.issuperset(rule.when):
                rank = max(substitute.rank, self.ranks[stat].shifted(rule.at_least))
                if rank > best:
                    best, source = rank, substitute.source
        return best, source

    def shifts_on_target(self, check: Tag, tags: frozenset[Tag]) -> list[Shift]:
        """The shifts on a target's slam, stun or kill check, after an attack with these tags."""
        return [
            Shift(rule.columns, source)
            for source, rule in self.target_shifts
            if check in rule.checks and tags.issuperset(rule.when)
        ]

    def follows_up(self, weapon: Weapon) -> bool:
        return bool(self.follow_ups) and any(
            weapon.tags.issuperset(rule.when)
            and (not rule.specialty_only or is_specialty(specialty, weapon.name))
            for specialty, rule in self.follow_ups
        )


def compile_profile(build: Build) -> Profile:
    weapons = weapons_of(build)
    return Profile(
        build=build,
        ranks={stat: build.rank(stat) for stat in Stat},
        health=total_of(build, Total.HEALTH).value,
        negative_health=total_of(build, Total.NEGATIVE_HEALTH).value,
        mental_health=total_of(build, Total.MENTAL_HEALTH).value,
        initiative_parts=_initiative_parts(build, usual=weapons[0]),
        free_dodges=ACTIONS[build.rank(Stat.DEFENSE)],
        weapons=weapons,
        covers=covers_of(build),
        edges=edges_of(build),
        afflictions=threats_of(build),
        substitutes=tuple(
            Substitute(item.name, rank_of(number_of(item, rule.number)), rule)
            for item, rule in build.mechanics(StandIn)
        ),
        target_shifts=tuple((item.name, rule) for item, rule in build.mechanics(TargetShift)),
        healing_columns=sum(rule.columns for _, rule in build.mechanics(Healing)),
        regeneration=max(
            (number_of(item, None) for item, rule in build.mechanics(Healing) if rule.regenerates),
            default=0,
        ),
        first_aid=FirstAid(
            ranks=max((rule.ranks for _, rule in build.mechanics(FirstAid)), default=0),
            turns=max((rule.turns for _, rule in build.mechanics(FirstAid)), default=0),
        ),
        follow_ups=tuple(
            (item.specialty if isinstance(item, Trait) else "", rule)
            for item, rule in build.mechanics(FollowUp)
        ),
        studies=tuple(rule for _, rule in build.mechanics(Study)),
        exhausting=any(p.conditional is Conditional.HYPEREXHAUSTIVE for p in build.powers),
    )


def _initiative_parts(build: Build, usual: Weapon) -> tuple[Part, ...]:
    intuition = build.rank(Stat.INTUITION)
    parts = [Part(INITIATIVE[intuition], f"{intuition.label} Intuition")]
    for item in build.items():
        specialty = item.specialty if isinstance(item, Trait) else ""
        parts += (
            Part(mechanic.amount, item.name)
            for mechanic in item.mechanics
            if isinstance(mechanic, InitiativeBonus)
            and usual.tags.issuperset(mechanic.when)
            and (not mechanic.specialty_only or is_specialty(specialty, usual.name))
        )
    return tuple(parts)
