"""What happened, as data. A tag is stored in the journal, so it never changes."""

import msgspec

from rules.feats import Roll
from rules.table import Color


class Event(msgspec.Struct, frozen=True, omit_defaults=True):
    def for_players(self) -> "Event | None":
        """A new event with only what players may know. By default, they learn nothing."""
        return None


class Glimpse(msgspec.Struct, frozen=True, tag="glimpse", omit_defaults=True):
    """A roll without the working from which a foe's rank could be read."""

    color: Color
    die: int | None = None
    karma: int = 0


Seen = Roll | Glimpse


class Who(msgspec.Struct, frozen=True, omit_defaults=True):
    """A character or combatant as they stood at that moment."""

    id: str
    name: str
    veiled: bool = False
    """Players see this one, but none of their numbers."""
    hidden: bool = False
    """Players do not know that this one is there."""
    alias: str = ""

    def public(self) -> "Who":
        return Who(self.id, self.alias or self.name, self.veiled)

    def number(self, number: int | None) -> int | None:
        return None if self.veiled else number

    def roll(self, roll: Seen | None, *, set_by: "Who | None" = None) -> Seen | None:
        """This one's roll as players see it. `set_by` is someone whose rank shaped it."""
        if roll is None:
            return None
        if self.veiled:
            return Glimpse(roll.color)
        if set_by is not None and set_by.veiled:
            return Glimpse(roll.color, roll.die, roll.karma)
        return roll
