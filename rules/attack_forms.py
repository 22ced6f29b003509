"""The ways to attack, the kinds of damage, and what each color does."""

from enum import StrEnum
from functools import cached_property
from typing import Literal

import msgspec

from rules.datafiles import read_toml
from rules.stats import Stat
from rules.table import Color


class DamageClass(StrEnum):
    BLUNT = "blunt"
    EDGED = "edged"
    SHOOTING = "shooting"
    FORCE = "force"
    ENERGY = "energy"
    METABOLIC = "metabolic"
    SORCEROUS = "sorcerous"
    DEIONIC = "deionic"
    KARMIC = "karmic"
    STUN = "stun"


PHYSICAL_DAMAGE = (DamageClass.BLUNT, DamageClass.EDGED, DamageClass.SHOOTING, DamageClass.FORCE)


class Effect(StrEnum):
    MISS = "miss"
    HIT = "hit"
    BULLSEYE = "bullseye"
    SLAM = "slam"
    STUN = "stun"
    KILL = "kill"
    PARTIAL_HOLD = "partial hold"
    HOLD = "hold"
    TAKE = "take"
    GRAB = "grab"
    BREAK = "break"
    ESCAPE = "escape"
    REVERSE = "reverse"


class FormRow(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    label: str
    rolled_on: Stat
    ranged: bool
    deals: DamageClass
    results: tuple[Effect, Effect, Effect, Effect]
    pulls: tuple[Literal["damage", "color"], ...] = ()
    """What an attacker who holds back may lower."""
    blockable: bool = False
    wrestling: bool = False
    lethal: bool = False
    """An NPC that this drops is in danger, not just out of the fight."""
    wounds_deeply: bool = False
    """A green kill check is not enough against it."""


class AttackForm(StrEnum):
    BLUNT = "BA"
    EDGED = "EA"
    SHOOTING = "Sh"
    ENERGY = "En"
    EDGED_THROW = "ET"
    BLUNT_THROW = "BT"
    FORCE = "Fo"
    CHARGE = "Ch"
    GRAPPLE = "Gp"
    GRAB = "Gb"
    ESCAPE = "Es"

    @cached_property
    def row(self) -> FormRow:
        return _ROWS[self]

    def effect(self, color: Color) -> Effect:
        return self.row.results[color.level]


_ROWS = msgspec.convert(read_toml("attack_forms.toml"), dict[AttackForm, FormRow])
