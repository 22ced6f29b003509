"""Powers, talents and the other things that a sheet lists, as the API reads and writes them."""

from collections.abc import Iterable, Mapping
from enum import StrEnum
from typing import Any

import msgspec
from drf_spectacular.utils import extend_schema_field
from rest_framework import serializers

from campaigns.api.support import Line, Shape
from characters.bodies import plain
from characters.custom.selectors import Shelf
from characters.editing import sections as limits
from rules.build import Conditional, Identity, Item, Power, Reward
from rules.catalogs import POWERS
from rules.mechanics import Mechanic
from rules.web.fields import ScoreField


class Text(serializers.CharField):
    def __init__(self, max_length: int, **kwargs: Any) -> None:
        super().__init__(max_length=max_length, allow_blank=True, required=False, **kwargs)

    def to_internal_value(self, data: Any) -> str:
        return limits.tidy_text(super().to_internal_value(data))


class Member(serializers.ChoiceField):
    def __init__(self, kind: type[StrEnum], **kwargs: Any) -> None:
        self.kind = kind
        super().__init__([member.value for member in kind], required=False, **kwargs)

    def to_internal_value(self, data: Any) -> Any:
        return self.kind(super().to_internal_value(data))


@extend_schema_field({"type": "array", "items": {"type": "object"}})
class Mechanics(serializers.Field[Any, Any, Any, Any]):
    def to_internal_value(self, data: Any) -> tuple[Mechanic, ...]:
        try:
            mechanics = msgspec.json.decode(msgspec.json.encode(data), type=tuple[Mechanic, ...])
        except (msgspec.MsgspecError, UnicodeError, OverflowError) as error:
            raise serializers.ValidationError(ascii(str(error))[1:-1]) from error
        if len(mechanics) > limits.MAX_PARTS:
            raise serializers.ValidationError(f"Give {limits.MAX_PARTS} at most.")
        if any("\\u0000" in msgspec.json.encode(mechanic).decode() for mechanic in mechanics):
            raise serializers.ValidationError("Null characters are not allowed.")
        return mechanics


def many(shape: type[Shape], most: int = limits.MAX_ITEMS) -> serializers.ListField:
    return serializers.ListField(child=shape(), max_length=most, required=False)


def _phrase() -> Line:
    return Line(max_length=limits.PHRASE_LENGTH, allow_blank=True, required=False)


class Named(Shape):
    id = serializers.RegexField(
        rf"^{limits.ITEM_ID}\Z",
        required=False,
        help_text="With the id of one on the sheet, the fields that you leave out are kept.",
    )
    name = Line(help_text="A catalog name brings its mechanics.")
    note = Text(limits.NOTE_LENGTH)


class NamedItem(Named):
    mechanics = Mechanics(required=False, help_text="Replaces the catalog’s.")
    catalog_name = Line(
        allow_blank=True, required=False, help_text="The entry that a renamed one comes from."
    )


class LimitationItem(NamedItem):
    earns = Member(
        Reward,
        allow_null=True,
        help_text="In a points draft: a rank, which finishing adds, or a point off the power’s "
        "cost. Null is a rank that the power’s number already holds.",
    )


class PowerItem(NamedItem):
    number = ScoreField(required=False, help_text="Required, unless the power has no rank.")
    rank = serializers.CharField(read_only=True, help_text="The name of its number.")
    ranged = serializers.BooleanField(required=False)
    rankless = serializers.BooleanField(required=False, help_text="Its number is not shown.")
    limitations = many(LimitationItem, limits.MAX_PARTS)
    stunts = serializers.ListField(
        child=Line(max_length=limits.PHRASE_LENGTH), max_length=limits.MAX_PARTS, required=False
    )
    conditional = Member(Conditional, allow_null=True)
    stimulus = _phrase()

    def validate(self, given: dict[str, Any]) -> dict[str, Any]:
        entry = POWERS.find(given.get("catalog_name") or given["name"])
        if "number" not in given and not given.get("rankless", entry and entry.rankless):
            raise serializers.ValidationError({"number": ["This field is required."]})
        return given


class TalentItem(NamedItem):
    specialty = Line(allow_blank=True, required=False)
    level = serializers.IntegerField(min_value=1, max_value=limits.MAX_LEVEL, required=False)


class QuirkItem(TalentItem):
    points = serializers.IntegerField(
        min_value=-limits.MAX_QUIRK_POINTS, max_value=limits.MAX_QUIRK_POINTS, required=False
    )


class GearItem(NamedItem):
    price = ScoreField(required=False, allow_null=True)
    quantity = serializers.IntegerField(min_value=0, max_value=limits.MAX_QUANTITY, required=False)


class ContactItem(NamedItem):
    person = Line(allow_blank=True, required=False)
    knows = Member(Identity)
    resources = ScoreField(required=False, allow_null=True)


class WeaknessItem(NamedItem):
    trigger = _phrase()
    effect = _phrase()
    duration = _phrase()


ITEM_SHAPES: dict[str, type[Shape]] = {
    "powers": PowerItem,
    "talents": TalentItem,
    "gear": GearItem,
    "quirks": QuirkItem,
    "contacts": ContactItem,
    "weaknesses": WeaknessItem,
    "limitations": LimitationItem,
}


def items_from(
    catalog: str,
    written: Iterable[Mapping[str, Any]],
    shelves: Mapping[str, Shelf],
    held: Iterable[Item] = (),
) -> tuple[Any, ...]:
    """`held` is what the sheet has now, which an id refers to."""
    by_id, items = {item.id: item for item in held}, []
    for given in written:
        fields, before = dict(given), by_id.get(given.get("id", ""))
        if "stunts" in fields:
            fields["stunts"] = tuple(fields["stunts"])
        if "limitations" in fields:
            had = before.limitations if isinstance(before, Power) else ()
            fields["limitations"] = items_from("limitations", fields["limitations"], shelves, had)
        if before is None:
            before = shelves[catalog].item(fields.get("catalog_name") or fields["name"])
        elif fields["name"] != before.name and shelves[catalog].printed.find(before.origin_name):
            renamed = fields["name"] != before.origin_name
            fields["catalog_name"] = before.origin_name if renamed else ""
        items.append(msgspec.structs.replace(before, **fields))
    return tuple(items)


def item_reply(item: Item) -> dict[str, Any]:
    """Every field, even at its default, so that what is read can be written back the same."""
    fields = msgspec.structs.asdict(item)
    if isinstance(item, Power):
        fields |= {"rank": item.rank.label, "limitations": list(map(item_reply, item.limitations))}
    reply: dict[str, Any] = plain(fields)
    return reply
