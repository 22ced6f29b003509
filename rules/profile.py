"""A build compiled once into what rolls and fights look up."""

import msgspec

from rules.build import Build, Talent
from rules.edges import Edge, edges_of, is_specialty
from rules.feats import Shift
from rules.mechanics import InitiativeBonus, Tag, Total
from rules.protection import Cover, covers_of
from rules.rank_tables import ACTIONS, INITIATIVE
from rules.ranks import Rank
from rules.stats import Stat
from rules.totals import Part, total_of
from rules.weapons import Weapon, weapons_of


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

    @property
    def initiative(self) -> int:
        return sum(part.amount for part in self.initiative_parts)

    def shifts_for(self, stat: Stat, tags: frozenset[Tag], using: str = "") -> list[Shift]:
        """The shifts that apply unasked. One item gives one roll only its best."""
        best: dict[str, Shift] = {}
        for edge in self.edges:
            if edge.applies(stat, tags, using):
                held = best.setdefault(edge.shift.reason, edge.shift)
                best[held.reason] = max(held, edge.shift, key=lambda shift: shift.columns)
        return list(best.values())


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
    )


def _initiative_parts(build: Build, usual: Weapon) -> tuple[Part, ...]:
    intuition = build.rank(Stat.INTUITION)
    parts = [Part(INITIATIVE[intuition], f"{intuition.label} Intuition")]
    for item in build.items():
        specialty = item.specialty if isinstance(item, Talent) else ""
        parts += (
            Part(mechanic.amount, item.name)
            for mechanic in item.mechanics
            if isinstance(mechanic, InitiativeBonus)
            and usual.tags.issuperset(mechanic.when)
            and (not mechanic.specialty_only or is_specialty(specialty, usual.name))
        )
    return tuple(parts)
