"""A build compiled once into what rolls and fights look up."""

from functools import cached_property
from typing import Any, TypeVar

import msgspec

from rules.afflictions import Threat, threats_of
from rules.build import Build, Conditional, Trait, number_of
from rules.edges import Edge, edges_of, is_specialty
from rules.editions import CORE, Edition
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
from rules.playable import playable
from rules.protection import Cover, covers_of
from rules.rank_tables import ACTIONS, initiative_bonus
from rules.ranks import Rank, rank_of
from rules.ready import NO_KIT, Kit, kit_of
from rules.stats import Stat
from rules.totals import Part, total_of
from rules.weapons import Weapon, weapons_of
from rules.working import UNCHANGED, Changes, on_what_is_rolled, reranked, working_build

T = TypeVar("T")
_MOST_REMEMBERED = 256


class Substitute(msgspec.Struct, frozen=True):
    """A power that is rolled in place of an ability."""

    source: str
    rank: Rank
    rule: StandIn


class Profile(msgspec.Struct, frozen=True, kw_only=True, dict=True):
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
    """Each with the specialty of the talent that gives it, or the name of the weapon."""
    studies: tuple[Study, ...]
    exhausting: bool
    """Some power is hyperexhaustive."""
    kit: Kit = NO_KIT
    stunt_weapons: tuple[Weapon, ...] = ()
    """The attacks that are stunts, learned or not."""
    slow_regeneration: int = 0
    """Health that comes back every ten minutes."""
    changed_from: Build | None = None
    """Set where a state has changed the scores in `build`."""
    edition: Edition = CORE

    @property
    def written(self) -> Build:
        """What to copy. It is only what the edition plays, so it is never stored."""
        return self.changed_from or self.build

    @cached_property
    def initiative(self) -> int:
        return sum(part.amount for part in self.initiative_parts)

    @cached_property
    def intuition(self) -> int:
        return self.build.score(Stat.INTUITION)

    @cached_property
    def bare(self) -> bool:
        """Nothing forbids, prices or follows from the plain blows of someone who has it."""
        kit = self.kit
        return not (kit.flags or kit.limits or kit.triggers or self.exhausting or self.follow_ups)

    @cached_property
    def memo(self) -> dict[object, Any]:
        """The rolls and moves that have been worked out from it, for whoever asks again."""
        return {}

    def remember(self, key: object, found: T) -> T:
        if len(self.memo) >= _MOST_REMEMBERED:
            self.memo.clear()
        self.memo[key] = found
        return found

    def shifts_for(self, stat: Stat | None, tags: frozenset[Tag], using: str = "") -> list[Shift]:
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
        if not self.target_shifts:
            return []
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


def compile_profile(build: Build, changes: Changes = UNCHANGED, edition: Edition = CORE) -> Profile:
    written = playable(build, edition)
    unranked = on_what_is_rolled(working_build(written, changes), edition)
    build, sturdy = reranked(unranked), reranked(unranked, for_health=True)
    scores = {"abilities": build.abilities, "secondaries": build.secondaries}
    weapons = weapons_of(build)
    return Profile(
        build=written if build is unranked else msgspec.structs.replace(written, **scores),
        changed_from=None if build is unranked else written,
        edition=edition,
        kit=kit_of(build),
        stunt_weapons=weapons_of(build, stunts=True),
        ranks={stat: build.rank(stat) for stat in Stat},
        health=total_of(sturdy, Total.HEALTH).value,
        negative_health=total_of(sturdy, Total.NEGATIVE_HEALTH).value * edition.negative_health,
        mental_health=total_of(sturdy, Total.MENTAL_HEALTH).value * edition.mental_health,
        initiative_parts=_initiative_parts(build, edition, usual=weapons[0]),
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
        regeneration=_regeneration(build, slowly=False),
        slow_regeneration=_regeneration(build, slowly=True),
        first_aid=FirstAid(
            ranks=max((rule.ranks for _, rule in build.mechanics(FirstAid)), default=0),
            turns=max((rule.turns for _, rule in build.mechanics(FirstAid)), default=0),
        ),
        follow_ups=tuple(
            (item.specialty if isinstance(item, Trait) else item.name, rule)
            for item, rule in build.mechanics(FollowUp)
        ),
        studies=tuple(rule for _, rule in build.mechanics(Study)),
        exhausting=any(p.conditional is Conditional.HYPEREXHAUSTIVE for p in build.powers),
    )


def _regeneration(build: Build, *, slowly: bool) -> int:
    healers = build.mechanics(Healing)
    regenerating = (item for item, rule in healers if rule.regenerates and rule.slowly is slowly)
    return max((number_of(item, None) for item in regenerating), default=0)


def _initiative_parts(build: Build, edition: Edition, usual: Weapon) -> tuple[Part, ...]:
    senses = [(build.score(Stat.INTUITION), "Intuition")] + [
        (number_of(item, rule.number), item.name)
        for item, rule in build.mechanics(StandIn)
        if Tag.INITIATIVE in rule.when
    ]
    number, sense = max(senses, key=lambda s: (initiative_bonus(s[0], edition), rank_of(s[0])))
    parts = [Part(initiative_bonus(number, edition), f"{rank_of(number).label} {sense}")]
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
