"""API fields that read the game's own notation."""

import math
from typing import Any

from drf_spectacular.utils import extend_schema_field
from rest_framework import serializers

from rules.dice import parse_die
from rules.errors import RuleError
from rules.rank_text import parse_rank, parse_score
from rules.ranks import Rank


@extend_schema_field({"oneOf": [{"type": "integer"}, {"type": "string"}]})
class NotationField(serializers.Field[Any, Any, Any, Any]):
    """Turns a parser's refusal into an error on this field."""

    def parse(self, text: str) -> Any:
        raise NotImplementedError

    def to_internal_value(self, data: Any) -> Any:
        if isinstance(data, float) and data.is_integer():
            data = int(data)
        if isinstance(data, bool) or not isinstance(data, str | int):
            raise serializers.ValidationError("Give text or a whole number.")
        try:
            return self.parse(str(data).encode(errors="replace").decode())
        except RuleError as error:
            raise serializers.ValidationError(str(error)) from error

    def to_representation(self, value: Any) -> Any:
        return value.label if isinstance(value, Rank) else value


class RankField(NotationField):
    """Reads a name, an abbreviation or a number, and writes the full name."""

    def parse(self, text: str) -> Rank:
        return parse_rank(text)


class ScoreField(NotationField):
    """A rank's name, its abbreviation or a number, read as a number."""

    def __init__(self, *, signed: bool = False, **kwargs: Any) -> None:
        self.signed = signed
        super().__init__(**kwargs)

    def parse(self, text: str) -> int:
        return parse_score(text, signed=self.signed)


class SignedScoreField(ScoreField):
    def __init__(self, **kwargs: Any) -> None:
        super().__init__(signed=True, **kwargs)


@extend_schema_field(
    {"oneOf": [{"type": "integer", "minimum": 0}, {"type": "string", "pattern": "^[0-9]+$"}]}
)
class DieField(NotationField):
    def __init__(self, sides: int = 100, **kwargs: Any) -> None:
        self.sides = sides
        super().__init__(**kwargs)

    def parse(self, text: str) -> int:
        return parse_die(text, self.sides)


class OptionalDie(DieField):
    """A real die. Left out, the app rolls it."""

    def __init__(self, sides: int = 100, **kwargs: Any) -> None:
        super().__init__(sides, required=False, allow_null=True, **kwargs)


class MeasureField(serializers.FloatField):
    def to_internal_value(self, data: Any) -> float:
        value = super().to_internal_value(data)
        if not math.isfinite(value):
            self.fail("invalid")
        return value


def texts(help_text: str = "") -> serializers.ListField:
    return serializers.ListField(child=serializers.CharField(), help_text=help_text)
