from typing import Any

from drf_spectacular.utils import extend_schema_field
from rest_framework import serializers

from rules.dice import parse_die
from rules.errors import RuleError
from rules.rank_text import parse_rank, parse_score

_NAME_OR_NUMBER = {"oneOf": [{"type": "integer"}, {"type": "string"}]}


class _Parsed(serializers.Field[Any, Any, Any, Any]):
    def parse(self, text: str) -> Any:
        raise NotImplementedError

    def to_internal_value(self, data: Any) -> Any:
        if isinstance(data, float) and data.is_integer():
            data = int(data)
        if isinstance(data, bool) or not isinstance(data, int | str):
            raise serializers.ValidationError("Give a whole number or text.")
        try:
            return self.parse(str(data).encode(errors="replace").decode())
        except RuleError as error:
            raise serializers.ValidationError(str(error)) from error

    def to_representation(self, value: Any) -> Any:
        return value


@extend_schema_field(_NAME_OR_NUMBER)
class ScoreField(_Parsed):
    """A rank's name, its abbreviation or a number, read as a number."""

    def __init__(self, *, signed: bool = False, **kwargs: Any) -> None:
        self.signed = signed
        super().__init__(**kwargs)

    def parse(self, text: str) -> int:
        return parse_score(text, signed=self.signed)


@extend_schema_field(_NAME_OR_NUMBER)
class RankField(_Parsed):
    def parse(self, text: str) -> Any:
        return parse_rank(text)

    def to_representation(self, value: Any) -> str:
        return str(value.label)


@extend_schema_field({"type": "integer", "minimum": 1})
class DieField(_Parsed):
    def __init__(self, sides: int = 100, **kwargs: Any) -> None:
        self.sides = sides
        super().__init__(required=False, allow_null=True, **kwargs)

    def parse(self, text: str) -> int:
        return parse_die(text, self.sides)
