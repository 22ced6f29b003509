"""What powers do in a fight, and how much of each thing players are told."""

from msgspec.structs import replace

from rules.events import Event, Seen, Who
from rules.feats import Need
from rules.stats import Stat


def _seen(whos: tuple[Who, ...]) -> tuple[Who, ...]:
    return tuple(who.public() for who in whos if not who.hidden)


class Used(Event, frozen=True, tag="combat.used"):
    """It opens a use that has no roll to tell of it, and anything aimed at an area."""

    who: Who
    move: str
    targets: tuple[Who, ...] = ()
    places: tuple[str, ...] = ()
    gear: bool = False

    def for_players(self) -> Event | None:
        who = self.who
        if who.hidden:
            return None
        move = "" if who.veiled else self.move
        return Used(who.public(), move, _seen(self.targets), self.places, self.gear)


class PowerRolled(Event, frozen=True, tag="combat.power_rolled"):
    who: Who
    move: str
    success: bool
    target: Who | None = None
    roll: Seen | None = None
    """None where it was automatic or impossible."""
    stat: Stat | None = None
    against_target: bool = False
    """The target's ranks set what it needed."""

    def for_players(self) -> Event | None:
        who, target = self.who, self.target
        if who.hidden or (target and target.hidden):
            return None
        return PowerRolled(
            who.public(),
            "" if who.veiled else self.move,
            self.success,
            target and target.public(),
            who.roll(self.roll, set_by=target if self.against_target else None),
            self.stat,
        )


class StuntTried(Event, frozen=True, tag="combat.stunt_tried"):
    """A try at a stunt that is still being learned."""

    who: Who
    power: str
    """Its id."""
    stunt: str
    attempt: int
    need: Need
    roll: Seen | None
    success: bool

    def for_players(self) -> Event | None:
        return None if self.who.veiled else replace(self, who=self.who.public())


class Inquired(Event, frozen=True, tag="combat.inquired"):
    """A power has earned an answer from the Judge. The question is no part of the table's news."""

    who: Who
    power: str
    target: Who | None = None
    question: str = ""

    def for_players(self) -> Event | None:
        if self.who.veiled:
            return None
        target = self.target.public() if self.target and not self.target.hidden else None
        return Inquired(self.who.public(), self.power, target)


class Struggled(Event, frozen=True, tag="combat.struggled"):
    """A try at ending a state, by its bearer or by a helper."""

    who: Who
    state: str
    success: bool
    helper: Who | None = None
    stat: Stat | None = None
    roll: Seen | None = None
    source: Who | None = None
    """Whose rank it was up against."""

    def for_players(self) -> Event | None:
        who, helper = self.who, self.helper
        if who.hidden or (helper and helper.hidden):
            return None
        roll = (helper or who).roll(self.roll, set_by=self.source)
        public_helper = helper and helper.public()
        return Struggled(who.public(), self.state, self.success, public_helper, self.stat, roll)


class Triggered(Event, frozen=True, tag="combat.triggered"):
    who: Who
    name: str
    shows: bool = True
    """It is a state, whose name players see anyway."""

    def for_players(self) -> Event | None:
        if self.who.hidden or (self.who.veiled and not self.shows):
            return None
        return Triggered(self.who.public(), self.name)


class Filled(Event, frozen=True, tag="combat.filled"):
    """Areas of the map were filled, or cleared."""

    name: str
    areas: tuple[str, ...]
    cleared: bool = False

    def for_players(self) -> Event | None:
        return Filled(self.name, self.areas, self.cleared)


class Carried(Event, frozen=True, tag="combat.carried"):
    who: Who
    passengers: tuple[Who, ...] = ()
    place: str = ""

    def for_players(self) -> Event | None:
        if self.who.hidden:
            return None
        return Carried(self.who.public(), _seen(self.passengers), self.place)


class Brought(Event, frozen=True, tag="combat.brought"):
    who: Who
    newcomer: Who
    copy: bool = False

    def for_players(self) -> Event | None:
        if self.who.hidden or self.newcomer.hidden:
            return None
        return Brought(self.who.public(), self.newcomer.public(), self.copy)
