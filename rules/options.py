import msgspec

from rules.editions import EDITIONS, HOUSE_RULES, Borrowed
from rules.ranks import LADDER, RANK_BY_LABEL, Rank

MOST_POINTS = 1000
POINT_BUDGETS = {"Street": 50, "City": 65, "World": 85}
"""Named for how much a hero can protect."""
RANK_CAPS = LADDER[Rank.TYPICAL :]


class Options(msgspec.Struct, frozen=True, kw_only=True):
    """The table rules that a Judge chooses for a campaign. A new one needs a default."""

    strict_knockouts: bool = False
    """An NPC dropped by a non-lethal blow rolls at 0 Health like a hero, and may die."""
    damage_spills_over: bool = False
    """What is left of the blow that reaches 0 Health comes off negative health."""
    kill_by_intensity: bool = False
    """A kill result is resisted against the damage taken, not on the kill column."""
    classic_healing: bool = False
    """Wounds heal at the Endurance number an hour."""
    count_ammunition: bool = False
    """A gun runs out of shots, and reloading takes a turn."""

    advancement_needs_approval: bool = False
    """A player's advancement waits for the Judge."""

    lowest_numbers: bool = False
    """A rolled rank starts at the lowest number of its range, not its standard one."""
    rank_conditionals: bool = False
    """Powers may be hyperexhaustive or hyperkinetic."""
    points_budget: int = 50
    rank_cap: str = Rank.MONSTROUS.label
    """The name of the highest rank that points can buy."""

    # House rules: the key of the edition that each is taken from, or blank for the campaign's own.
    dodging_from: str = ""
    extra_attacks_from: str = ""
    initiative_from: str = ""
    healing_from: str = ""

    def __post_init__(self) -> None:
        for rule, key in self.borrowed:
            if key not in EDITIONS:
                raise ValueError(f"The house rule for {rule} names no edition.")

    @property
    def borrowed(self) -> Borrowed:
        return tuple((rule, key) for rule in HOUSE_RULES if (key := getattr(self, f"{rule}_from")))

    @property
    def highest_rank(self) -> Rank:
        return RANK_BY_LABEL[self.rank_cap]
