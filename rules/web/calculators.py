"""Routes for the calculators."""

from typing import Any

from django.http import Http404
from drf_spectacular.utils import OpenApiParameter, extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from rules.calculators import CALCULATORS, calculators_in
from rules.calculators.asks import Ask
from rules.calculators.frame import Answer, Calculator, Outcome
from rules.web.base import EditionQuery, Marked, ReferenceView, listed, page_of
from rules.web.fields import RankField, texts

CALCULATOR_KEY = OpenApiParameter("calculator", location="path", enum=list(CALCULATORS))


def calculator_named(key: str) -> Calculator:
    if key not in CALCULATORS:
        raise Http404
    return CALCULATORS[key]


def answer_of(outcome: Outcome) -> Answer:
    if outcome.answer is None:
        raise serializers.ValidationError({name: [text] for name, text in outcome.errors.items()})
    return outcome.answer


class CalledRoll(serializers.Serializer[Any]):
    purpose = serializers.CharField()
    trait = serializers.CharField(source="stat")
    column = RankField(source="feat.column")
    intensity = RankField(source="feat.intensity", allow_null=True)
    needed = serializers.CharField(source="feat.need")
    chance = serializers.IntegerField(source="feat.chance", help_text="Percent.")


class Calculation(serializers.Serializer[Any]):
    answer = serializers.CharField(source="headline")
    working = texts()
    figures = serializers.DictField(help_text="The answer's numbers, by name.")
    rolls = CalledRoll(source="calls", many=True)


class CalculatorInput(serializers.Serializer[Any]):
    name = serializers.CharField(help_text="Of its query parameter.")
    choices = serializers.SerializerMethodField(help_text="Each one's label, by its value.")

    def get_fields(self) -> dict[str, Any]:
        # Declared as attributes, they would hide the serializer's own.
        return super().get_fields() | {
            name: serializers.CharField() for name in ("label", "default")
        }

    def get_choices(self, ask: Ask) -> dict[str, str]:
        return dict(ask.options())


class CalculatorEntry(Marked):
    key = serializers.CharField()
    title = serializers.CharField()
    summary = serializers.CharField()
    inputs = CalculatorInput(source="asks", many=True)


class ListView(ReferenceView):
    @extend_schema(
        operation_id="rules_calculators_list",
        parameters=[EditionQuery],
        responses=page_of(CalculatorEntry),
    )
    def get(self, request: Request) -> Response:
        """Each calculator, with the inputs that it takes and their defaults."""
        return listed(CalculatorEntry, calculators_in(self.asked(EditionQuery)["edition"]).values())


class AnswerView(ReferenceView):
    @extend_schema(parameters=[CALCULATOR_KEY, EditionQuery], responses=Calculation)
    def get(self, request: Request, calculator: str) -> Response:
        """Works one out. Give its inputs as parameters; those left out take their defaults."""
        edition = self.asked(EditionQuery)["edition"]
        outcome = calculator_named(calculator).work_out(request.GET.dict(), edition)
        return Response(Calculation(answer_of(outcome)).data)
