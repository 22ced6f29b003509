from uuid import UUID

from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from campaigns.api.form_shapes import DiceShape
from campaigns.api.support import Line, Shape, page_shape, valid
from campaigns.journal.reading import story_of
from characters.access import controlled_at
from characters.bodies import body_of
from characters.powers.forms import QUESTION_LENGTH
from characters.powers.services import use_power
from characters.powers.staging import UseOrder, peaceful_moves
from characters.rolls.api import shift_field
from rules.real_dice import RealDie
from rules.web.base import listed


class UseDice(DiceShape):
    dice = (
        RealDie("power", 100, "The user’s own roll"),
        RealDie("stunt", 100, "A try at a stunt"),
        RealDie("duration", 10, "Turns that it lasts"),
    )


class NewUse(Shape):
    use = Line(max_length=120, help_text="A use's id or name, or its power's name.")
    target = serializers.UUIDField(default=None, allow_null=True, help_text="A character.")
    choice = Line(allow_blank=True, default="", help_text="The ability that a boost raises.")
    question = Line(max_length=QUESTION_LENGTH, allow_blank=True, default="")
    shift = shift_field()
    karma = serializers.BooleanField(default=False, help_text="Spends what success takes.")
    burn_out = serializers.BooleanField(default=False, help_text="Confirms a power's last use.")
    dice = UseDice(required=False)


class UseShape(Shape):
    id = serializers.CharField()
    name = serializers.CharField()
    power = serializers.CharField(source="use.source")


class UseReply(Shape):
    id = serializers.UUIDField(help_text="Of the journal's entry.")
    lines = serializers.ListField(child=serializers.CharField())


class UsesView(APIView):
    @extend_schema(responses=page_shape(UseShape))
    def get(self, request: Request, character_id: UUID) -> Response:
        """What the character's powers can do outside a fight."""
        _, character = controlled_at(request, character_id)
        return listed(UseShape, peaceful_moves(character, body_of(character)))

    @extend_schema(request=NewUse, responses=UseReply)
    def post(self, request: Request, character_id: UUID) -> Response:
        """Heals, boosts or finds something out. The Judge's answer comes to `inquiries/`."""
        seat, _ = controlled_at(request, character_id)
        data = valid(NewUse, request.data)
        dice = data.pop("dice", {})
        entry = use_power(seat=seat, character_id=character_id, order=UseOrder(**data), dice=dice)
        lines = [line.text for line in story_of(seat, entry).lines]
        return Response(UseReply({"id": entry.pk, "lines": lines}).data)
