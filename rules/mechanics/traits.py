"""The mechanics that change what a body is, or what its power costs."""

from enum import StrEnum

from rules.attack_forms import AttackForm, DamageClass
from rules.mechanics.basic import BaseMechanic, Columns, Score, ShortText
from rules.mechanics.tags import Flag, Tag
from rules.stats import Stat


class Has(BaseMechanic, frozen=True, tag="flag"):
    flag: Flag


class Exposure(BaseMechanic, frozen=True, tag="exposure"):
    """A column shift on attacks against the bearer."""

    columns: Columns
    when: tuple[Tag, ...] = ()
    """What the attack must be."""
    unless: tuple[Flag, ...] = ()
    """An attacker with any of these ignores it."""
    both_ways: bool = False
    """It is on the bearer's own attacks too, and counts once where both have it."""


class Rerank(BaseMechanic, frozen=True, tag="rank"):
    """Raises abilities to the power's number, or lowers them to it."""

    on: tuple[Stat, ...] = ()
    """Left out, whoever uses the power chooses one."""
    number: Score | None = None
    """Left out, the power's own."""
    columns: Columns = 0
    """A raise is at least this many. Below 0, it is a fall of so many, whatever the number."""
    lowers: bool = False
    feeds: tuple[Stat, ...] = ()
    """The points lost are split among these."""
    moves_health: bool = False
    """Health is figured again meanwhile."""


class Immunity(BaseMechanic, frozen=True, tag="immunity"):
    """Whatever matches any of these does nothing at all."""

    against: tuple[DamageClass, ...] = ()
    tags: tuple[Tag, ...] = ()
    holds: bool = False
    unless: tuple[Tag, ...] = ()


class Warding(StrEnum):
    RESIST = "resist"
    ABSORB = "absorb"
    REFLECT = "reflect"


class Ward(BaseMechanic, frozen=True, tag="ward"):
    """Resistance to whatever its owner names, which may also heal them or be sent back.

    With nothing named, one that absorbs or reflects is a plain resistance to energy.
    """

    does: Warding = Warding.RESIST
    against: tuple[DamageClass, ...] = ()
    tags: tuple[Tag, ...] = ()
    amount: Score | None = None
    """Left out, the power's own number."""


class Frailty(BaseMechanic, frozen=True, tag="frailty"):
    """Damage that matches any of these is shifted up before protection counts."""

    against: tuple[DamageClass, ...] = ()
    tags: tuple[Tag, ...] = ()
    columns: Columns = 1


class Reach(BaseMechanic, frozen=True, tag="reach"):
    """Melee and wrestling reach this far."""

    areas: Score


class Luck(BaseMechanic, frozen=True, tag="luck"):
    """The two dice of a d100 are read the better way round, or the worse."""

    good: bool = True
    on_attackers: bool = False
    """It falls on rolls against the bearer, not on the bearer's own."""
    every: Score = 1
    """It comes on every nth of the bearer's rolls."""


class Basis(BaseMechanic, frozen=True, tag="basis"):
    """The power's number is that of an ability."""

    stat: Stat


class Restriction(StrEnum):
    CHARGES = "charges"
    SHOTS = "shots"
    """Counted only where the campaign asks. Reloading takes a turn."""
    TOUCH = "touch"
    ALWAYS_ON = "always_on"
    ITEM = "item"
    """It can be grabbed away, as gear can."""
    HANDS = "hands"
    """Useless while holding someone or held."""
    FULL_STRENGTH = "full_strength"
    UNRELIABLE = "unreliable"
    """It fails on half of the faces of a d10."""
    LIVING_ONLY = "living_only"
    MACHINES_ONLY = "machines_only"


class Limit(BaseMechanic, frozen=True, tag="limit"):
    """Holds back the whole power or piece of gear that carries it."""

    rule: Restriction
    uses: Score = 1
    days: Score = 1
    """Charges come back this long after the first was spent. With 0, they never do."""


class Ammunition(BaseMechanic, frozen=True, tag="ammunition"):
    """Gives each of its carrier's guns one more attack, which differs in these."""

    name: ShortText
    form: AttackForm | None = None
    deals: DamageClass | None = None
    damage: Score | None = None
    piercing: bool = False
    tags: tuple[Tag, ...] = ()
