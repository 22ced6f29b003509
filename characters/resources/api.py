from uuid import UUID

from drf_spectacular.utils import extend_schema
from rest_framework import serializers, status
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from campaigns.api.support import Line, Shape, valid
from characters.access import controlled_at, judged_at
from characters.resources import loans, purchases, selectors
from characters.rolls.api import RollReply, edges_field, roll_reply, shift_field
from rules.web.fields import OptionalDie, RankField


class NewPurchase(Shape):
    name = Line(help_text="A name in the gear catalog brings its price and mechanics.")
    price = RankField(required=False)
    buddy = serializers.UUIDField(required=False)
    loan = serializers.BooleanField(default=False, help_text="Takes one, if it is needed.")
    override = serializers.BooleanField(default=False, help_text="Judge only: a larger loan.")
    shift = shift_field()
    edges = edges_field()
    die = OptionalDie()


class InstallmentShape(Shape):
    month = serializers.IntegerField()
    due_at = serializers.IntegerField(help_text="On the game clock.")
    status = serializers.CharField(help_text="`paid`, `missed`, `due` or `upcoming`.")


class LoanStatement(Shape):
    id = serializers.UUIDField(source="loan.id")
    item = serializers.CharField(source="loan.item")
    months = serializers.IntegerField(source="loan.months")
    intensity = RankField(source="loan.against")
    paid = serializers.IntegerField(source="loan.schedule.paid")
    flagged = serializers.BooleanField(source="loan.flagged")
    due = serializers.IntegerField()
    open = serializers.BooleanField()
    schedule = InstallmentShape(many=True, source="installments")


class Finances(Shape):
    roll_returns_at = serializers.IntegerField(
        allow_null=True, help_text="On the game clock. Null while the week's roll is unused."
    )
    loans = LoanStatement(many=True)


class LoanPayment(Shape):
    die = OptionalDie()


class LoanRuling(Shape):
    write_off = serializers.BooleanField(default=False, help_text="Otherwise, notes a miss.")


class ResourcesView(APIView):
    @extend_schema(responses=Finances)
    def get(self, request: Request, character_id: UUID) -> Response:
        seat, character = controlled_at(request, character_id)
        reply = {
            "roll_returns_at": selectors.roll_returns_at(character, seat.campaign.clock),
            "loans": selectors.statements_of(character, seat.campaign),
        }
        return Response(Finances(reply).data)


class PurchasesView(APIView):
    @extend_schema(request=NewPurchase, responses=RollReply)
    def post(self, request: Request, character_id: UUID) -> Response:
        """On a success, what was bought is in the gear list."""
        seat, _ = controlled_at(request, character_id)
        purchase = purchases.Purchase(**valid(NewPurchase, request.data))
        entry = purchases.buy(seat=seat, character_id=character_id, purchase=purchase)
        return roll_reply(seat, character_id, entry)


class LoanView(APIView):
    @extend_schema(request=LoanRuling, responses={204: None})
    def patch(self, request: Request, character_id: UUID, loan_id: UUID) -> Response:
        """Judge only."""
        seat, _ = judged_at(request, character_id)
        data = valid(LoanRuling, request.data)
        loans.rule_on_loan(seat=seat, character_id=character_id, loan_id=loan_id, **data)
        return Response(status=status.HTTP_204_NO_CONTENT)


class PaymentsView(APIView):
    @extend_schema(request=LoanPayment, responses=RollReply)
    def post(self, request: Request, character_id: UUID, loan_id: UUID) -> Response:
        """Rolls the oldest payment that is due."""
        seat, _ = controlled_at(request, character_id)
        data = valid(LoanPayment, request.data)
        entry = loans.pay_loan(seat=seat, character_id=character_id, loan_id=loan_id, **data)
        return roll_reply(seat, character_id, entry)
