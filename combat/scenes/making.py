"""From what the Judge typed to a prop. The pages and the API share these, and their fields."""

from collections.abc import Mapping, Sequence
from typing import Any
from uuid import uuid4

from msgspec.structs import replace

from campaigns.errors import Refusal
from combat.scenes.editing import areas_named, change, material_of, people_in, task_from
from rules.combat.actions import Crash
from rules.combat.props import Chase, Countdown, Prop, Thing
from rules.combat.scene.catalog import HAZARDS, THINGS, VEHICLES, new_hazard, new_thing
from rules.combat.scene.chases import taking_part
from rules.combat.scene.vehicles import driver_of, set_pace, top_pace
from rules.combat.state import Fight
from rules.ranks import rank_of

Data = Mapping[str, Any]

_THINGS = {name.casefold(): name for name in (*THINGS, *VEHICLES)}
_HAZARDS = {name.casefold(): name for name in HAZARDS}


def _told_apart(fight: Fight, name: str, *, hidden: bool) -> str:
    """`Crate 2`. One in sight is counted among those in sight, so it tells of no hidden one."""
    taken = {prop.name for prop in fight.props.values() if hidden or not prop.hidden}
    names = (name, *(f"{name} {number}" for number in range(2, len(taken) + 2)))
    return next(each for each in names if each not in taken)


def _named(fight: Fight, prop: Prop, data: Data) -> None:
    prop.id, prop.hidden = str(uuid4()), bool(data.get("hidden") or data.get("secret"))
    prop.name = data.get("name") or _told_apart(fight, prop.name, hidden=prop.hidden)


def make_thing(fight: Fight, data: Data) -> list[Prop]:
    """From the catalog, by `kind` or else by its name, unless its material is given."""
    wanted = data.get("kind") or ("" if data.get("material") else data.get("name", ""))
    if kind := _THINGS.get(wanted.replace("'", "’").casefold()):
        thing = new_thing(kind)
    elif data.get("kind"):
        raise Refusal("The catalog has no such thing or vehicle.", field="kind")
    elif not data.get("name"):
        raise Refusal("Give it a name.", field="name")
    elif not data.get("material"):
        raise Refusal("Say what it is made of, such as steel or Remarkable.", field="material")
    else:
        thing = Thing()
    if data.get("material") and not thing.vehicle:
        thing.material = material_of(data["material"], data.get("inches"))
    thing.pounds = thing.pounds if data.get("pounds") is None else data["pounds"]
    _named(fight, thing, data)
    fight.props[thing.id] = thing
    change(fight, thing, {key: data[key] for key in ("area", "driver", "aboard") if data.get(key)})
    return [thing]


def make_hazard(fight: Fight, data: Data) -> list[Prop]:
    kind = _HAZARDS.get(data["kind"].casefold())
    if kind is None:
        raise Refusal(f"The kinds are {', '.join(HAZARDS)}.", field="kind")
    given = data.get("intensity")
    hazard = new_hazard(kind, None if given is None else rank_of(given))
    hazard.areas = areas_named(fight, data.get("areas", ""))
    hazard.on = people_in(fight, data.get("on", ()), "on")
    if hazard.areas and hazard.on:
        raise Refusal("Give areas or people, and not both.", field="on")
    _named(fight, hazard, data)
    if hazard.on and not hazard.hidden and all(fight.fighters[k].who.hidden for k in hazard.on):
        raise Refusal(
            "Players would see the hazard, and nobody in it. Reveal one first.", field="on"
        )
    return [hazard]


def make_countdown(fight: Fight, data: Data) -> list[Prop]:
    """A hazard that it starts is made with it, hidden until then."""
    countdown = Countdown(
        turns=data["turns"],
        task=task_from(data),
        consequence=data.get("consequence", ""),
        damage=data.get("damage") or 0,
        areas=areas_named(fight, data.get("areas", "")),
        decisive=bool(data.get("decisive")),
    )
    _named(fight, countdown, data)
    hazards: Sequence[Prop] = ()
    if data.get("starts"):
        details = {"kind": data["starts"], "areas": data.get("areas", ""), "hidden": True}
        hazards = make_hazard(fight, details)
    change(fight, countdown, {"reveals": data.get("reveals", ())})
    countdown.reveals += tuple(hazard.id for hazard in hazards)
    return [countdown, *hazards]


def make_chase(fight: Fight, data: Data) -> list[Prop]:
    quarry = taking_part(fight, data["quarry"])
    if quarry is None or (isinstance(quarry, Thing) and not quarry.vehicle):
        raise Refusal("Choose someone, or a vehicle, that is in sight.", field="quarry")
    found = [taking_part(fight, key) for key in data["pursuers"]]
    pursuers = {each.id: each for each in found if each and each is not quarry}
    if not pursuers or not all(each and getattr(each, "vehicle", True) for each in found):
        raise Refusal("Choose who follows, from those in sight.", field="pursuers")
    if data["gap"] > data["escape_past"]:
        raise Refusal("That is less than the gap.", field="escape_past")
    if any(taking_part(fight, chase.quarry) is quarry for chase in fight.in_play(Chase)):
        raise Refusal("That chase is already on.", field="quarry")
    for racer in (quarry, *pursuers.values()) if data.get("at_speed") else ():
        if isinstance(racer, Thing) and racer.vehicle and driver_of(fight, racer.vehicle):
            set_pace(fight, racer.vehicle, top_pace(racer.vehicle))
    chase = Chase(
        id=str(uuid4()),
        name=data.get("name") or _told_apart(fight, "The chase", hidden=False),
        quarry=quarry.id,
        gaps=dict.fromkeys(pursuers, int(data["gap"])),
        escape_past=data["escape_past"],
    )
    return [chase]


def crash_from(prop: Prop, data: Data) -> Crash:
    """With neither a thing nor a material, it hits a wall."""
    crash = Crash(prop.id, data.get("into", ""))
    given = data.get("material")
    return replace(crash, material=material_of(given, None)) if given else crash


MAKERS = {
    "things": make_thing,
    "hazards": make_hazard,
    "countdowns": make_countdown,
    "chases": make_chase,
}
