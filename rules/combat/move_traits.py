"""One move, and what can be told of it without a fight."""

from enum import StrEnum
from functools import cached_property

import msgspec

from rules.afflictions import Threat
from rules.attack_forms import AttackForm
from rules.combat.scene_moves import SCENE_MOVE_NAMES, WIELDING, SceneMove
from rules.combat.state import STANCES, Defense, KnownStunt
from rules.mechanics import (
    Aim,
    Flag,
    Give,
    Has,
    Spread,
    Tag,
    Use,
)
from rules.ready import Ready
from rules.weapons import Weapon


class Special(StrEnum):
    SQUEEZE = "squeeze"
    AID = "aid"
    FEAT = "feat"
    RESISTED = "resisted"
    EVADE = "evade"
    BLOCK = "block"
    BREAK_FREE = "break_free"
    FREE_ANOTHER = "free_another"
    FLEE = "flee"
    RELOAD = "reload"
    DODGE = "dodge"
    EXTRA_ATTACKS = "extra_attacks"


_PEACEFUL = frozenset({*Special, *SceneMove}) - {Special.SQUEEZE, Special.RESISTED, *WIELDING}


class Move(msgspec.Struct, frozen=True, dict=True):
    id: str
    name: str
    weapon: Weapon | None = None
    """The attack roll, if there is one."""
    threat: Threat | None = None
    """What the target must resist, if anything."""
    use: Ready[Use] | None = None
    """What follows, where it is more than the weapon's damage or the threat's outcome."""
    stunt: KnownStunt | None = None

    @cached_property
    def form(self) -> AttackForm | None:
        return self.weapon.form if self.weapon else None

    @cached_property
    def is_plain(self) -> bool:
        """A blow that deals its weapon's damage, and so has none of the other moves' rules."""
        return self.hurts and self.stunt is None and self.id not in SCENE_MOVE_NAMES

    @cached_property
    def is_single_blow(self) -> bool:
        return self.is_plain and self.spread is Spread.ONE

    @cached_property
    def is_attack(self) -> bool:
        if self.use:
            return self.use.rule.aim is Aim.FOE
        return self.id not in _PEACEFUL and not self.is_flourish

    @cached_property
    def is_flourish(self) -> bool:
        """A stunt with no mechanics. What it achieves is the Judge's call."""
        return self.stunt is not None and self.weapon is None and self.use is None

    @cached_property
    def learning(self) -> bool:
        """It is a stunt not yet mastered, so it costs Karma and takes a roll of its own."""
        return self.stunt is not None and not self.stunt.mastered

    @cached_property
    def item(self) -> str:
        """The id of the power, gear or state behind it, if there is one."""
        return self.id.partition(".")[0]

    @cached_property
    def spread(self) -> Spread:
        if self.use:
            return self.use.rule.spread
        return self.weapon.spread if self.weapon else Spread.ONE

    @cached_property
    def tags(self) -> frozenset[Tag]:
        """What it is made of, which an immunity may match."""
        tags = self.weapon.tags if self.weapon else frozenset()
        if self.threat:
            tags |= self.threat.resist_tags
        return tags.union(self.use.rule.tags) if self.use else tags

    @cached_property
    def binds(self) -> bool:
        """It is a hold or a grab, by muscle or by a power."""
        if self.use:
            given = self.use.rule.result(Give)
            return given is not None and Has(Flag.HELD) in given.state.gives
        return self.form in (AttackForm.GRAPPLE, AttackForm.GRAB) or self.id == Special.SQUEEZE

    @cached_property
    def charges(self) -> bool:
        return self.form is AttackForm.CHARGE

    @cached_property
    def stance(self) -> Defense | None:
        return Defense(self.id) if self.id in STANCES else None

    @cached_property
    def hurts(self) -> bool:
        """Whether it deals its weapon's damage."""
        if self.threat or self.use or self.weapon is None:
            return False
        return not self.weapon.form.row.wrestling

    @cached_property
    def is_power(self) -> bool:
        if self.use or self.stunt:
            return self.use is None or self.use.is_power
        tags = self.threat.attack_tags if self.threat else self.weapon.tags if self.weapon else ()
        return Tag.POWER in tags or self.id in (Special.FEAT, Special.RESISTED)
