"""Events about the map, with their sentences."""

from enum import StrEnum

from campaigns.journal.lines import Line, Name, describes
from rules.editions import Edition
from rules.events import Event, Who
from rules.wording import counted


class Redrawn(StrEnum):
    ADDED = "added"
    ADJUSTED = "adjusted"
    MARKED = "marked"
    PICTURE = "picture"
    REMOVED = "removed"


class MapChanged(Event, frozen=True, tag="map.changed"):
    encounter: str
    change: Redrawn

    def for_players(self) -> Event | None:
        return MapChanged(self.encounter, self.change)


class Step(StrEnum):
    MOVED = "moved"
    SLAMMED = "slammed"
    STAYED = "stayed"
    LIFTED = "lifted"


class TokenMoved(Event, frozen=True, tag="map.token_moved"):
    who: Who
    step: Step
    place: str = ""
    height: int = 0

    def for_players(self) -> Event | None:
        if self.who.hidden or self.step is Step.STAYED:
            return None
        return TokenMoved(self.who.public(), self.step, self.place, self.height)


_REDRAWN = {
    Redrawn.ADDED: "{} gets a map.",
    Redrawn.ADJUSTED: "The map of {} is adjusted.",
    Redrawn.MARKED: "Areas are marked on the map of {}.",
    Redrawn.PICTURE: "The picture changes on the map of {}.",
    Redrawn.REMOVED: "The map of {} is put away.",
}
_STEPS = {
    Step.MOVED: "{0} moves to {1}.",
    Step.SLAMMED: "{0} is thrown to {1}.",
    Step.STAYED: "{0} stays put after the slam.",
    Step.LIFTED: "{0} is taken off the map.",
}


def at_height(place: str, height: int) -> str:
    return f"{place}, {counted(height, 'story', 'stories')} up" if height else place


@describes(MapChanged)
def _map_changed(event: MapChanged, edition: Edition) -> Line:
    return Line(_REDRAWN[event.change], (Name(event.encounter),))


@describes(TokenMoved)
def _token_moved(event: TokenMoved, edition: Edition) -> Line:
    return Line(_STEPS[event.step], (Name(event.who.name), at_height(event.place, event.height)))
