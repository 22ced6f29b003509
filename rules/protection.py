"""How much of a hit armor, a force field and resistances take off."""

import msgspec

from rules.attack_forms import PHYSICAL_DAMAGE, DamageClass
from rules.build import Build, Item, number_of
from rules.mechanics import Layer, Protection, Tag
from rules.ranks import shifted_score
from rules.weapons import Weapon
from rules.working import Working, working_build

_ARMOR_WEAKNESS_TO_ENERGY = 20
_FIELD_WEAKNESS_TO_THE_REST = 10
_PIERCING_COLUMNS = -2
_NO_PROTECTION = dict.fromkeys(Layer, 0)


class Cover(msgspec.Struct, frozen=True):
    """One source of protection on a sheet."""

    source: str
    layer: Layer
    amount: int
    against: tuple[DamageClass, ...] = ()
    element: Tag | None = None

    def stops(self, deals: DamageClass, tags: frozenset[Tag], *, piercing: bool = False) -> int:
        if self.element is not None and self.element not in tags:
            return 0
        amount = self.amount
        if piercing and self.layer is Layer.ARMOR:
            amount = shifted_score(amount, _PIERCING_COLUMNS)
        if self.against or self.layer is Layer.RESISTANCE:
            return amount if not self.against or deals in self.against else 0
        if self.layer in (Layer.FIELD, Layer.BARRIER):
            weakness = 0 if deals is DamageClass.ENERGY else _FIELD_WEAKNESS_TO_THE_REST
            return max(amount - weakness, 0)
        if deals is DamageClass.ENERGY:
            return max(amount - _ARMOR_WEAKNESS_TO_ENERGY, 0)
        return amount if deals in PHYSICAL_DAMAGE else 0


def covers_of(build: Build) -> tuple[Cover, ...]:
    build = build if isinstance(build, Working) else working_build(build)
    return tuple(
        Cover(item.name, found.layer, _amount(item, found), found.against, found.element)
        for item, found in build.mechanics(Protection)
    )


def _amount(item: Item, protection: Protection) -> int:
    amount = number_of(item, protection.amount)
    return amount if protection.most is None else min(amount, protection.most)


def protection_against(covers: tuple[Cover, ...], weapon: Weapon, *, field_up: bool = True) -> int:
    """The better of armor with its barrier and force field, plus the best resistance."""
    if not covers:
        return 0
    best = _NO_PROTECTION.copy()
    for cover in covers:
        stopped = cover.stops(weapon.deals, weapon.tags, piercing=weapon.piercing)
        best[cover.layer] = max(best[cover.layer], stopped)
    armor = best[Layer.ARMOR] + best[Layer.BARRIER]
    return max(armor, best[Layer.FIELD] if field_up else 0) + best[Layer.RESISTANCE]


def breaks_field(covers: tuple[Cover, ...], damage: int) -> bool:
    fields = [cover.amount for cover in covers if cover.layer is Layer.FIELD]
    return bool(fields) and damage > max(fields)


def broken_barriers(covers: tuple[Cover, ...], damage: int) -> list[Cover]:
    """All of them, if the hit is more than the strongest can take."""
    barriers = [cover for cover in covers if cover.layer is Layer.BARRIER]
    return barriers if all(damage > cover.amount for cover in barriers) else []
