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

    CHARGE = "charge"
    GRAPPLE = "grapple"
    SQUEEZE = "squeeze"
    GRAB = "grab"
    ESCAPE = "escape"
    EVADE = "evade"
    BLOCK = "block"
    CATCH = "catch"
    EXTRA_ATTACKS = "extra_attacks"
    SURPRISE_CHECK = "surprise_check"
    TARGET_SURPRISED = "target_surprised"
    TARGET_HELD = "target_held"

    RESIST = "resist"
    MENTAL = "mental"
    EMOTION = "emotion"
    TOXIN = "toxin"
    DISEASE = "disease"
    SENSORY = "sensory"

    BLUNT_WEAPON = "blunt_weapon"
    SHARP_WEAPON = "sharp_weapon"
    NATURAL_WEAPON = "natural_weapon"
    THROWING_WEAPON = "throwing_weapon"
    GUN = "gun"
    ENERGY_GUN = "energy_gun"
    BOW = "bow"
    MARTIAL_WEAPON = "martial_weapon"
    FORCE_WEAPON = "force_weapon"
    ENERGY_WEAPON = "energy_weapon"
    IMPROVISED_WEAPON = "improvised_weapon"
    ARTILLERY = "artillery"
    SHIELD = "shield"

    FIRE = "fire"
    COLD = "cold"
    ELECTRICITY = "electricity"
    RADIATION = "radiation"
    CORROSIVE = "corrosive"
    MAGIC = "magic"
    SOUND = "sound"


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
    """Left out, a power deals its own number. For a stun, this is its intensity."""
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


class Mode(StrEnum):
    RUN = "run"
    SWIM = "swim"
    SWING = "swing"
    DIG = "dig"
    CLIMB = "climb"
    LEVITATE = "levitate"
    FLY = "fly"
    GLIDE = "glide"
    LEAP = "leap"
    TELEPORT = "teleport"


class Movement(_Mechanic, frozen=True, tag="movement"):
    mode: Mode
    number: Score | None = None
    """The rank number that the speed is read from. Left out, the power's own."""


class StandIn(_Mechanic, frozen=True, tag="stand_in"):
    """A rank that is rolled in place of an ability, where it is the better of the two."""

    on: tuple[Stat, ...] = ()
    """Left out, any ability."""
    when: tuple[Tag, ...] = ()
    number: Score | None = None
    """Left out, the power's own number."""
    at_least: Columns = 0
    """It never counts as less than the ability shifted this far."""


class TargetShift(_Mechanic, frozen=True, tag="target_shift"):
    """A column shift on the checks that this character's hits force on a target."""

    columns: Columns
    checks: tuple[Tag, ...] = (Tag.SLAM_CHECK, Tag.STUN_CHECK)
    when: tuple[Tag, ...] = ()
    """What the attack must be."""


class Outcome(StrEnum):
    STUN = "stun"
    DAMAGE = "damage"
    CONDITION = "condition"


class Affliction(_Mechanic, frozen=True, tag="affliction"):
    """Something that its target resists by rolling an ability against its intensity."""

    resisted_by: Stat
    outcome: Outcome
    """What a failed roll brings."""
    intensity: Score | None = None
    """Also the damage, if it deals any. Left out, the power's own number."""
    deals: DamageClass = DamageClass.METABOLIC
    condition: ShortText = ""
    columns: Columns = 0
    """The condition's shift on all of the target's rolls."""
    turns: Score | None = None
    """How long a stun or condition lasts. Left out, 1d10 turns; 0 is until it is removed."""
    form: AttackForm | None = None
    """The attack roll that must land first. Left out, there is none."""
    range: Score | None = None
    """In areas; 0 is touch. Left out, it follows from the power's rank."""
    tags: tuple[Tag, ...] = ()


class Healing(_Mechanic, frozen=True, tag="healing"):
    columns: Columns = 0
    """Wounds mend as if Endurance were shifted this far."""
    regenerates: bool = False
    """The power's number in Health comes back every ten turns."""


class FirstAid(_Mechanic, frozen=True, tag="first_aid"):
    """What this character's aid does for the dying, beyond stopping the loss."""

    ranks: Score = 0
    """Ranks of Endurance given back."""
    turns: Score = 0
    """How long after falling below Shift 0 someone can still be saved."""


class FollowUp(_Mechanic, frozen=True, tag="follow_up"):
    """One more attack in a turn, with no roll to earn it."""

    when: tuple[Tag, ...] = ()
    """What the attack before it must be."""
    specialty_only: bool = False


class Study(_Mechanic, frozen=True, tag="study"):
    """Body armor does not keep a foe who has been watched from being slammed or stunned."""

    turns: Score = 0
    when: tuple[Tag, ...] = ()
    """What the attack must be."""


Mechanic = (
    Bonus
    | Strike
    | Protection
    | InitiativeBonus
    | Adjustment
    | Movement
    | StandIn
    | TargetShift
    | Affliction
    | Healing
    | FirstAid
    | FollowUp
    | Study
)
