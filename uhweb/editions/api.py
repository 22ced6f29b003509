from typing import Any
from uuid import UUID

from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from campaigns.api.support import Shape, valid
from campaigns.seats import judge_at
from rules.editions import EDITIONS, HOUSE_RULES
from rules.house_rules import other_ways
from rules.reference.differences import house_rule_text
from rules.web.base import house_rule_fields
from rules.web.fields import texts
from uhweb.editions.selectors import forecast


class EditionChoice(Shape):
    edition = serializers.ChoiceField(list(EDITIONS), required=False)

    def get_fields(self) -> dict[str, Any]:
        return super().get_fields() | house_rule_fields()


class RuleDifference(Shape):
    rule = serializers.CharField()
    before = serializers.CharField()
    after = serializers.CharField()
    marks = texts("Any of `one source` and `house rule`, for the rule afterward.")


class AffectedCharacter(Shape):
    id = serializers.UUIDField()
    name = serializers.CharField()
    set_aside = texts("Kept on the stored sheet, but not played.")
    coming_back = texts()


class HouseRuleOffer(Shape):
    option = serializers.CharField()
    editions = texts("Those that play it this way. Any of them will do as its value.")
    text = serializers.CharField()


class EditionForecast(Shape):
    rules = RuleDifference(many=True)
    characters = AffectedCharacter(many=True)
    house_rules = HouseRuleOffer(many=True, help_text="What that edition could take from others.")
    refusal = serializers.CharField(allow_null=True, help_text="Why it would be refused just now.")


class EditionPreviewView(APIView):
    @extend_schema(parameters=[EditionChoice], responses=EditionForecast)
    def get(self, request: Request, campaign_id: UUID) -> Response:
        """What another edition or other house rules would change. Judge only."""
        seat, asked = judge_at(request, campaign_id), valid(EditionChoice, request.GET.dict())
        change = forecast(seat, asked.pop("edition", seat.campaign.edition_key), asked)
        rules = [
            {"rule": now.rule, "before": was.text, "after": now.text, "marks": now.marks}
            for was, now in change.rules
        ]
        offers = [
            {
                "option": f"{rule}_from",
                "editions": [edition.key for edition in way],
                "text": house_rule_text(rule, way[0]),
            }
            for rule in HOUSE_RULES
            for way in other_ways(rule, change.new.key)
        ]
        reply = {"rules": rules, "characters": change.characters, "house_rules": offers}
        return Response(EditionForecast(reply | {"refusal": change.refusal or None}).data)
