"""Routes that answer one question about the rules."""

from typing import Any

from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from rules.advancement import Raised, cost_to_raise
from rules.errors import RuleError
from rules.feats import MAX_SHIFT, Override, Shift, prepare
from rules.loans import loan_for
from rules.rank_tables import material_strength, weight_intensity
from rules.ranks import Rank
from rules.stunts import stunt_need
from rules.web.base import EditionQuery, ReferenceView
from rules.web.fields import DieField, MeasureField, RankField, SignedScoreField

_NEEDS = "green, yellow, red, automatic or impossible."


class ResolveQuery(EditionQuery):
    rank = RankField(help_text="A name, an abbreviation or a number.")
    roll = DieField(help_text="1 to 100; 00 is 100.")
    shift = serializers.IntegerField(min_value=-MAX_SHIFT, max_value=MAX_SHIFT, default=0)
    intensity = RankField(required=False)
    override = serializers.BooleanField(
        default=False, help_text="The Judge has an automatic or impossible roll made anyway."
    )


class Resolution(serializers.Serializer[Any]):
    column = RankField(source="feat.column")
    color = serializers.CharField()
    needed = serializers.CharField(source="feat.need", help_text=_NEEDS)
    success = serializers.BooleanField()
    chance = serializers.IntegerField(source="feat.chance", help_text="Percent, before the roll.")


class ResolveView(ReferenceView):
    @extend_schema(parameters=[ResolveQuery], responses=Resolution)
    def get(self, request: Request) -> Response:
        """Reads a d100 on the Universal Table."""
        asked = self.asked(ResolveQuery)
        for field in ("rank", "intensity"):
            if field in asked:
                asked["edition"].check_column(asked[field], field=field)
        feat = prepare(
            asked["rank"],
            [Shift(asked["shift"])],
            intensity=asked.get("intensity"),
            override=Override() if asked["override"] else None,
            edition=asked["edition"],
        )
        return Response(Resolution(feat.roll(asked["roll"])).data)


class StuntQuery(EditionQuery):
    attempt = serializers.IntegerField(min_value=1)


class StuntNeed(serializers.Serializer[Any]):
    needed = serializers.CharField(help_text="red, yellow or green; automatic once mastered.")


class StuntView(ReferenceView):
    @extend_schema(parameters=[StuntQuery], responses=StuntNeed)
    def get(self, request: Request) -> Response:
        """The color that an attempt at a power stunt needs."""
        return Response({"needed": stunt_need(**self.asked(StuntQuery))})


class LoanQuery(EditionQuery):
    price = RankField()


class LoanTerms(serializers.Serializer[Any]):
    months = serializers.IntegerField()
    intensity = RankField(help_text="What each month's Resources roll is against.")


class LoanView(ReferenceView):
    @extend_schema(parameters=[LoanQuery], responses=LoanTerms)
    def get(self, request: Request) -> Response:
        """How a loan is paid back."""
        return Response(LoanTerms(loan_for(**self.asked(LoanQuery))).data)


class AdvancementQuery(EditionQuery):
    kind = serializers.ChoiceField([kind.value for kind in Raised])
    to = SignedScoreField()

    def get_fields(self) -> dict[str, Any]:
        # `from` is a keyword, so it cannot be declared above.
        return super().get_fields() | {"from": SignedScoreField()}


class AdvancementCost(serializers.Serializer[Any]):
    karma = serializers.IntegerField()


class AdvancementView(ReferenceView):
    @extend_schema(parameters=[AdvancementQuery], responses=AdvancementCost)
    def get(self, request: Request) -> Response:
        """The Karma that raises a number."""
        asked = self.asked(AdvancementQuery)
        return Response({"karma": cost_to_raise(Raised(asked["kind"]), asked["from"], asked["to"])})


class MaterialQuery(EditionQuery):
    rank = RankField()
    inches = MeasureField()


class MaterialStrength(serializers.Serializer[Any]):
    rank = RankField()


class MaterialView(ReferenceView):
    @extend_schema(parameters=[MaterialQuery], responses=MaterialStrength)
    def get(self, request: Request) -> Response:
        """A material's strength at a thickness."""
        asked = self.asked(MaterialQuery)
        if asked["rank"] < Rank.SHIFT_0:
            raise RuleError("No material has that rank.", field="rank")
        return Response({"rank": material_strength(asked["rank"], asked["inches"]).label})


class LiftQuery(EditionQuery):
    pounds = MeasureField()


class LiftIntensity(serializers.Serializer[Any]):
    intensity = RankField()


class LiftView(ReferenceView):
    @extend_schema(parameters=[LiftQuery], responses=LiftIntensity)
    def get(self, request: Request) -> Response:
        """The intensity of lifting a weight."""
        return Response({"intensity": weight_intensity(**self.asked(LiftQuery)).label})
