"""Where everyone and everything in a fight is: on the map, aboard a vehicle or in a chase."""

from typing import TypeVar

import msgspec

from rules.areas import Grid, Spot
from rules.combat.props import BaseProp, Chase, Prop, Thing
from rules.errors import RuleError

P = TypeVar("P", bound=BaseProp)


class Scenery(msgspec.Struct, kw_only=True):
    """Fighters and props go by their ids here."""

    grid: Grid | None = None
    spots: dict[str, Spot] = {}
    """Where those on the map stand."""
    came_from: dict[str, Spot] = {}
    """Where fighters stood before moving this turn."""
    props: dict[str, Prop] = {}

    def prop(self, key: str, kind: type[P], *, field: str = "target", even_over: bool = False) -> P:
        """A hidden one is refused in the same words as one that does not exist."""
        prop = self.props.get(key)
        if not isinstance(prop, kind) or prop.hidden:
            raise RuleError(f"Choose a {kind.__name__.lower()} that is in sight.", field=field)
        if prop.over and not even_over:
            state = ("broken" if prop.broken else "gone") if isinstance(prop, Thing) else "over"
            raise RuleError(f"{prop.name} is already {state}.", field=field)
        return prop

    def in_play(self, kind: type[P]) -> list[P]:
        props = self.props.values()
        return [prop for prop in props if isinstance(prop, kind) and not (prop.hidden or prop.over)]

    def vehicle_of(self, key: str) -> Thing | None:
        """The one that this fighter is aboard, wrecked or not."""
        things = (p for p in self.props.values() if isinstance(p, Thing) and not p.hidden)
        return next((t for t in things if t.vehicle and key in t.vehicle.aboard), None)

    def ride_together(self, one: str, other: str) -> bool:
        return self.vehicle_of(one) is self.vehicle_of(other)

    def put_ashore(self, key: str) -> None:
        for prop in self.props.values():
            if isinstance(prop, Thing) and (vehicle := prop.vehicle) and key in vehicle.aboard:
                vehicle.aboard = tuple(each for each in vehicle.aboard if each != key)
                vehicle.driver = "" if vehicle.driver == key else vehicle.driver

    def move_to(self, key: str, spot: Spot) -> None:
        """A vehicle takes everyone aboard with it."""
        prop, was = self.props.get(key), self.spots.get(key)
        vehicle = prop.vehicle if isinstance(prop, Thing) else None
        if vehicle and was and (was.x, was.y) != (spot.x, spot.y):
            vehicle.heading = (spot.x - was.x, spot.y - was.y)
        aboard = vehicle.aboard if vehicle and prop and not prop.hidden else ()
        self.spots = self.spots | dict.fromkeys((key, *aboard), spot)

    def gap_between(self, one: str, other: str) -> int | None:
        """None unless both are in one chase."""
        for chase in self.in_play(Chase):
            gaps = chase.gaps | {chase.quarry: 0}
            behind = {self._carrier(key): gap for key, gap in gaps.items()}
            if self._carrier(one) in behind and self._carrier(other) in behind:
                return abs(behind[self._carrier(one)] - behind[self._carrier(other)])
        return None

    def _carrier(self, key: str) -> str:
        thing = self.vehicle_of(key)
        return thing.id if thing else key

    def areas_between(self, one: str, other: str) -> int | None:
        """None where neither a chase nor the map can tell."""
        if self.props and (gap := self.gap_between(one, other)) is not None:
            return gap
        here, there = self.spots.get(one), self.spots.get(other)
        return self.grid.range_between(here, there) if self.grid and here and there else None
