"""A character partway through the dice method, and the finished one."""

from dataclasses import dataclass, field
from functools import cache

import msgspec

from rules.build import (
    Build,
    Conditional,
    Contact,
    Form,
    Gear,
    Limitation,
    Power,
    Quirk,
    Talent,
    Weakness,
    split,
)
from rules.catalogs.entries import PowerEntry
from rules.creation.tables import Origin
from rules.ranks import Rank, rank_of
from rules.stats import ABILITIES, Stat

_LOWEST_ABILITY_BOOST = 20


class Hero(msgspec.Struct, frozen=True):
    """A made character, hero or villain."""

    name: str
    civilian_name: str
    secret_identity: bool
    build: Build


@cache
def moved(rank: Rank, ranks: int, highest: Rank = Rank.UNEARTHLY) -> Rank:
    """Nothing in creation takes a rank below Feeble."""
    return min(max(rank.shifted(ranks), Rank.FEEBLE), highest)


def room_to_split(rank: Rank) -> int:
    """How far the halves can part while both stay between Feeble and Unearthly."""
    return max(min(rank - Rank.FEEBLE, Rank.UNEARTHLY - rank), 0)


@dataclass(slots=True)
class RolledPower:
    id: str
    entry: PowerEntry
    rank: Rank = Rank.FEEBLE
    note: str = ""
    limitations: tuple[Limitation, ...] = ()
    conditional: Conditional | None = None
    stimulus: str = ""


@dataclass(slots=True)
class Sheet:
    lowest_numbers: bool
    origin: Origin | None = None
    ranks: dict[Stat, Rank] = field(default_factory=lambda: dict.fromkeys(ABILITIES, Rank.TYPICAL))
    splits: dict[Stat, int] = field(default_factory=dict)
    resources: Rank = Rank.TYPICAL
    least_resources: Rank = Rank.FEEBLE
    popularity: int = 0
    civilian_popularity: int | None = None
    quirk_points: int = 0
    quirks: list[Quirk] = field(default_factory=list)
    powers: list[RolledPower] = field(default_factory=list)
    suit: dict[Stat, int] | None = None
    """The ranks that a battle suit adds to each physical ability."""
    weaknesses: list[Weakness] = field(default_factory=list)
    talents: list[Talent] = field(default_factory=list)
    contacts: list[Contact] = field(default_factory=list)
    gear: list[Gear] = field(default_factory=list)
    name: str = ""
    civilian_name: str = ""
    secret_identity: bool = False

    def has_power(self, name: str) -> bool:
        return any(power.entry.name == name for power in self.powers)

    def hero(self) -> Hero:
        abilities = {stat: self._number(rank) for stat, rank in self.ranks.items()}
        if self.has_power("Raise Lowest Ability"):
            abilities[min(abilities, key=abilities.__getitem__)] += _LOWEST_ABILITY_BOOST
        suited = {
            stat: self._number(moved(rank_of(abilities[stat]), ranks, Rank.MONSTROUS))
            for stat, ranks in (self.suit or {}).items()
            if ranks
        }
        powers = tuple(self._power(power, abilities | suited) for power in self.powers)
        suit = Form(id="suit", name="Battle suit", abilities=suited, powers=powers)
        build = Build(
            origin=self.origin.name if self.origin else "",
            abilities=abilities,
            secondaries=self._halves(abilities),
            resources=self._number(max(self.resources, self.least_resources)),
            popularity=self.popularity,
            powers=powers if self.suit is None else (),
            forms=() if self.suit is None else (suit,),
            talents=tuple(self.talents),
            quirks=tuple(self.quirks),
            contacts=tuple(self.contacts),
            weaknesses=tuple(self.weaknesses),
            gear=tuple(self.gear),
        )
        return Hero(self.name, self.civilian_name, self.secret_identity, build)

    def _number(self, rank: Rank) -> int:
        return rank.numbers.start if self.lowest_numbers else rank.standard

    def _halves(self, abilities: dict[Stat, int]) -> dict[Stat, int]:
        halves: dict[Stat, int] = {}
        for stat, columns in self.splits.items():
            # A later step may have moved the ability, leaving less room for its halves.
            room = room_to_split(rank_of(abilities[stat]))
            if fitted := max(min(columns, room), -room):
                halves |= split(stat, abilities[stat], fitted)
        if self.civilian_popularity not in (None, self.popularity):
            halves[Stat.SECONDARY_IDENTITY] = self.civilian_popularity or 0
        return halves

    def _power(self, power: RolledPower, abilities: dict[Stat, int]) -> Power:
        beats = power.entry.beats
        least = moved(rank_of(abilities[beats]), 1) if beats else Rank.FEEBLE
        return power.entry.item(
            id=power.id,
            number=self._number(max(power.rank, least)),
            note=power.note,
            limitations=power.limitations,
            conditional=power.conditional,
            stimulus=power.stimulus,
        )
