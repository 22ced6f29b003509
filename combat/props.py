"""An encounter's prop rows as the engine's props, and back."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any
from uuid import UUID, uuid4

import msgspec
from msgspec.structs import replace

from campaigns.journal.writing import Draft
from characters.bodies import plain
from characters.faces import Face
from combat.models import Encounter
from combat.scenes.models import SceneProp
from rules.areas import Grid, Spot
from rules.combat.props import Chase, Countdown, Hazard, Prop, Thing, Vehicle
from rules.combat.state import Fight

_COLUMNS = ("id", "name", "hidden")


@dataclass(frozen=True)
class Shown:
    """A prop as its reader may see it."""

    id: str
    kind: str
    """thing, vehicle, hazard, countdown or chase."""
    name: str
    face: Face
    hidden: bool
    over: bool
    note: str
    figure: str
    percent: int
    """How much of it is left."""
    spot: Spot | None = None
    areas: tuple[str, ...] = ()
    """Those that a hazard fills."""
    lost: bool = False
    """A countdown that has cost the heroes the fight."""

    @property
    def note_parts(self) -> tuple[str, str, str]:
        """For a clock: what its dial shows too, the dot, and the rest."""
        return self.note.partition(" · ")


def prop_rows(encounter: Encounter, draft: Draft | None) -> dict[str, SceneProp]:
    rows = SceneProp.objects.filter(encounter=encounter, present=True)
    return {str(row.pk): draft.track(row) if draft else row for row in rows}


def prop_in(row: SceneProp) -> Prop:
    columns = {"id": str(row.pk), "name": row.name, "hidden": row.hidden}
    prop: Prop = msgspec.convert(row.details | columns, Prop)
    return prop


def spots_of(rows: Mapping[str, SceneProp], grid: Grid) -> dict[str, Spot]:
    placed = ((key, row.spot) for key, row in rows.items() if row.spot)
    return {key: grid.settled(msgspec.convert(spot, Spot)) for key, spot in placed}


def _details(prop: Prop) -> dict[str, Any]:
    return {name: value for name, value in plain(prop).items() if name not in _COLUMNS}


def create_prop(draft: Draft, encounter: Encounter, prop: Prop, spot: Spot | None) -> SceneProp:
    row = SceneProp(
        id=UUID(prop.id),
        encounter=encounter,
        position=SceneProp.objects.filter(encounter=encounter).count(),
        name=prop.name,
        hidden=prop.hidden,
        details=_details(prop),
        spot=spot and plain(spot),
    )
    return draft.create(row)


def store_props(rows: Mapping[str, SceneProp], fight: Fight) -> None:
    before = spots_of(rows, fight.grid) if fight.grid else {}
    for key, row in rows.items():
        row.present = key in fight.props
        if prop := fight.props.get(key):
            row.name, row.hidden, row.details = prop.name, prop.hidden, _details(prop)
        if fight.grid and (spot := fight.spots.get(key)) != before.get(key):
            row.spot = spot and plain(spot)


def props_in_sight(fight: Fight) -> object:
    """All that players' pages draw of them, to tell when it changes."""
    unseen = {key for key, fighter in fight.fighters.items() if fighter.who.hidden}

    def seen(prop: Prop) -> Prop:
        if isinstance(prop, Hazard):
            return replace(prop, caught=(), on=tuple(k for k in prop.on if k not in unseen))
        if isinstance(prop, Countdown):
            return replace(prop, consequence="", damage=0, areas=(), reveals=())
        if isinstance(prop, Thing) and (vehicle := prop.vehicle):
            aboard = tuple(key for key in vehicle.aboard if key not in unseen)
            driver = vehicle.driver if vehicle.driver in aboard else ""
            return replace(prop, vehicle=replace(vehicle, aboard=aboard, driver=driver))
        return prop

    props = (prop for prop in fight.props.values() if not prop.hidden)
    return [(plain(seen(prop)), fight.spots.get(prop.id)) for prop in props]


def held_back(fight: Fight) -> set[str]:
    """The props and fighters that begin hidden, for a countdown to reveal."""
    countdowns = (prop for prop in fight.props.values() if isinstance(prop, Countdown))
    return {key for countdown in countdowns for key in countdown.reveals}


def copy_props(draft: Draft, fight: Fight, encounter: Encounter, twins: Mapping[str, str]) -> None:
    """As they were before the fight. `twins` has the new combatants' ids, by the old. No chase."""
    props = [prop for prop in fight.props.values() if not isinstance(prop, Chase)]
    ids = dict(twins) | {prop.id: str(uuid4()) for prop in props}

    def renamed(keys: tuple[str, ...]) -> tuple[str, ...]:
        return tuple(ids[key] for key in keys if key in ids)

    for old in props:
        prop = replace(old, id=ids[old.id], hidden=old.hidden or old.id in held_back(fight))
        if isinstance(prop, Hazard):
            prop.out, prop.caught, prop.on = False, (), renamed(prop.on)
        elif isinstance(prop, Countdown):
            prop.gone, prop.successes, prop.called_off = 0, 0, False
            prop.reveals = renamed(prop.reveals)
        else:
            prop.broken = prop.away = False
            if was := prop.vehicle:
                crew = renamed(was.aboard), ids.get(was.driver, "")
                prop.vehicle = Vehicle(was.medium, was.sound, was.sound, 0, *crew)
        create_prop(draft, encounter, prop, fight.spots.get(old.id))
