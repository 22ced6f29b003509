from uuid import UUID

from drf_spectacular.utils import extend_schema
from rest_framework import serializers, status
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from campaigns.api.support import Line, Shape, page_shape, valid
from characters.access import controlled_at, judged_at
from characters.advancement import selectors, services
from characters.api.fields import ScoreField
from characters.karma.api import Decision
from rules.web.base import listed


class NewAdvancement(Shape):
    buy = serializers.ChoiceField(["raise", *selectors.NEW_THINGS], default="raise")
    trait = Line(
        required=False, help_text="To raise: an ability, `resources`, `pri`, `sec` or a power."
    )
    to = ScoreField(signed=True, required=False, help_text="By default, one point more.")
    name = Line(required=False, help_text="Of a new power, talent or contact.")
    number = ScoreField(required=False)
    specialty = Line(required=False, allow_blank=True)
    from_hero = serializers.BooleanField(default=False)
    person = Line(required=False, allow_blank=True)
    resources = ScoreField(required=False)
    price = serializers.IntegerField(required=False, help_text="A different price answers 409.")
    quote = serializers.BooleanField(default=False, help_text="Only gives the price.")


class BillShape(Shape):
    text = serializers.CharField(source="bill.quote.text")
    price = serializers.IntegerField(source="bill.quote.price")
    from_advancement_pool = serializers.IntegerField(source="bill.from_savings")
    from_own = serializers.IntegerField(source="bill.from_own")
    short = serializers.IntegerField(source="bill.short")
    request = serializers.UUIDField(allow_null=True, help_text="Set if it waits for the Judge.")


class WaitingAdvancement(Shape):
    id = serializers.UUIDField(source="request.pk")
    text = serializers.CharField()
    price = serializers.IntegerField(help_text="What approving charges: at most what was agreed.")
    change = serializers.CharField(help_text="How the price has changed since, if it has.")


class PricedDecision(Decision):
    price = serializers.IntegerField(
        required=False, help_text="To approve one that has become dearer, the price agreed to."
    )


class AdvancementsView(APIView):
    @extend_schema(responses=page_shape(WaitingAdvancement))
    def get(self, request: Request, character_id: UUID) -> Response:
        """Those that wait for the Judge."""
        _, character = controlled_at(request, character_id)
        waiting = selectors.open_requests().filter(character=character)
        return listed(WaitingAdvancement, [selectors.terms_of(each, character) for each in waiting])

    @extend_schema(request=NewAdvancement, responses=BillShape)
    def post(self, request: Request, character_id: UUID) -> Response:
        """Prices an advancement, and buys it or asks the Judge for it."""
        seat, character = controlled_at(request, character_id)
        data = valid(NewAdvancement, request.data)
        plan = selectors.plan_from(seat, data["buy"], data)
        bill, asked = selectors.bill_for(character, plan), None
        if not data["quote"]:
            price = data.get("price", bill.quote.price)
            asked = services.advance(seat=seat, character_id=character_id, plan=plan, price=price)
        return Response(BillShape({"bill": bill, "request": asked and asked.pk}).data)


class AdvancementView(APIView):
    @extend_schema(request=PricedDecision, responses={204: None})
    def patch(self, request: Request, character_id: UUID, request_id: UUID) -> Response:
        """Approves a request or turns it down. Judge only."""
        seat, _ = judged_at(request, character_id)
        data = valid(PricedDecision, request.data)
        services.decide_advancement(
            seat=seat, character_id=character_id, request_id=request_id, **data
        )
        return Response(status=status.HTTP_204_NO_CONTENT)

    @extend_schema(responses={204: None})
    def delete(self, request: Request, character_id: UUID, request_id: UUID) -> Response:
        """Withdraws a request."""
        seat, _ = controlled_at(request, character_id)
        services.withdraw_advancement(seat=seat, character_id=character_id, request_id=request_id)
        return Response(status=status.HTTP_204_NO_CONTENT)
