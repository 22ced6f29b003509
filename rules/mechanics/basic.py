"""The mechanics that stand alone: shifts, attacks, protection, movement and the like."""

from enum import StrEnum
from typing import Annotated

import msgspec

from rules.attack_forms import AttackForm, DamageClass
from rules.feats import MAX_SHIFT
from rules.mechanics.tags import Tag
from rules.ranks import MAX_SCORE
from rules.stats import Stat

Score = Annotated[int, msgspec.Meta(ge=0, le=MAX_SCORE)]
Columns = Annotated[int, msgspec.Meta(ge=-MAX_SHIFT, le=MAX_SHIFT)]
ShortText = Annotated[str, msgspec.Meta(max_length=120)]


class BaseMechanic(
    msgspec.Struct, frozen=True, tag_field="kind", omit_defaults=True, forbid_unknown_fields=True
):
    pass


class Bonus(BaseMechanic, frozen=True, tag="shift"):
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


class Spread(StrEnum):
    """How many one action reaches at no penalty."""

    ONE = "one"
    BURST = "burst"
    """Up to three who stand together."""
    AREA = "area"
    """Everyone in an area, friends too."""
    AROUND = "around"
    """Everyone else in range."""
    CHOSEN = "chosen"
    """As many in range as the user likes."""


class Strike(BaseMechanic, frozen=True, tag="attack"):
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
    name: ShortText = ""
    """Left out, it goes by its power's."""
    columns: Columns = 0
    """The power's number is shifted this far."""
    stunt: bool = False
    """It must be learned, as a stunt of this name."""
    spread: Spread = Spread.ONE
    aimed_with: Stat | None = None
    """Left out, the form's usual ability."""
    as_strength: bool = False
    """A grapple or a grab that uses the power's rank for Strength, at the power's range."""


class Layer(StrEnum):
    ARMOR = "armor"
    FIELD = "field"
    RESISTANCE = "resistance"
    BARRIER = "barrier"
    """Stops what a field does, on top of armor. A harder hit ends its state, and does no harm."""


class Protection(BaseMechanic, frozen=True, tag="protection"):
    layer: Layer
    amount: Score | None = None
    """Left out, the power's own number."""
    against: tuple[DamageClass, ...] = ()
    """The classes that the whole amount counts against. Left out, the layer's usual rule."""
    element: Tag | None = None
    """Only against attacks that carry this tag."""
    most: Score | None = None
    """The material's strength, which the amount never passes."""


class InitiativeBonus(BaseMechanic, frozen=True, tag="initiative"):
    amount: Columns
    when: tuple[Tag, ...] = ()
    """What the character's usual attack must be."""
    specialty_only: bool = False


class Total(StrEnum):
    HEALTH = "health"
    NEGATIVE_HEALTH = "negative_health"
    MENTAL_HEALTH = "mental_health"
    KARMA = "karma"


class Adjustment(BaseMechanic, frozen=True, tag="total"):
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


class Movement(BaseMechanic, frozen=True, tag="movement"):
    mode: Mode
    number: Score | None = None
    """The rank number that the speed is read from. Left out, the power's own."""
    columns: Columns = 0


class StandIn(BaseMechanic, frozen=True, tag="stand_in"):
    """A rank that is rolled in place of an ability, where it is the better of the two."""

    on: tuple[Stat, ...] = ()
    """Left out, any ability."""
    when: tuple[Tag, ...] = ()
    number: Score | None = None
    """Left out, the power's own number."""
    at_least: Columns = 0
    """It never counts as less than the ability shifted this far."""


class TargetShift(BaseMechanic, frozen=True, tag="target_shift"):
    """A column shift on the checks that this character's hits force on a target."""

    columns: Columns
    checks: tuple[Tag, ...] = (Tag.SLAM_CHECK, Tag.STUN_CHECK)
    when: tuple[Tag, ...] = ()
    """What the attack must be."""


class Outcome(StrEnum):
    STUN = "stun"
    DAMAGE = "damage"
    CONDITION = "condition"


class Affliction(BaseMechanic, frozen=True, tag="affliction"):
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


class Healing(BaseMechanic, frozen=True, tag="healing"):
    columns: Columns = 0
    """Wounds mend as if Endurance were shifted this far."""
    regenerates: bool = False
    """The power's number in Health comes back every ten turns."""
    slowly: bool = False
    """It takes ten minutes instead."""


class FirstAid(BaseMechanic, frozen=True, tag="first_aid"):
    """What this character's aid does for the dying, beyond stopping the loss."""

    ranks: Score = 0
    """Ranks of Endurance given back."""
    turns: Score = 0
    """How long after falling below Shift 0 someone can still be saved."""


class FollowUp(BaseMechanic, frozen=True, tag="follow_up"):
    """One more attack in a turn, with no roll to earn it."""

    when: tuple[Tag, ...] = ()
    """What the attack before it must be."""
    specialty_only: bool = False


class Study(BaseMechanic, frozen=True, tag="study"):
    """Body armor does not keep a foe who has been watched from being slammed or stunned."""

    turns: Score = 0
    when: tuple[Tag, ...] = ()
    """What the attack must be."""
