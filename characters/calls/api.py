from uuid import UUID

from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from campaigns.api.support import Line, PageQuery, Pages, Shape, page_shape, valid
from campaigns.seats import Seat, judge_at, seat_at
from characters.api.fields import DieField, RankField
from characters.calls import selectors, services
from characters.rolls.api import edges_field, shift_field
from rules.stats import Stat

STATS = list(Stat)


class NewCall(Shape):
    stat = serializers.ChoiceField(STATS)
    heroes = serializers.ListField(
        child=serializers.UUIDField(),
        max_length=services.MOST_HEROES,
        required=False,
        help_text="Default: all who are here tonight.",
    )
    shift = shift_field()
    intensity = RankField(default=None, allow_null=True)
    purpose = Line(allow_blank=True, default="")
    secret = serializers.BooleanField(default=False, help_text="Rolls at once, unseen.")


class CallAnswer(Shape):
    hero = serializers.UUIDField()
    edges = edges_field()
    karma = serializers.BooleanField(default=False, help_text="Then spend it at `rolls/karma/`.")
    die = DieField()


class CallResult(Shape):
    hero = serializers.UUIDField(source="hero.pk")
    name = serializers.CharField(source="hero.name")
    status = serializers.CharField(help_text="waiting, deciding, succeeded or failed.")
    roll = serializers.UUIDField(allow_null=True)
    color = serializers.CharField(source="badge.color", allow_null=True)
    working = serializers.ListField(child=serializers.CharField())


class CallReply(Shape):
    id = serializers.UUIDField(source="call.pk")
    title = serializers.CharField()
    stat = serializers.CharField()
    purpose = serializers.CharField(source="call.purpose")
    secret = serializers.BooleanField(source="call.secret")
    closed = serializers.BooleanField(source="call.over", help_text="Ended, or an hour old.")
    results = CallResult(source="parts", many=True)


def _reply(seat: Seat, call_id: UUID, status: int = 200) -> Response:
    tally = selectors.tally_of(seat, selectors.call_for(seat, call_id))
    return Response(CallReply(tally).data, status=status)


class CallsView(APIView):
    @extend_schema(parameters=[PageQuery], responses=page_shape(CallReply))
    def get(self, request: Request, campaign_id: UUID) -> Response:
        """The calls for a roll, newest first."""
        seat, pages = seat_at(request, campaign_id), Pages()
        calls = pages.cut(request, selectors.visible_calls(seat))
        return pages.reply(CallReply(selectors.tallies_of(seat, calls), many=True).data)

    @extend_schema(request=NewCall, responses={201: CallReply})
    def post(self, request: Request, campaign_id: UUID) -> Response:
        """Calls for a roll. Judge only."""
        seat = judge_at(request, campaign_id)
        return _reply(
            seat, services.call_for_roll(seat=seat, **valid(NewCall, request.data)).pk, 201
        )


class CallView(APIView):
    @extend_schema(responses=CallReply)
    def get(self, request: Request, call_id: UUID) -> Response:
        return _reply(selectors.call_at(request, call_id)[0], call_id)

    @extend_schema(responses={200: CallReply})
    def delete(self, request: Request, call_id: UUID) -> Response:
        """Ends the call. Its results stay. Judge only."""
        seat, _ = selectors.call_at(request, call_id)
        services.close_call(seat=seat, call_id=call_id)
        return _reply(seat, call_id)


class AnswerCallView(APIView):
    @extend_schema(request=CallAnswer, responses=CallReply)
    def post(self, request: Request, call_id: UUID) -> Response:
        """Rolls for one hero, as their player or the Judge."""
        seat, _ = selectors.call_at(request, call_id)
        services.answer_call(seat=seat, call_id=call_id, **valid(CallAnswer, request.data))
        return _reply(seat, call_id)


class RollTheRestView(APIView):
    @extend_schema(request=None, responses=CallReply)
    def post(self, request: Request, call_id: UUID) -> Response:
        """Rolls for all who have not. Judge only."""
        seat, _ = selectors.call_at(request, call_id)
        services.roll_for_the_rest(seat=seat, call_id=call_id)
        return _reply(seat, call_id)
