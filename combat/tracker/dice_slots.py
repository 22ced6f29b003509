"""The action panel's fields for real dice, which follow the chosen move."""

from dataclasses import dataclass

from django.utils.text import slugify

from campaigns.seats import Seat
from combat.play.dice import attempt_in, dice_for
from rules.combat.actions import Act
from rules.combat.scene.staging import staged
from rules.combat.state import Fight
from rules.errors import RuleError


@dataclass(frozen=True)
class DieSlot:
    name: str
    label: str
    key: str
    """What was typed stays only while its slot means the same."""


@dataclass(frozen=True)
class DiceSlots:
    slots: list[DieSlot]
    for_the_first: bool
    """Of several actors or targets."""

    @property
    def key(self) -> str:
        return " ".join([*(slot.key for slot in self.slots), str(self.for_the_first)])


def slots_for(seat: Seat, fight: Fight, act: Act) -> DiceSlots:
    try:
        dice = dice_for(attempt_in(fight, staged(fight, act)), by_judge=seat.is_judge)
    except RuleError:
        dice = []
    slots = [DieSlot(die.name, die.label, slugify(f"{die.name} {die.label}")) for die in dice]
    return DiceSlots(slots, seat.is_judge and max(len(act.actors), len(act.targets)) > 1)
