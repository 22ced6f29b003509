"""Events about an encounter that the engine has no part in."""

from enum import StrEnum

from rules.combat.play import Topic
from rules.events import Event, Seen, Who


class Change(StrEnum):
    CREATED = "created"
    PUBLISHED = "published"
    ADJUSTED = "adjusted"
    PAUSED = "paused"
    RESUMED = "resumed"
    DISCARDED = "discarded"
    CALLED_OFF = "called_off"


class EncounterChanged(Event, frozen=True, tag="encounter.changed"):
    name: str
    change: Change

    def for_players(self) -> Event | None:
        return EncounterChanged(self.name, self.change)


class Asked(Event, frozen=True, tag="encounter.asked"):
    who: Who
    topic: Topic
    roll: Seen | None = None
    """The die on the table, which stays on record even if the action is then undone."""

    def for_players(self) -> Event | None:
        return Asked(self.who.public(), self.topic, self.who.roll(self.roll, set_by=_ANY_FOE))


# The working follows with the result, once it is known whose ranks shaped it.
_ANY_FOE = Who("", "", veiled=True)


class Arranged(Event, frozen=True, tag="encounter.arranged"):
    """A combatant's standing orders, side or disguise changed."""

    who: tuple[Who, ...]

    def for_players(self) -> Event | None:
        return None if self.who[0].veiled else Arranged(tuple(who.public() for who in self.who))
