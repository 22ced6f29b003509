from enum import StrEnum

import msgspec

from rules.events import Event, Seen, Who
from rules.ranks import Rank
from rules.stats import Stat


class Swing(StrEnum):
    SURGED = "surged"
    CLIMBED = "climbed"
    LINGERS = "lingers"
    SUBSIDED = "subsided"
    RECOVERED = "recovered"
    CALMED = "calmed"
    DRAINED = "drained"
    RESTED = "rested"
    BURNED_OUT = "burned_out"
    RESTORED = "restored"
    ENDURANCE_KEPT = "endurance_kept"
    ENDURANCE_BURNED = "endurance_burned"
    ENDURANCE_RESTORED = "endurance_restored"


class Swung(Event, frozen=True, tag="hyper.swung"):
    """A hyperkinetic or hyperexhaustive rank changed its state."""

    who: Who
    swing: Swing
    stat: Stat | None = None
    power: str = ""
    rank: Rank | None = None
    seconds: int = 0
    """The rest owed, the lingering or the comedown."""
    roll: Seen | None = None

    def for_players(self) -> Event | None:
        return None if self.who.veiled else msgspec.structs.replace(self, who=self.who.public())
