from typing import Any
from uuid import UUID

from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from campaigns.api.form_shapes import FormShape
from campaigns.api.support import Line, PageQuery, Pages, Shape, page_shape, valid
from campaigns.seats import seat_at
from characters.access import controlled_at, controls
from rules.week import PURSUITS
from stories.week.forms import PickForm
from stories.week.selectors import Week, team_weeks, weeks_of
from stories.week.services import MOST_KARMA, MOST_POPULARITY, pick_week


class NewPick(FormShape):
    form = PickForm

    pursuit = serializers.ChoiceField(
        list(PURSUITS), allow_blank=True, help_text="Blank takes the pick back."
    )


class WeekSettlement(Shape):
    character = serializers.UUIDField()
    version = Line(required=False, help_text="The pick’s. 409 if it has changed.")
    missed = serializers.BooleanField(default=False, help_text="Of a commitment.")
    karma = serializers.IntegerField(min_value=-MOST_KARMA, max_value=MOST_KARMA, required=False)
    popularity = serializers.IntegerField(
        min_value=-MOST_POPULARITY, max_value=MOST_POPULARITY, required=False
    )


class WeekReply(Shape):
    character = serializers.UUIDField()
    name = serializers.CharField()
    pursuit = serializers.CharField(allow_null=True)
    karma = serializers.IntegerField(help_text="What the rules give for it.")
    popularity = serializers.IntegerField()
    lead = serializers.UUIDField(allow_null=True)
    detail = serializers.CharField(help_text="For the hero’s player and the Judge.")
    version = serializers.CharField(required=False, help_text="Likewise.")


def week_reply(week: Week, *, own: bool = True) -> Any:
    offer = week.chosen
    reply = {
        "character": week.hero.pk,
        "name": week.hero.name,
        "pursuit": offer and offer.pursuit.key,
        "karma": offer.karma if offer else 0,
        "popularity": offer.popularity if offer else 0,
        "lead": week.lead and week.lead.pk,
        "detail": week.detail,
    }
    return WeekReply(reply | ({"version": week.version} if own else {})).data


class WeeksView(APIView):
    @extend_schema(parameters=[PageQuery], responses=page_shape(WeekReply))
    def get(self, request: Request, campaign_id: UUID) -> Response:
        """What each hero will do. The Judge settles them in the request that moves the clock."""
        seat, pages = seat_at(request, campaign_id), Pages()
        weeks = pages.cut(request, team_weeks(seat))
        return pages.reply([week_reply(w, own=controls(seat, w.hero)) for w in weeks])


class WeekView(APIView):
    @extend_schema(request=NewPick, responses=WeekReply)
    def put(self, request: Request, character_id: UUID) -> Response:
        seat, hero = controlled_at(request, character_id)
        pick_week(seat=seat, character_id=character_id, **valid(NewPick, request.data))
        return Response(week_reply(weeks_of(seat, [hero])[0]))
