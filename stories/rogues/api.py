from typing import Any
from uuid import UUID

from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from campaigns.api.support import PageQuery, Pages, Shape, page_shape, valid
from campaigns.seats import Seat, seat_at
from stories.rogues import selectors
from stories.rogues.models import Fate
from stories.rogues.selectors import Rogue
from stories.rogues.services import set_fate


class NewFate(Shape):
    fate = serializers.ChoiceField(Fate.choices)
    was = serializers.ChoiceField(Fate.choices, required=False, help_text="409 if it is no longer.")


class MeetingShape(Shape):
    encounter = serializers.UUIDField(allow_null=True)
    name = serializers.CharField(help_text="The encounter’s.")
    date = serializers.DateField(help_text="In the story.")
    alias = serializers.CharField(help_text="One that the players have since seen through.")
    unmasked = serializers.BooleanField()
    ending = serializers.CharField()


class RogueReply(Shape):
    id = serializers.UUIDField()
    name = serializers.CharField(help_text="As the players know it.")
    masked = serializers.BooleanField()
    fate = serializers.ChoiceField(Fate.choices)
    characters = serializers.ListField(child=serializers.UUIDField(), help_text="If you may know.")
    meetings = MeetingShape(many=True)


def _reply(seat: Seat, rogue: Rogue) -> Any:
    reply = {name: getattr(rogue, name) for name in ("id", "name", "masked", "fate")} | {
        "characters": [sheet.pk for sheet in selectors.sheets_behind(seat, rogue)],
        "meetings": selectors.meetings_told(seat.campaign, rogue),
    }
    return RogueReply(reply).data


class RoguesView(APIView):
    @extend_schema(parameters=[PageQuery], responses=page_shape(RogueReply))
    def get(self, request: Request, campaign_id: UUID) -> Response:
        """The foes whom the players have met, the latest first."""
        seat, pages = seat_at(request, campaign_id), Pages()
        return pages.reply([_reply(seat, r) for r in pages.cut(request, selectors.gallery(seat))])


class RogueView(APIView):
    @extend_schema(responses=RogueReply)
    def get(self, request: Request, rogue_id: UUID) -> Response:
        return Response(_reply(*selectors.rogue_at(request, rogue_id)))

    @extend_schema(request=NewFate, responses=RogueReply)
    def patch(self, request: Request, rogue_id: UUID) -> Response:
        """The Judge's word stands until the heroes next meet them."""
        seat, _ = selectors.rogue_at(request, rogue_id)
        seat.require_judge()
        set_fate(seat=seat, rogue_id=rogue_id, **valid(NewFate, request.data))
        rogue = selectors.rogue_among(selectors.read_gallery(seat.campaign), rogue_id)
        return Response(_reply(seat, rogue))
