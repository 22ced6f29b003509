"""Routes for the calculators."""

from typing import Any

from django.http import Http404
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from rules.calculators import CALCULATORS
from rules.calculators.frame import Answer, Calculator, Outcome
from rules.web.base import EditionQuery, ReferenceView
from rules.web.fields import RankField
from rules.web.texts import listed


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
    working = serializers.ListField(child=serializers.CharField())
    figures = serializers.DictField(help_text="The answer's numbers, by name.")
    rolls = CalledRoll(source="calls", many=True)


class ListView(ReferenceView):
    @extend_schema(operation_id="rules_calculators_list", responses=OpenApiTypes.OBJECT)
    def get(self, request: Request) -> Response:
        """Each calculator, with the inputs that it takes and their defaults."""
        return listed(
            {
                "key": tool.key,
                "title": tool.title,
                "summary": tool.summary,
                "source": tool.source,
                "inputs": [
                    {"name": a.name, "label": a.label, "default": a.default, "choices": a.options()}
                    for a in tool.asks
                ],
            }
            for tool in CALCULATORS.values()
        )


class AnswerView(ReferenceView):
    @extend_schema(parameters=[EditionQuery], responses=Calculation)
    def get(self, request: Request, calculator: str) -> Response:
        """Works one out. Give its inputs as parameters; those left out take their defaults."""
        edition = self.asked(EditionQuery)["edition"]
        outcome = calculator_named(calculator).work_out(request.GET.dict(), edition)
        return Response(Calculation(answer_of(outcome)).data)
