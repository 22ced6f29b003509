from uuid import UUID

from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from campaigns.api.support import Line, Shape, valid
from characters.access import controlled_at
from characters.favors.services import Favor, ask_favor
from characters.rolls.api import RollReply, edges_field, roll_reply, shift_field
from rules.favors import POPULARITY_AS, SHIFTS, Disposition
from rules.web.fields import OptionalDie


class NewFavor(Shape):
    identity = serializers.ChoiceField(list(POPULARITY_AS), required=False)
    contact = Line(required=False, help_text="The id of a contact on the sheet.")
    npc = serializers.UUIDField(required=False)
    organization = serializers.UUIDField(required=False, help_text="One of the world’s.")
    disposition = serializers.ChoiceField(list(Disposition), required=False)
    opposite = serializers.BooleanField(default=False, help_text="Opposite Popularity.")
    modifiers = serializers.ListField(
        child=serializers.ChoiceField(list(SHIFTS)), max_length=len(SHIFTS), default=list
    )
    override = serializers.BooleanField(default=False, help_text="Judge only: ask a hostile.")
    shift = shift_field()
    edges = edges_field()
    purpose = Line(allow_blank=True, default="")
    die = OptionalDie()


class FavorsView(APIView):
    @extend_schema(request=NewFavor, responses=RollReply)
    def post(self, request: Request, character_id: UUID) -> Response:
        """Asks a favor: by default as a hero, of someone neutral."""
        seat, _ = controlled_at(request, character_id)
        favor = Favor(**valid(NewFavor, request.data))
        entry = ask_favor(seat=seat, character_id=character_id, favor=favor)
        return roll_reply(seat, character_id, entry)
