"""The figures of falling and of running out of air, shared by the calculators and the tracker."""

import msgspec

from rules.combat.blow import charge_bonus
from rules.datafiles import read_csv
from rules.editions import CORE, Edition
from rules.feats import Need
from rules.rank_tables import material_strength
from rules.ranks import Rank

FALLING = tuple(int(row["stories"]) for row in read_csv("falling.csv"))
"""Stories fallen in each turn. The last holds from then on."""
MOST_STORIES = 100_000
GROUND_INCHES = 36
BREATH_ROLLS = (Need.GREEN, Need.YELLOW, Need.RED)


def falling_speed(turn: int) -> int:
    return FALLING[min(turn, len(FALLING)) - 1]


def stories_fallen(turns: int) -> int:
    return sum(FALLING[:turns]) + max(turns - len(FALLING), 0) * FALLING[-1]


def turns_to_fall(stories: int) -> int:
    for turn in range(1, len(FALLING)):
        if stories <= stories_fallen(turn):
            return turn
    return len(FALLING) - (sum(FALLING) - stories) // FALLING[-1]


class Impact(msgspec.Struct, frozen=True):
    """A charge into the ground: what the ground stops comes back on the faller."""

    mass: int
    bonus: int
    ground: Rank
    armor: int

    @property
    def force(self) -> int:
        return self.mass + self.bonus

    @property
    def rebound(self) -> int:
        return min(self.force, self.ground.standard)

    @property
    def damage(self) -> int:
        return max(self.rebound - self.armor, 0)


def impact_of(
    *, speed: int, endurance: int, armor: int, surface: Rank, edition: Edition = CORE
) -> Impact:
    ground = material_strength(surface, GROUND_INCHES)
    return Impact(max(endurance, armor), charge_bonus(speed, edition), ground, armor)


def breath_need(turn: int, stamina: int) -> Need:
    """What the nth turn without air needs."""
    past = turn - stamina
    if past <= 0:
        return Need.AUTOMATIC
    return BREATH_ROLLS[past - 1] if past <= len(BREATH_ROLLS) else Need.IMPOSSIBLE
