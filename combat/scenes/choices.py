"""What the scene's drawers offer to pick from."""

from dataclasses import dataclass
from typing import Any

import msgspec

from characters.faces import icon_for_name
from combat.scenes.forms import FORMS, CrashForm, PropForm
from combat.scenes.selectors import seen_among, show
from combat.table import Table
from rules.combat.props import Chase, Countdown, Hazard, Prop, Thing
from rules.combat.scene.catalog import HAZARDS, THINGS, VEHICLES, new_thing
from rules.combat.scene.chases import gaps_in, speed_in_chase, taking_part
from rules.combat.scene.vehicles import top_pace
from rules.combat.state import Fight, Fighter, Side
from rules.rank_tables import MATERIALS, weight_in_words
from rules.wording import counted

_FIRST_THINGS = ("Wall", "Door", "Window", "Crate", "Lamp post", "Car", "Girder", "Vault door")


@dataclass(frozen=True)
class Stock:
    """A catalog's entry, as a button."""

    name: str
    icon: str
    figures: str


@dataclass(frozen=True)
class Pick:
    id: str
    label: str
    chosen: bool = False


def _stock(name: str) -> Stock:
    thing = new_thing(name)
    figures = f"{thing.material.label} · {weight_in_words(thing.pounds).lower()}"
    if thing.vehicle:
        speed = counted(top_pace(thing.vehicle), "area")
        figures = f"Body {thing.material.standard} · {speed}"
    return Stock(name, icon_for_name(name), figures)


def _hazard(name: str) -> Stock:
    return Stock(name, icon_for_name(name), HAZARDS[name].intensity)


def _people(fight: Fight, chosen: tuple[str, ...] = ()) -> list[Pick]:
    return [Pick(f.id, f.who.name, f.id in chosen) for f in fight.fighters.values()]


def _unseen(fight: Fight, chosen: tuple[str, ...] = (), but: str = "") -> list[Pick]:
    whos = (*(f.who for f in fight.fighters.values()), *(p.who for p in fight.props.values()))
    return [Pick(w.id, w.name, w.id in chosen) for w in whos if w.hidden and w.id != but]


def _racers(fight: Fight) -> tuple[list[Pick], list[Pick]]:
    """For the quarry, the foes first. For the pursuers, the heroes are ticked."""
    found = (taking_part(fight, key) for key, f in fight.fighters.items() if f.standing)
    racers = {racer.id: racer for racer in found if racer}

    def side(racer: Fighter | Thing) -> Side | None:
        keys = (
            (racer.vehicle.driver,) if isinstance(racer, Thing) and racer.vehicle else (racer.id,)
        )
        return next(map(fight.side_of, seen_among(fight, keys, public=False)), None)

    def pick(racer: Fighter | Thing) -> Pick:
        vehicle = racer.vehicle if isinstance(racer, Thing) else None
        speed = top_pace(vehicle) if vehicle else speed_in_chase(fight, racer)
        return Pick(racer.id, f"{racer.who.name} · {speed}", side(racer) is Side.HEROES)

    able = [racer for racer in racers.values() if side(racer) is not Side.BYSTANDERS]
    fleeing = sorted(able, key=lambda r: (side(r) is not Side.FOES, isinstance(r, Fighter)))
    return list(map(pick, fleeing)), list(map(pick, able))


def _areas(fight: Fight) -> list[Pick]:
    grid = fight.grid
    cells = sorted(grid.cells()) if grid else []
    labels = ((cell.name, grid.area(cell).label if grid else "") for cell in cells)
    return [Pick(name, f"{name} · {label}" if label else name) for name, label in labels]


def _common(table: Table) -> dict[str, Any]:
    return {
        "encounter": table.encounter,
        "back": table.encounter.get_absolute_url(),
        "areas": _areas(table.fight),
        "materials": sorted(MATERIALS),
    }


def adding_context(table: Table) -> dict[str, Any]:
    fight, (quarries, pursuers) = table.fight, _racers(table.fight)
    owned = {gear.origin_name for f in fight.fighters.values() for gear in f.profile.build.gear}
    examples = (f"{name}: {each.examples_text}." for name, each in HAZARDS.items() if each.examples)
    return _common(table) | {
        "forms": {kind: form(auto_id=f"{kind}-%s") for kind, form in FORMS.items()},
        "things": list(map(_stock, _FIRST_THINGS)),
        "more_things": [_stock(name) for name in sorted(THINGS) if name not in _FIRST_THINGS],
        "vehicles": list(map(_stock, sorted(VEHICLES, key=lambda name: name not in owned))),
        "hazards": list(map(_hazard, HAZARDS)),
        "hazard_examples": list(examples),
        "people": _people(fight),
        "unseen": _unseen(fight),
        "quarries": quarries,
        "pursuers": pursuers,
    }


def editing_context(table: Table, prop: Prop) -> dict[str, Any]:
    fight = table.fight
    context = _common(table) | {"prop": prop, "shown": show(fight, prop, public=False)}
    initial = {name: getattr(prop, name, None) for name in PropForm.base_fields}
    match prop:
        case Thing():
            spot = fight.spots.get(prop.id)
            context["area"], initial["material"] = spot and spot.cell.name, prop.material.label
            if vehicle := prop.vehicle:
                initial |= {"pace": vehicle.pace, "stories": vehicle.stories}
                context |= {
                    "ratings": msgspec.structs.asdict(vehicle.now),
                    "people": _people(fight, vehicle.aboard),
                    "obstacles": [each for each in fight.in_play(Thing) if each is not prop],
                    "crash_form": CrashForm(auto_id="crash-%s"),
                }
        case Hazard():
            initial |= {"intensity": prop.intensity.label, "areas": ", ".join(prop.areas)}
        case Countdown():
            context["unseen"] = _unseen(fight, prop.reveals, but=prop.id)
            initial |= {"left": prop.left or None, "damage": prop.damage}
        case Chase():
            racers = ((taking_part(fight, key), gap) for key, gap in gaps_in(fight, prop).items())
            context["gaps"] = [(racer.who.name, gap) for racer, gap in racers if racer]
    return context | {"form": PropForm(initial=initial, auto_id="prop-%s")}
