"""What happened, as data. A tag is stored in the journal, so it never changes."""

import msgspec

from rules.feats import Roll
from rules.table import Color


class Event(msgspec.Struct, frozen=True, omit_defaults=True):
    def for_players(self) -> "Event | None":
        """A new event with only what players may know. By default, they learn nothing."""
        return None


class Who(msgspec.Struct, frozen=True, omit_defaults=True):
    """A character as they stood at that moment."""

    name: str
    veiled: bool = False
    """Players see this one, but none of their numbers."""
    hidden: bool = False
    """Players do not know that this one is there."""

    def number(self, number: int | None) -> int | None:
        return None if self.veiled else number

    def roll(self, roll: "Roll | Glimpse") -> "Roll | Glimpse":
        return Glimpse(roll.color) if self.veiled else roll


class Glimpse(msgspec.Struct, frozen=True, tag="glimpse"):
    """A roll without its die or working, from which a rank could be worked out."""

    color: Color
