"""A scene's props, as the API answers with them."""

from typing import Any

from rest_framework import serializers

from campaigns.api.support import Shape
from combat.scenes.selectors import props_for, seen_among
from rules.combat.props import Chase, Countdown, Hazard, Prop, Thing, Vehicle
from rules.combat.scene.chases import gaps_in, taking_part
from rules.combat.state import Fight
from rules.web.fields import RankField, texts


class PropShape(Shape):
    id = serializers.UUIDField()
    name = serializers.CharField()
    hidden = serializers.BooleanField(required=False, help_text="For the Judge.")


class VehicleShape(Shape):
    medium = serializers.CharField()
    control = RankField()
    speed = RankField()
    body = RankField()
    protection = RankField()
    pace = serializers.IntegerField(help_text="In areas a turn.")
    stories = serializers.IntegerField(help_text="An aircraft's height.")
    out_of_control = serializers.BooleanField()
    driver = serializers.UUIDField(allow_null=True)
    aboard = texts("Combatants' ids, the driver's among them.")


class ThingShape(PropShape):
    broken = serializers.BooleanField()
    material = RankField()
    pounds = serializers.IntegerField(allow_null=True, help_text="Null if it is fixed in place.")
    area = serializers.CharField(allow_null=True)
    vehicle = VehicleShape(allow_null=True)


class HazardShape(PropShape):
    kind = serializers.CharField()
    intensity = RankField()
    areas = texts()
    on = texts("Combatants' ids. With neither these nor areas, it fills the scene.")
    out = serializers.BooleanField()


class TaskShape(Shape):
    name = serializers.CharField()
    stat = serializers.CharField()
    intensity = RankField(allow_null=True)
    successes = serializers.IntegerField(help_text="Those needed.")


class CountdownShape(PropShape):
    left = serializers.IntegerField()
    turns = serializers.IntegerField()
    stopped = serializers.BooleanField()
    task = TaskShape(allow_null=True)
    successes = serializers.IntegerField(help_text="Those so far.")
    decisive = serializers.BooleanField(help_text="The fight is won or lost on it.")
    consequence = serializers.CharField(required=False, help_text="For the Judge.")
    damage = serializers.IntegerField(required=False, help_text="For the Judge.")
    reveals = serializers.ListField(required=False, help_text="For the Judge.")


class ChaseShape(PropShape):
    quarry = serializers.UUIDField(allow_null=True)
    gap = serializers.IntegerField()
    gaps = serializers.DictField(help_text="By pursuer.")
    escape_past = serializers.IntegerField()
    end = serializers.CharField(allow_null=True, help_text="caught, escaped or called_off")


SHAPES: dict[type, tuple[str, type[Shape]]] = {
    Thing: ("things", ThingShape),
    Hazard: ("hazards", HazardShape),
    Countdown: ("countdowns", CountdownShape),
    Chase: ("chases", ChaseShape),
}


def scene_reply(fight: Fight, *, public: bool) -> dict[str, list[Any]]:
    lists: dict[str, list[Any]] = {name: [] for name, _ in SHAPES.values()}
    for prop in props_for(fight, public=public):
        lists[SHAPES[type(prop)][0]].append(prop_reply(fight, prop, public=public))
    return lists


def prop_reply(fight: Fight, prop: Prop, *, public: bool) -> dict[str, Any]:
    fields = {"id": prop.id, "name": prop.name} | _own_fields(fight, prop, public)
    secret = () if public else ("hidden", "consequence", "damage", "reveals")
    fields |= {name: getattr(prop, name) for name in secret if hasattr(prop, name)}
    return dict(SHAPES[type(prop)][1](fields).data)


def _own_fields(fight: Fight, prop: Prop, public: bool) -> dict[str, Any]:
    def some(*names: str) -> dict[str, Any]:
        return {name: getattr(prop, name) for name in names}

    match prop:
        case Thing():
            spot = fight.spots.get(prop.id)
            return some("broken", "pounds") | {
                "material": prop.strength,
                "area": spot.cell.name if spot else None,
                "vehicle": _vehicle(fight, prop.vehicle, public) if prop.vehicle else None,
            }
        case Hazard():
            on = [each.id for each in seen_among(fight, prop.on, public=public)]
            return some("intensity", "areas", "out") | {"kind": prop.nature, "on": on}
        case Countdown():
            return some("left", "turns", "stopped", "task", "successes", "decisive")
        case Chase():
            return some("gap", "escape_past", "end") | {
                "quarry": prop.quarry if taking_part(fight, prop.quarry) else None,
                "gaps": gaps_in(fight, prop),
            }


def _vehicle(fight: Fight, vehicle: Vehicle, public: bool) -> dict[str, Any]:
    aboard = [each.id for each in seen_among(fight, vehicle.aboard, public=public)]
    own = ("medium", "pace", "stories", "out_of_control")
    return (
        {name: getattr(vehicle, name) for name in own}
        | {name: getattr(vehicle.now, name) for name in vehicle.now.__struct_fields__}
        | {"aboard": aboard, "driver": vehicle.driver if vehicle.driver in aboard else None}
    )
