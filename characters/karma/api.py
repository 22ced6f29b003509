from uuid import UUID

from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from campaigns.api.support import Line, PageQuery, Pages, Shape, page_shape, valid
from campaigns.seats import judge_at, seat_at
from characters.access import controlled_at
from characters.karma import selectors
from characters.karma.accounts import standing_of
from characters.karma.awards import MAX_COUNT, Award, give_award
from characters.karma.services import MAX_AWARD
from characters.waiting import waiting_for
from rules.awards import DEEDS
from rules.web.base import listed

DEED_KEYS = list(DEEDS)


class AwardShape(Shape):
    characters = serializers.ListField(
        child=serializers.UUIDField(),
        max_length=500,
        required=False,
        help_text="By default, the heroes who are here tonight.",
    )
    deed = serializers.ChoiceField(DEED_KEYS, allow_blank=True, default="")
    amount = serializers.IntegerField(
        min_value=-MAX_AWARD,
        max_value=MAX_AWARD,
        allow_null=True,
        default=None,
        help_text="By hand, or in place of the deed's figure. A deed that is a loss stays one.",
    )
    count = serializers.IntegerField(min_value=1, max_value=MAX_COUNT, default=1)
    each = serializers.BooleanField(default=False, help_text="Not divided.")
    reason = Line(allow_blank=True, default="")


class DeedShape(Shape):
    key = serializers.CharField()
    name = serializers.CharField(source="label")
    amount = serializers.IntegerField(allow_null=True)
    reversed_for_villains = serializers.BooleanField(source="moral")
    personal = serializers.BooleanField()


class ShareShape(Shape):
    character = serializers.UUIDField(source="who.id")
    amount = serializers.IntegerField()
    from_pool = serializers.IntegerField()


class LedgerQuery(PageQuery):
    account = serializers.ChoiceField(["own", "advancement", "pool"], default="own")


class LedgerLine(Shape):
    entry = serializers.UUIDField(source="entry_id")
    time = serializers.DateTimeField(source="entry.created_at")
    amount = serializers.IntegerField()
    balance = serializers.IntegerField()
    reason = serializers.CharField()


class WaitingShape(Shape):
    text = serializers.CharField()
    url = serializers.CharField()


class Decision(Shape):
    approve = serializers.BooleanField()


class AwardsView(APIView):
    @extend_schema(responses=page_shape(DeedShape))
    def get(self, request: Request, campaign_id: UUID) -> Response:
        """The table of deeds."""
        seat_at(request, campaign_id)
        return listed(DeedShape, DEEDS.values())

    @extend_schema(request=AwardShape, responses=page_shape(ShareShape))
    def post(self, request: Request, campaign_id: UUID) -> Response:
        """Awards or takes Karma for several characters in one step. Judge only."""
        seat = judge_at(request, campaign_id)
        award = Award(**valid(AwardShape, request.data))
        return listed(ShareShape, give_award(seat=seat, award=award))


class LedgerView(APIView):
    @extend_schema(parameters=[LedgerQuery], responses=page_shape(LedgerLine))
    def get(self, request: Request, character_id: UUID) -> Response:
        """Newest first."""
        _, character = controlled_at(request, character_id)
        standing, pages = standing_of(character), Pages()
        account = {
            "own": character.karma,
            "advancement": standing.savings,
            "pool": standing.pool.account if standing.pool else None,
        }[valid(LedgerQuery, request.query_params)["account"]]
        lines = pages.cut(request, selectors.ledger_of(account) if account else [])
        return pages.reply(LedgerLine(lines, many=True).data)


class WaitingView(APIView):
    @extend_schema(responses=page_shape(WaitingShape))
    def get(self, request: Request, campaign_id: UUID) -> Response:
        """Approvals and loan payments that wait for this user."""
        waiting = waiting_for(seat_at(request, campaign_id))
        return listed(WaitingShape, [{"text": text, "url": url} for text, url in waiting])
