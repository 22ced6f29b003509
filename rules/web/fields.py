"""API fields that read the game's own notation."""

import math
from typing import Any

from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import extend_schema_field
from rest_framework import serializers

from rules.dice import parse_die
from rules.errors import RuleError
from rules.rank_text import parse_rank, parse_score
from rules.ranks import Rank


@extend_schema_field(OpenApiTypes.STR)
class NotationField(serializers.Field[Any, Any, Any, Any]):
    """Turns a parser's refusal into an error on this field."""

    def parse(self, text: str) -> Any:
        raise NotImplementedError

    def to_internal_value(self, data: Any) -> Any:
        if isinstance(data, bool) or not isinstance(data, str | int):
            raise serializers.ValidationError("Give text or a whole number.")
        try:
            return self.parse(str(data))
        except RuleError as error:
            raise serializers.ValidationError(str(error)) from error

    def to_representation(self, value: Any) -> Any:
        return value.label if isinstance(value, Rank) else value


class RankField(NotationField):
    """Reads a name, an abbreviation or a number, and writes the full name."""

    def parse(self, text: str) -> Rank:
        return parse_rank(text)


class SignedScoreField(NotationField):
    def parse(self, text: str) -> int:
        return parse_score(text, signed=True)


class DieField(NotationField):
    def parse(self, text: str) -> int:
        return parse_die(text)


class MeasureField(serializers.FloatField):
    def to_internal_value(self, data: Any) -> float:
        value = super().to_internal_value(data)
        if not math.isfinite(value):
            self.fail("invalid")
        return value


def texts(help_text: str = "") -> serializers.ListField:
    return serializers.ListField(child=serializers.CharField(), help_text=help_text)
