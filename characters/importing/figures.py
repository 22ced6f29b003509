"""What a sheet states of a power or a piece of gear, besides its name and rank."""

import msgspec

from rules.attack_forms import PHYSICAL_DAMAGE, AttackForm, DamageClass
from rules.mechanics import Tag

ENERGY = (DamageClass.ENERGY,)


class Stop(msgspec.Struct, frozen=True, omit_defaults=True):
    """An amount of protection. With nothing named, it is against all that the others leave."""

    amount: int | None = None
    """Left out, the entry's rank."""
    against: tuple[DamageClass, ...] = ()
    hazards: tuple[Tag, ...] = ()

    @property
    def is_named(self) -> bool:
        return bool(self.against or self.hazards)


class Figures(msgspec.Struct, frozen=True, omit_defaults=True):
    """Whatever is left out stays as the catalog has it."""

    damage: int | None = None
    form: AttackForm | None = None
    deals: DamageClass | None = None
    """Without a form, the entry's own decides whether it is dealt in hand or at range."""
    range: int | None = None
    """In areas."""
    material: int | None = None
    stops: tuple[Stop, ...] = ()
    hazards: tuple[Tag, ...] = ()
    """What its attack is made of, such as fire."""
    piercing: bool = False
    reach: bool = False
    """Its range is that of a blow in hand, as a whip's is."""

    @property
    def attacks(self) -> bool:
        return not (self.damage is None and self.form is None and self.deals is None)


UNSTATED = Figures()


def armor(physical: int | None, energy: int | None) -> tuple[Stop, ...]:
    """None stops nothing of its class."""
    both = (Stop(physical, PHYSICAL_DAMAGE), Stop(energy, ENERGY))
    return tuple(stop for stop in both if stop.amount is not None)
