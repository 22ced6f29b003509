"""A scene's props, with only what their reader may see. Pages and the API both use it."""

from dataclasses import dataclass
from math import ceil
from uuid import UUID

from django.http import Http404, HttpRequest

from campaigns.seats import Seat, seat_at
from characters.faces import face_for_name
from combat.access import table_for
from combat.order_view import name_for
from combat.props import Shown as Shown
from combat.scenes.models import SceneProp
from combat.table import Table
from rules.combat.props import Chase, Countdown, Hazard, Prop, Thing, Vehicle
from rules.combat.scene.chases import taking_part
from rules.combat.scene.things import holder_of
from rules.combat.state import Fight, Fighter
from rules.rank_tables import weight_in_words
from rules.wording import counted

_BY_URGENCY = ("hazard", "vehicle", "thing")


@dataclass(frozen=True)
class SceneView:
    pieces: list[Shown]
    """Things, vehicles and hazards."""
    clocks: list[Shown]
    """Countdowns and chases."""

    @property
    def standing(self) -> list[Shown]:
        """What acts or moves comes before what only stands there."""
        left = (piece for piece in self.pieces if not piece.over)
        return sorted(left, key=lambda piece: _BY_URGENCY.index(piece.kind))

    @property
    def done_with(self) -> list[Shown]:
        return [each for each in (*self.pieces, *self.clocks) if each.over]

    @property
    def running(self) -> list[Shown]:
        return [clock for clock in self.clocks if not clock.over]


def props_for(fight: Fight, *, public: bool) -> list[Prop]:
    return [prop for prop in fight.props.values() if not (public and prop.hidden)]


def scene_of(table: Table, *, public: bool) -> SceneView:
    shown = [
        show(table.fight, prop, public=public) for prop in props_for(table.fight, public=public)
    ]
    clocks = [each for each in shown if each.kind in ("countdown", "chase")]
    return SceneView([each for each in shown if each not in clocks], clocks)


def prop_at(request: HttpRequest, prop_id: UUID) -> tuple[Seat, Table, Prop]:
    """For the Judge. A player gets 404 for one that they cannot see."""
    row = SceneProp.objects.filter(pk=prop_id).first()
    if row is None:
        raise Http404
    seat = seat_at(request, row.encounter_id, through="encounters")
    table = table_for(seat, row.encounter_id)
    prop = table.fight.props.get(str(prop_id))
    if prop is None or (prop.hidden and not seat.is_judge):
        raise Http404
    seat.require_judge()
    return seat, table, prop


def show(fight: Fight, prop: Prop, *, public: bool) -> Shown:
    kind, look = str(prop.__struct_config__.tag), prop.name
    match prop:
        case Thing(vehicle=Vehicle() as vehicle):
            kind, words = "vehicle", _of_vehicle(fight, prop, vehicle, public)
        case Thing():
            words = _of_thing(fight, prop, public)
        case Hazard():
            look, words = prop.nature, _of_hazard(fight, prop, public)
        case Countdown():
            words = _of_countdown(prop)
        case Chase():
            look, words = "Chase", _of_chase(fight, prop, public)
    face = face_for_name(look, kind="countdown" if kind == "chase" else kind)
    spot, areas = fight.spots.get(prop.id), prop.areas if isinstance(prop, Hazard) else ()
    lost = isinstance(prop, Countdown) and prop.decisive and prop.over and not prop.stopped
    return Shown(prop.id, kind, prop.name, face, prop.hidden, prop.over, *words, spot, areas, lost)


Words = tuple[str, str, int]


def seen_among(fight: Fight, keys: tuple[str, ...], *, public: bool) -> list[Fighter]:
    found = (fight.fighters.get(key) for key in keys)
    return [each for each in found if each and not (public and each.who.hidden)]


def _of_thing(fight: Fight, thing: Thing, public: bool) -> Words:
    holder = holder_of(fight, thing)
    note = f"Held by {name_for(holder, public=public)}" if holder else weight_in_words(thing.pounds)
    return "Broken" if thing.broken else note, thing.material.label, 0 if thing.broken else 100


def _of_vehicle(fight: Fight, thing: Thing, vehicle: Vehicle, public: bool) -> Words:
    going = f"{counted(vehicle.pace, 'area')} a turn" if vehicle.pace else "Parked"
    if vehicle.out_of_control:
        going = f"Falling from {vehicle.stories}" if vehicle.falling else "Out of control"
    aboard = seen_among(fight, vehicle.aboard, public=public)
    going = "Got away" if thing.away else going
    parts = ["Wrecked" if thing.broken else going, f"{len(aboard)} aboard" if aboard else ""]
    body, whole = vehicle.now.body.standard, vehicle.sound.body.standard or 1
    left = 0 if thing.broken else ceil(100 * body / whole)
    return " · ".join(filter(None, parts)), f"Body {body}", left


def _of_hazard(fight: Fight, hazard: Hazard, public: bool) -> Words:
    people = (name_for(f, public=public) for f in seen_among(fight, hazard.on, public=public))
    where = ", ".join(hazard.areas or people) if hazard.areas or hazard.on else "Everywhere"
    if len(hazard.areas) > 4:
        where = counted(len(hazard.areas), "area")
    where += ", on the map that is put away" if hazard.areas and not fight.grid else ""
    return "Ended" if hazard.out else where, hazard.intensity.label, 0 if hazard.out else 100


def _of_countdown(countdown: Countdown) -> Words:
    task, left = countdown.task, counted(countdown.left, "turn")
    if countdown.over:
        note = f"Stopped with {left} left" if countdown.left else "Ran out"
    elif task:
        done = f"{countdown.successes} of {task.successes}"
        note = f"{left} left · {task.name or task.stat.capitalize()}: {done}"
    else:
        note = f"{left} left"
    return note, str(countdown.left), 100 * countdown.left // countdown.turns


def racer_name(fight: Fight, key: str, *, public: bool) -> str:
    racer = taking_part(fight, key)
    return name_for(racer, public=public) if racer else ""


def _of_chase(fight: Fight, chase: Chase, public: bool) -> Words:
    quarry = racer_name(fight, chase.quarry, public=public) or "The quarry"
    note = f"{quarry} leads by {counted(chase.gap, 'area')} · escapes past {chase.escape_past}"
    note = chase.end.replace("_", " ").capitalize() if chase.end else note
    return note, str(chase.gap), max(100 - 100 * chase.gap // (chase.escape_past + 1), 0)
