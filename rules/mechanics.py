"""What a power, talent, quirk or piece of gear does, as data that the engine acts on."""

from enum import StrEnum
from typing import Annotated

import msgspec

from rules.attack_forms import AttackForm, DamageClass
from rules.feats import MAX_SHIFT
from rules.ranks import MAX_SCORE
from rules.stats import Stat

Score = Annotated[int, msgspec.Meta(ge=0, le=MAX_SCORE)]
Columns = Annotated[int, msgspec.Meta(ge=-MAX_SHIFT, le=MAX_SHIFT)]
ShortText = Annotated[str, msgspec.Meta(max_length=120)]


class Tag(StrEnum):
    """Something that is true of a roll or an attack, and that a mechanic can wait for."""

    ATTACK = "attack"
    MELEE = "melee"
    RANGED = "ranged"
    UNARMED = "unarmed"
    WEAPON = "weapon"
    POWER = "power"
    THROWN = "thrown"
    DODGE = "dodge"
    STUN_CHECK = "stun_check"
    SLAM_CHECK = "slam_check"
    KILL_CHECK = "kill_check"

    BLUNT_WEAPON = "blunt_weapon"
    SHARP_WEAPON = "sharp_weapon"
    NATURAL_WEAPON = "natural_weapon"
    THROWING_WEAPON = "throwing_weapon"
    GUN = "gun"
    ENERGY_GUN = "energy_gun"
    BOW = "bow"

    FIRE = "fire"
    COLD = "cold"
    ELECTRICITY = "electricity"
    RADIATION = "radiation"
    CORROSIVE = "corrosive"
    MAGIC = "magic"


class _Mechanic(
    msgspec.Struct, frozen=True, tag_field="kind", omit_defaults=True, forbid_unknown_fields=True
):
    pass


class Bonus(_Mechanic, frozen=True, tag="shift"):
    """A column shift.

    The roll panel offers it for the stats in `on` (for every roll, if there are none). A fight
    applies it unasked when all of `when` hold, or when it has neither `when` nor a `note`.
    """

    columns: Columns
    on: tuple[Stat, ...] = ()
    when: tuple[Tag, ...] = ()
    note: ShortText = ""
    """When it applies, in words."""
    specialty_only: bool = False
    """Only with the weapon or power that the talent's specialty names."""


class Strike(_Mechanic, frozen=True, tag="attack"):
    form: AttackForm
    damage: Score | None = None
    """Left out, a power deals its own number."""
    material: Score | None = None
    """A muscle-powered weapon's material strength, which lets a strong wielder deal more."""
    range: Score | None = None
    """In areas. Left out, it follows from the power's rank or the thrower's Strength."""
    deals: DamageClass | None = None
    """Left out, the form's usual class."""
    piercing: bool = False
    tags: tuple[Tag, ...] = ()


class Layer(StrEnum):
    ARMOR = "armor"
    FIELD = "field"
    RESISTANCE = "resistance"


class Protection(_Mechanic, frozen=True, tag="protection"):
    layer: Layer
    amount: Score | None = None
    """Left out, the power's own number."""
    against: tuple[DamageClass, ...] = ()
    """The classes that the whole amount counts against. Left out, the layer's usual rule."""
    element: Tag | None = None
    """Only against attacks that carry this tag."""


class InitiativeBonus(_Mechanic, frozen=True, tag="initiative"):
    amount: Columns
    when: tuple[Tag, ...] = ()
    """What the character's usual attack must be."""
    specialty_only: bool = False


class Total(StrEnum):
    HEALTH = "health"
    NEGATIVE_HEALTH = "negative_health"
    MENTAL_HEALTH = "mental_health"
    KARMA = "karma"


class Adjustment(_Mechanic, frozen=True, tag="total"):
    total: Total
    percent: Annotated[int, msgspec.Meta(ge=-100, le=1000)] = 0
    amount: Annotated[int, msgspec.Meta(ge=-MAX_SCORE, le=MAX_SCORE)] = 0
    columns: Columns = 0
    """Negative or mental health is figured as if its ability were shifted this far."""


Mechanic = Bonus | Strike | Protection | InitiativeBonus | Adjustment
