"""CHARACTER, as the API reads it and writes it."""

from typing import Any

import msgspec
from rest_framework import serializers

from campaigns.api.support import Line, Shape
from characters.api.fields import ScoreField
from characters.models import Kind, Visibility
from characters.selectors import Card
from rules.build import Build, Gear, Item, Power, Talent
from rules.catalogs import GEAR, POWERS, TALENTS
from rules.editions import HALF_BY_CODE
from rules.ranks import MAX_SCORE
from rules.stats import ABILITIES, SECONDARIES, Stat

MAX_ITEMS = 200
NOTE_LENGTH = 2000

Abilities = type("Abilities", (Shape,), {stat.value: ScoreField() for stat in ABILITIES})


class Secondaries(serializers.DictField):
    def __init__(self, **kwargs: Any) -> None:
        super().__init__(child=ScoreField(signed=True), **kwargs)

    def to_internal_value(self, data: Any) -> dict[Any, int]:
        halves = {}
        for code, score in super().to_internal_value(data).items():
            half = HALF_BY_CODE.get(code)
            if half is None:
                raise serializers.ValidationError(f"The halves are {', '.join(HALF_BY_CODE)}.")
            if score < 0 and half.primary is not Stat.POPULARITY:
                raise serializers.ValidationError({code: ["A rank number cannot be negative."]})
            halves[half] = score
        return halves


class NamedItem(Shape):
    id = serializers.CharField(read_only=True)
    name = Line(help_text="A catalog name brings its mechanics.")
    note = serializers.CharField(max_length=NOTE_LENGTH, allow_blank=True, required=False)


class PowerItem(NamedItem):
    number = ScoreField()


class TalentItem(NamedItem):
    specialty = Line(allow_blank=True, required=False)
    level = serializers.IntegerField(min_value=1, max_value=5, required=False)


def _items(shape: type[Shape]) -> serializers.ListSerializer[Any]:
    return serializers.ListSerializer(child=shape(), max_length=MAX_ITEMS, required=False)


class NewCharacter(Shape):
    name = Line()
    kind = serializers.ChoiceField(Kind.choices, default=Kind.HERO.value)
    unique = serializers.BooleanField(
        default=False, help_text="A unique NPC fights in person; any other, as copies."
    )
    karma = serializers.IntegerField(min_value=0, max_value=MAX_SCORE, required=False)
    abilities = Abilities()
    secondaries = Secondaries(required=False)
    resources = ScoreField(required=False)
    popularity = ScoreField(signed=True, required=False)
    powers = _items(PowerItem)
    talents = _items(TalentItem)
    gear = _items(NamedItem)


class GaugeShape(Shape):
    current = serializers.IntegerField()
    max = serializers.IntegerField()


class ConditionShape(Shape):
    kind = serializers.CharField()
    name = serializers.CharField()
    text = serializers.CharField(source="label")


class CharacterReply(NewCharacter):
    """An NPC whom you know only by name has just `id`, `name`, `kind` and `visibility`."""

    id = serializers.UUIDField()
    player = serializers.CharField(allow_null=True)
    visibility = serializers.ChoiceField(Visibility.choices)
    archived = serializers.BooleanField()
    offered = serializers.BooleanField()
    health = GaugeShape()
    negative_health = GaugeShape()
    mental_health = GaugeShape()
    conditions = ConditionShape(many=True)


def build_from(data: dict[str, Any]) -> Build:
    """Takes the build's fields out of a checked NewCharacter."""
    fields: dict[str, Any] = {
        key: data.pop(key) for key in ("secondaries", "resources", "popularity") if key in data
    }
    sections: list[tuple[str, Any, type[Item]]] = [
        ("powers", POWERS, Power),
        ("talents", TALENTS, Talent),
        ("gear", GEAR, Gear),
    ]
    for section, catalog, custom in sections:
        fields[section] = tuple(
            entry.item(**item) if (entry := catalog.find(item["name"])) else custom(**item)
            for item in data.pop(section, ())
        )
    abilities = {Stat(name): score for name, score in data.pop("abilities").items()}
    return Build(abilities=abilities, **fields)


def character_reply(card: Card) -> dict[str, Any]:
    known = {"id": card.id, "name": card.name, "kind": card.kind, "visibility": card.visibility}
    numbers = card.numbers
    if numbers is None:
        return known
    build = numbers.profile.build
    return known | {
        "player": card.player,
        "archived": card.archived,
        "offered": card.offered,
        **({} if card.unique is None else {"unique": card.unique}),
        "abilities": {stat.value: build.score(stat) for stat in ABILITIES},
        "secondaries": {half.value: build.score(half) for half in SECONDARIES},
        "resources": build.resources,
        "popularity": build.popularity,
        "powers": [msgspec.to_builtins(p) | {"rank": p.rank.label} for p in build.powers],
        "talents": msgspec.to_builtins(build.talents),
        "gear": msgspec.to_builtins(build.gear),
        "karma": numbers.karma,
        "health": GaugeShape(numbers.health).data,
        "negative_health": GaugeShape(numbers.negative_health).data,
        "mental_health": GaugeShape(numbers.mental_health).data,
        "conditions": ConditionShape(numbers.conditions, many=True).data,
    }
