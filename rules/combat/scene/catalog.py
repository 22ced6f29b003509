"""The things, vehicles and hazards that a scene can be given."""

import msgspec

from rules.catalogs import GEAR
from rules.combat.props import Hazard, Medium, Ratings, Thing, Vehicle
from rules.datafiles import read_with_parts
from rules.mechanics import State, Tag
from rules.rank_tables import MATERIALS, material_strength
from rules.ranks import RANK_BY_LABEL, Rank
from rules.stats import Stat

USUAL_INCHES = 6
CRUISING_STORIES = 40


class ThingEntry(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    material: str
    inches: float = USUAL_INCHES
    pounds: int | None = None


class HazardEntry(msgspec.Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    state: State
    intensity: str
    examples: dict[str, str] = {}
    tags: tuple[Tag, ...] = ()
    airless: bool = False
    halves_range: bool = False
    ending: str = ""
    tools: dict[str, str] = {}
    stat: Stat | None = None

    @property
    def examples_text(self) -> str:
        return ", ".join(f"{what.lower()} {rank}" for what, rank in self.examples.items())


_DATA = read_with_parts("scenery.toml")
THINGS = msgspec.convert(_DATA["things"], dict[str, ThingEntry])
HAZARDS = msgspec.convert(_DATA["hazards"], dict[str, HazardEntry])
PILOTS = msgspec.convert(_DATA["pilots"], dict[Medium, str])
VEHICLES = {entry.name: entry.vehicle for entry in GEAR if entry.vehicle}


def new_thing(name: str) -> Thing:
    """By its name in either catalog."""
    if figures := VEHICLES.get(name):
        ratings = Ratings(*(RANK_BY_LABEL[label] for label in figures.ranks))
        vehicle = Vehicle(Medium(figures.medium), ratings, ratings)
        return Thing(name=name, material=ratings.body, pounds=figures.pounds, vehicle=vehicle)
    entry = THINGS[name]
    material = material_strength(MATERIALS[entry.material], entry.inches)
    return Thing(name=name, material=material, pounds=entry.pounds)


def new_hazard(name: str, intensity: Rank | None = None) -> Hazard:
    entry = HAZARDS[name]
    rank = RANK_BY_LABEL[entry.intensity] if intensity is None else intensity
    return Hazard(name=name, nature=name, intensity=rank, halves_range=entry.halves_range)
