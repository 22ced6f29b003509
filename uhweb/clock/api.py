from typing import Any
from uuid import UUID

from drf_spectacular.utils import extend_schema, extend_schema_field
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from campaigns.api.support import Shape, valid
from campaigns.journal.reading import story_of
from campaigns.seats import Seat, judge_at, seat_at, seat_of
from stories.week.api import WeekReply, WeekSettlement, week_reply
from stories.week.selectors import picked_weeks
from stories.week.services import Settlement
from uhweb.clock import selectors, services
from uhweb.clock.passing import MOST_UNITS, UNITS, Move

_LOCAL = "In the story, with no time zone: 2031-05-14T21:40:00."


class ClockMove(Shape):
    amount = serializers.IntegerField(min_value=1, max_value=MOST_UNITS)
    unit = serializers.ChoiceField(list(UNITS))
    unaided = serializers.BooleanField(default=False, help_text="Nobody aids the dying first.")


class ClockOrder(ClockMove):
    week = serializers.ListField(
        child=WeekSettlement(),
        max_length=500,
        default=list,
        help_text="The heroes’ picks that this move settles. The preview lists them.",
    )


# JSON Schema's own `time` must name a zone, and the game's has none.
@extend_schema_field({"type": "string", "pattern": r"^([01]?\d|2[0-3]):[0-5]\d(:[0-5]\d)?$"})
class TimeOfDay(serializers.TimeField):
    pass


class ClockStart(Shape):
    start_date = serializers.DateField()
    start_time = TimeOfDay(help_text="Such as 08:00.")


class ClockReply(ClockStart):
    clock = serializers.IntegerField(help_text="Seconds since the start.")
    date = serializers.CharField(help_text=_LOCAL)


class ClockMoveReply(ClockReply):
    entry = serializers.UUIDField()
    lines = serializers.ListField(child=serializers.CharField())


class ClockPreview(Shape):
    date = serializers.CharField(help_text=_LOCAL)
    lines = serializers.ListField(child=serializers.CharField())
    warnings = serializers.ListField(child=serializers.CharField())
    week = WeekReply(many=True)


def _clock(seat: Seat) -> dict[str, Any]:
    campaign = seat_of(seat.user, seat.campaign.pk).campaign
    return {
        "clock": campaign.clock,
        "date": campaign.game_date.isoformat(),
        "start_date": campaign.starts_at.date(),
        "start_time": campaign.start_time,
    }


class ClockView(APIView):
    @extend_schema(responses=ClockReply)
    def get(self, request: Request, campaign_id: UUID) -> Response:
        return Response(ClockReply(_clock(seat_at(request, campaign_id))).data)

    @extend_schema(request=ClockOrder, responses=ClockMoveReply)
    def post(self, request: Request, campaign_id: UUID) -> Response:
        """Lets time pass. Refused while a fight is running."""
        seat = judge_at(request, campaign_id)
        given = valid(ClockOrder, request.data)
        week = [Settlement(**each) for each in given.pop("week")]
        entry = services.move_clock(seat=seat, move=Move(**given), week=week)
        told = {"entry": entry.pk, "lines": [line.text for line in story_of(seat, entry).lines]}
        return Response(ClockMoveReply(_clock(seat) | told).data)

    @extend_schema(request=ClockStart, responses=ClockReply)
    def put(self, request: Request, campaign_id: UUID) -> Response:
        """Sets the date that the story starts from. No time passes."""
        seat = judge_at(request, campaign_id)
        services.set_start(seat=seat, **valid(ClockStart, request.data))
        return Response(ClockReply(_clock(seat)).data)


class ClockPreviewView(APIView):
    @extend_schema(parameters=[ClockMove], responses=ClockPreview)
    def get(self, request: Request, campaign_id: UUID) -> Response:
        """What a move would do. It changes nothing."""
        seat = judge_at(request, campaign_id)
        preview = selectors.preview_of(seat, Move(**valid(ClockMove, request.query_params)))
        reply = {
            "date": preview.date.isoformat(),
            "lines": [item.line.text for item in preview.items],
            "warnings": preview.warnings,
            "week": [week_reply(week) for week in picked_weeks(seat)],
        }
        return Response(ClockPreview(reply).data)
