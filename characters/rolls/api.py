from typing import Any
from uuid import UUID

from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from campaigns.api.form_shapes import FormShape
from campaigns.api.support import Line, Shape, valid
from campaigns.models import Entry
from campaigns.seats import Seat
from characters.access import character_for, controlled_at
from characters.karma.accounts import reach_of
from characters.rolls import services
from characters.rolls.forms import RollForm
from rules.feats import MAX_SHIFT, Need, Override, Roll
from rules.table import Color
from rules.tries import Training, Try
from rules.web.fields import RankField


def shift_field() -> serializers.IntegerField:
    return serializers.IntegerField(min_value=-MAX_SHIFT, max_value=MAX_SHIFT, default=0)


def edges_field() -> serializers.ListField:
    return serializers.ListField(child=Line(), max_length=50, default=list)


class NewRoll(FormShape):
    form = RollForm

    trait = Line(help_text="An ability (`strength`), a half (`off`), or a power's name or id.")
    edges = edges_field()
    training = serializers.ChoiceField(list(Training), default=Training.NOT_NEEDED)
    intensity = RankField(default=None, allow_null=True)
    need = serializers.ChoiceField(
        [Need.GREEN, Need.YELLOW, Need.RED],
        default=None,
        allow_null=True,
        help_text="The color needed, where there is no intensity.",
    )
    override = serializers.BooleanField(default=False, help_text="Judge only: roll regardless.")
    karma_rate = serializers.IntegerField(min_value=0, max_value=3, default=1)
    buddy = serializers.UUIDField(required=False)
    karma = serializers.BooleanField(default=False, help_text="Declares Karma.")
    secret = serializers.BooleanField(default=False, help_text="Judge only.")
    burn_out = serializers.BooleanField(default=False, help_text="Confirms a power's last use.")


class KarmaSpend(Shape):
    roll = serializers.UUIDField(help_text="The `id` of the roll that is waiting.")
    color = serializers.ChoiceField(list(Color))


class OfferShape(Shape):
    color = serializers.CharField()
    cost = serializers.IntegerField()


class RollReply(Shape):
    id = serializers.UUIDField()
    column = RankField()
    needed = serializers.CharField()
    chance = serializers.IntegerField()
    die = serializers.IntegerField(allow_null=True)
    karma = serializers.IntegerField()
    color = serializers.CharField(allow_null=True)
    success = serializers.BooleanField(allow_null=True, help_text="Null while Karma is awaited.")
    offers = OfferShape(many=True)


def roll_reply(seat: Seat, character_id: UUID, entry: Entry) -> Response:
    event = services.rolled_in(entry)
    roll = event.roll if isinstance(event.roll, Roll) else None
    feat = roll.feat if roll else event.unrolled
    assert feat is not None
    character = character_for(seat, character_id)
    waiting = services.open_roll_of(character) if event.success is None else None
    reply: dict[str, Any] = {
        "id": entry.group,
        "column": feat.column,
        "needed": feat.need,
        "chance": feat.chance(),
        "die": roll and roll.die,
        "karma": roll.karma if roll else 0,
        "color": roll and roll.color,
        "success": event.success,
        "offers": waiting.offers(reach_of(character).total) if waiting else (),
    }
    return Response(RollReply(reply).data)


class RollsView(APIView):
    @extend_schema(request=NewRoll, responses=RollReply)
    def post(self, request: Request, character_id: UUID) -> Response:
        """Rolls from the sheet. If `offers` come back, choose one with `rolls/karma/`."""
        seat, _ = controlled_at(request, character_id)
        data = valid(NewRoll, request.data)
        override = Override(data.pop("karma_rate"))
        attempt = Try(
            edges=tuple(data.pop("edges")),
            override=override if data.pop("override") else None,
            **{key: data.pop(key) for key in ("trait", "shift", "training", "intensity", "need")},
        )
        order = services.RollOrder(attempt=attempt, **data)
        entry = services.roll(seat=seat, character_id=character_id, order=order)
        return roll_reply(seat, character_id, entry)


class SpendKarmaView(APIView):
    @extend_schema(request=KarmaSpend, responses=RollReply)
    def post(self, request: Request, character_id: UUID) -> Response:
        seat, _ = controlled_at(request, character_id)
        data = valid(KarmaSpend, request.data)
        entry = services.spend_karma(
            seat=seat, character_id=character_id, roll_id=data["roll"], color=data["color"]
        )
        return roll_reply(seat, character_id, entry)
