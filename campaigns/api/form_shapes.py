"""Requests that take their fields from a page's form, so that the two cannot drift apart."""

from collections.abc import Iterable
from typing import Any, ClassVar, TypeAlias

from django import forms
from rest_framework import serializers

from campaigns.api.support import Line, Shape
from campaigns.web import fields as web
from rules.real_dice import RealDie
from rules.web.fields import OptionalDie, ScoreField

ApiField: TypeAlias = "serializers.Field[Any, Any, Any, Any]"


class FormShape(Shape):
    """Takes each field of `form`, within the same limits, unless it declares its own."""

    form: ClassVar[type[forms.Form]]
    page_only: ClassVar[tuple[str, ...]] = ()
    """The form's fields that the API takes under another name, or has no use for."""

    def get_fields(self) -> dict[str, ApiField]:
        own = super().get_fields()
        return own | {
            name: _api_field(field)
            for name, field in self.form.base_fields.items()
            if name not in own and name not in self.page_only
        }


def _api_field(field: forms.Field) -> ApiField:
    common: dict[str, Any] = {"help_text": field.help_text or None}
    if isinstance(field, web.DieField):
        return OptionalDie(field.sides, **common)
    if isinstance(field, forms.BooleanField):
        return serializers.BooleanField(default=False, **common)
    common |= {"required": field.required} if field.initial is None else {"default": field.initial}
    match field:
        case web.ScoreField():
            return ScoreField(signed=field.signed, **common)
        case web.LineField(max_length=int(length)):
            return Line(max_length=length, allow_blank=not field.required, **common)
        case web.LongTextField(max_length=int(length)):
            common["help_text"] = "Markdown. `@Name` makes a link."
            return serializers.CharField(
                max_length=length, allow_blank=not field.required, **common
            )
        case forms.IntegerField():
            limits: dict[str, Any] = {"min_value": field.min_value, "max_value": field.max_value}
            return serializers.IntegerField(**limits, **common)
        case forms.UUIDField():
            return serializers.UUIDField(**common)
        case forms.TypedChoiceField():
            choices: Any = field.choices
            values = [field.coerce(value) for value, _ in choices if value != ""]
            return serializers.ChoiceField(values, **common)
    raise TypeError(f"Declare the API's own field in place of a {type(field).__name__}.")


class DiceShape(Shape):
    """Real dice, by name. The app rolls any that is left out."""

    dice: ClassVar[Iterable[RealDie]]

    def get_fields(self) -> dict[str, ApiField]:
        return {die.name: OptionalDie(die.sides, help_text=die.label) for die in self.dice}
