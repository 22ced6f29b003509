"""The column shifts that a build's talents, quirks, powers and gear give."""

from collections.abc import Iterable

import msgspec

from rules.build import Build, Trait
from rules.feats import Shift
from rules.mechanics import Bonus, Tag
from rules.stats import Stat


class Edge(msgspec.Struct, frozen=True):
    """One shift on a sheet, good or bad."""

    id: str
    shift: Shift
    bonus: Bonus
    specialty: str = ""

    @property
    def always(self) -> bool:
        return not (self.bonus.when or self.bonus.note or self.bonus.specialty_only)

    def fits(self, stat: Stat) -> bool:
        """Whether it can apply to a roll of this ability or half."""
        if not self.bonus.on:
            return Tag.POWER not in self.bonus.when and not self.bonus.specialty_only
        return any(stat in (on, on.primary) or on is stat.primary for on in self.bonus.on)

    def fits_power(self, name: str) -> bool:
        return not self.bonus.on and self._covers(name)

    def applies(self, stat: Stat | None, tags: frozenset[Tag], using: str = "") -> bool:
        """Whether a fight can tell, without asking, that it applies."""
        on = self.bonus.on
        on_another = on and (stat is None or (stat not in on and stat.primary not in on))
        if on_another or not self._covers(using):
            return False
        return tags.issuperset(self.bonus.when) if self.bonus.when else not self.bonus.note

    def _covers(self, name: str) -> bool:
        return not self.bonus.specialty_only or is_specialty(self.specialty, name)


def is_specialty(specialty: str, name: str) -> bool:
    """`Knife` also covers the attack `Knife (edged throw)`."""
    name = name.casefold()
    return bool(specialty) and specialty.casefold() in (name, name.partition(" (")[0])


def columns_at(bonus: Bonus, level: int) -> int:
    """Each further level makes a bonus one column better, and a penalty one worse."""
    return bonus.columns + (level - 1 if bonus.columns >= 0 else 1 - level)


def strongest(shifts: Iterable[Shift]) -> list[Shift]:
    """One talent or quirk helps a roll once and hinders it once, however many of its lines fit."""
    kept: dict[tuple[str, bool], Shift] = {}
    for shift in shifts:
        key = (shift.reason, shift.columns < 0)
        kept[key] = max(kept.get(key, shift), shift, key=lambda each: abs(each.columns))
    return list(kept.values())


def edges_of(build: Build) -> tuple[Edge, ...]:
    edges = []
    for item in build.items():
        specialty, level = (item.specialty, item.level) if isinstance(item, Trait) else ("", 1)
        reason = f"{item.name} ({specialty})" if specialty else item.name
        for index, mechanic in enumerate(item.mechanics):
            if isinstance(mechanic, Bonus):
                shift = Shift(columns_at(mechanic, level), reason)
                edges.append(Edge(f"{item.id}.{index}", shift, mechanic, specialty))
    return tuple(edges)
