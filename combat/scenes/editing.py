"""The Judge's changes to a prop, by hand."""

import re
from collections.abc import Iterable, Mapping
from typing import Any

from msgspec.structs import replace

from campaigns.errors import Refusal
from rules.areas import Spot
from rules.combat.props import Chase, ChaseEnd, Countdown, Hazard, Prop, Task, Thing, Vehicle
from rules.combat.scene.vehicles import seat, set_pace
from rules.combat.state import Fight
from rules.errors import RuleError
from rules.rank_tables import MATERIALS, material_strength
from rules.rank_text import parse_rank
from rules.ranks import Rank, rank_of
from rules.stats import Stat

Data = Mapping[str, Any]

_AREA_OR_BLOCK = re.compile(r"[^\s,:–-]+(?:\s*[:–-]\s*[^\s,]+)?")
_ANY = {"name", "hidden", "over"}
_FIELDS: dict[type, set[str]] = {
    Thing: {"material", "inches", "pounds", "area", "x", "y"},
    Vehicle: {"driver", "aboard", "pace", "stories", "repair", "pounds", "area", "x", "y"},
    Hazard: {"intensity", "areas"},
    Countdown: {"left", "successes", "consequence", "damage", "reveals", "decisive"},
    Chase: {"gap", "escape_past"},
}


def material_of(text: str, inches: float | None) -> Rank:
    """A material's name or a rank."""
    try:
        rank = MATERIALS[text.casefold()] if text.casefold() in MATERIALS else parse_rank(text)
    except RuleError as error:
        words = "Give a rank, or a material such as wood, concrete or steel."
        raise Refusal(words, field="material") from error
    if not rank.numbers:
        raise Refusal(f"{rank.label} is not a material’s strength.", field="material")
    return rank if inches is None else material_strength(rank, inches)


def areas_named(fight: Fight, text: str) -> tuple[str, ...]:
    """`B2, C3-D4`"""
    parts = _AREA_OR_BLOCK.findall(text)
    if not parts:
        return ()
    if fight.grid is None:
        raise Refusal("This fight has no map, so it has no areas to name.", field="areas")
    return tuple(dict.fromkeys(cell.name for part in parts for cell in fight.grid.block(part)))


def people_in(fight: Fight, keys: Iterable[str], field: str) -> tuple[str, ...]:
    return tuple(dict.fromkeys(fight.fighter(key, field=field).id for key in keys))


def task_from(data: Data) -> Task | None:
    if not (data.get("task") or data.get("stat")):
        return None
    intensity = None if data.get("intensity") is None else rank_of(data["intensity"])
    stat = Stat(data.get("stat") or Stat.REASON)
    return Task(stat, intensity, data.get("successes") or 1, data.get("task", ""))


def change(fight: Fight, prop: Prop, data: Data) -> None:
    """A field that is None is left as it is, except that no `pounds` fixes a thing in place."""
    data = {name: value for name, value in data.items() if value is not None or name == "pounds"}
    vehicle = prop.vehicle if isinstance(prop, Thing) else None
    for name in data.keys() - _ANY - _FIELDS[type(vehicle or prop)]:
        raise Refusal(f"{prop.name} has no such thing to change.", field=name)
    prop.name, prop.hidden = data.get("name") or prop.name, data.get("hidden", prop.hidden)
    match prop:
        case Thing():
            _change_thing(fight, prop, data)
        case Hazard():
            _change_hazard(fight, prop, data)
        case Countdown():
            _change_countdown(fight, prop, data)
        case Chase():
            _change_chase(prop, data)


def _change_thing(fight: Fight, thing: Thing, data: Data) -> None:
    thing.broken, thing.pounds = data.get("over", thing.broken), data.get("pounds", thing.pounds)
    thing.away &= "over" not in data
    if "inches" in data and not data.get("material"):
        raise Refusal("Give the material with its thickness.", field="material")
    if data.get("material"):
        thing.material = material_of(data["material"], data.get("inches"))
    if "area" in data or "x" in data or "y" in data:
        _place(fight, thing, data)
    if thing.vehicle:
        _change_vehicle(fight, thing, thing.vehicle, data)


def _place(fight: Fight, thing: Thing, data: Data) -> None:
    """A blank area takes it off the map."""
    grid = fight.grid
    if grid is None:
        raise Refusal("This fight has no map.", field="area")
    if ("x" in data) != ("y" in data):
        raise Refusal("Give both x and y.", field="y" if "x" in data else "x")
    if "x" in data:
        fight.move_to(thing.id, grid.settled(Spot(data["x"], data["y"])))
    elif not data["area"]:
        fight.spots = {key: spot for key, spot in fight.spots.items() if key != thing.id}
    elif not (here := fight.spots.get(thing.id)) or here.cell != grid.named(data["area"]):
        fight.move_to(thing.id, grid.named(data["area"]).middle())


def _change_vehicle(fight: Fight, thing: Thing, vehicle: Vehicle, data: Data) -> None:
    if data.get("repair") or (data.get("over") is False and vehicle.now.body < Rank.FEEBLE):
        vehicle.now, thing.broken, vehicle.out_of_control = vehicle.sound, False, False
    if "aboard" in data or "driver" in data:
        driver = people_in(fight, filter(None, [data.get("driver", vehicle.driver)]), "driver")
        aboard = (*driver, *people_in(fight, data.get("aboard", vehicle.aboard), "aboard"))
        for key in set(vehicle.aboard).difference(aboard):
            fight.put_ashore(key)
        for key in aboard:
            seat(fight, thing, key)
        vehicle.driver = next(iter(driver), "")
    pace = 0 if data.get("over") else data.get("pace", vehicle.pace)
    if pace != vehicle.pace:
        set_pace(fight, vehicle, pace)
        vehicle.out_of_control &= bool(pace)
    elif vehicle.medium.flies:
        vehicle.stories = data.get("stories", vehicle.stories)


def _change_hazard(fight: Fight, hazard: Hazard, data: Data) -> None:
    hazard.out = data.get("over", hazard.out)
    if "areas" in data and (areas := areas_named(fight, data["areas"])) != hazard.areas:
        hazard.areas, hazard.on = areas, ()
    if "intensity" in data:
        hazard.intensity = rank_of(data["intensity"])
        for fighter in fight.fighters.values():
            if any(mark.prop == hazard.id for mark in fighter.marks):
                number = hazard.intensity.standard
                fighter.marks = tuple(
                    replace(m, number=number) if m.prop == hazard.id else m for m in fighter.marks
                )


def _change_countdown(fight: Fight, countdown: Countdown, data: Data) -> None:
    if "left" in data:
        countdown.turns = max(countdown.turns, data["left"])
        countdown.gone = countdown.turns - data["left"]
    countdown.called_off = data.get("over", countdown.called_off)
    countdown.successes = data.get("successes", countdown.successes)
    countdown.consequence = data.get("consequence", countdown.consequence)
    countdown.damage = data.get("damage", countdown.damage)
    countdown.decisive = data.get("decisive", countdown.decisive)
    if "reveals" in data:
        if not all(key in fight.props or key in fight.fighters for key in data["reveals"]):
            raise Refusal("Choose among what is in this fight.", field="reveals")
        countdown.reveals = tuple(dict.fromkeys(data["reveals"]))


def _change_chase(chase: Chase, data: Data) -> None:
    chase.escape_past = data.get("escape_past", chase.escape_past)
    if "gap" in data:
        by = data["gap"] - chase.gap
        chase.gaps = {key: gap + by for key, gap in chase.gaps.items()}
    if "over" in data:
        chase.end = (chase.end or ChaseEnd.CALLED_OFF) if data["over"] else None
