"""Karma on a roll: declared before the die is thrown, and spent after it is seen."""

import msgspec

from rules.errors import RuleError
from rules.feats import Feat
from rules.table import BANDS, Color

STAKE = 10
"""What declaring commits. It is still added to the die."""
HOLDING_BACK = 50
"""What it costs to lower one's own result by a color."""
LEADERSHIP = 50
"""What the talent adds to a team's pool."""


class Offer(msgspec.Struct, frozen=True):
    color: Color
    cost: int
    """In all, the stake included."""


def check_declaration(feat: Feat, balance: int) -> None:
    if not feat.karma_rate:
        raise RuleError("Karma cannot be spent on this roll.", field="karma")
    if balance < STAKE:
        raise RuleError(f"Declaring Karma takes {STAKE}, and there is {balance}.", field="karma")


def offers(feat: Feat, die: int, balance: int) -> tuple[Offer, ...]:
    """What the stake alone gives, then each better color that the balance (with stake) reaches."""
    staked = feat.roll(die, STAKE).color
    better = (
        Offer(color, (rolls.start - feat.read(die) - feat.die_modifier) * feat.karma_rate)
        for color, rolls in BANDS[feat.column].items()
        if color.level > staked.level
    )
    return (Offer(staked, STAKE), *(offer for offer in better if offer.cost <= balance))


def price_of(color: Color, choices: tuple[Offer, ...]) -> int:
    for offer in choices:
        if offer.color is color:
            return offer.cost
    if color.level < choices[0].color.level:
        return choices[0].cost
    raise RuleError(f"There is not enough Karma to reach {color}.", field="color")
