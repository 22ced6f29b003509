from uuid import UUID

from drf_spectacular.utils import extend_schema
from rest_framework import serializers, status
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from campaigns.api.support import Line, Shape, page_shape, valid
from characters.access import controlled_at, judged_at
from characters.karma.api import Decision
from characters.rolls.api import RollReply, roll_reply, shift_field
from characters.stunts import services
from characters.stunts.effects import MOST_COLUMNS_DOWN
from characters.stunts.selectors import progress_of, stunts_of
from rules.web.base import listed
from rules.web.fields import OptionalDie


class NewStunt(Shape):
    power = Line(help_text="A power's name or id.")
    name = Line()
    like = Line(allow_blank=True, default="", help_text="A catalog power whose effect it has.")
    columns = serializers.IntegerField(
        min_value=-MOST_COLUMNS_DOWN, max_value=0, default=-1, help_text="That effect's shift."
    )


class StuntShape(Shape):
    id = serializers.UUIDField(source="stunt.id")
    power = serializers.CharField(source="stunt.power_name")
    name = serializers.CharField(source="stunt.name")
    allowed = serializers.BooleanField(source="stunt.allowed")
    attempts = serializers.IntegerField(source="stunt.attempts")
    mastered = serializers.BooleanField(source="stunt.mastered")
    needed = serializers.CharField()
    effect = serializers.CharField(help_text="Blank where that is the Judge's call.")


class StuntAttempt(Shape):
    shift = shift_field()
    karma = serializers.BooleanField(default=False, help_text="Declares Karma beyond the 100.")
    burn_out = serializers.BooleanField(default=False, help_text="Confirms a power's last use.")
    number = serializers.IntegerField(
        default=None, allow_null=True, help_text="Which try this is. Any but the next is refused."
    )
    die = OptionalDie()


class StuntsView(APIView):
    @extend_schema(responses=page_shape(StuntShape))
    def get(self, request: Request, character_id: UUID) -> Response:
        seat, character = controlled_at(request, character_id)
        edition = seat.campaign.edition
        return listed(StuntShape, [progress_of(stunt, edition) for stunt in stunts_of(character)])

    @extend_schema(request=NewStunt, responses={201: StuntShape})
    def post(self, request: Request, character_id: UUID) -> Response:
        """Proposes a stunt."""
        seat, _ = controlled_at(request, character_id)
        data = valid(NewStunt, request.data)
        stunt = services.propose_stunt(seat=seat, character_id=character_id, **data)
        reply = StuntShape(progress_of(stunt, seat.campaign.edition))
        return Response(reply.data, status.HTTP_201_CREATED)


class StuntView(APIView):
    @extend_schema(request=Decision, responses={204: None})
    def patch(self, request: Request, character_id: UUID, stunt_id: UUID) -> Response:
        """Allows a stunt or turns it down. Judge only."""
        seat, _ = judged_at(request, character_id)
        data = valid(Decision, request.data)
        services.decide_stunt(seat=seat, character_id=character_id, stunt_id=stunt_id, **data)
        return Response(status=status.HTTP_204_NO_CONTENT)

    @extend_schema(responses={204: None})
    def delete(self, request: Request, character_id: UUID, stunt_id: UUID) -> Response:
        seat, _ = controlled_at(request, character_id)
        services.drop_stunt(seat=seat, character_id=character_id, stunt_id=stunt_id)
        return Response(status=status.HTTP_204_NO_CONTENT)


class AttemptsView(APIView):
    @extend_schema(request=StuntAttempt, responses=RollReply)
    def post(self, request: Request, character_id: UUID, stunt_id: UUID) -> Response:
        """Tries the stunt, for 100 Karma."""
        seat, _ = controlled_at(request, character_id)
        data = valid(StuntAttempt, request.data)
        entry = services.try_stunt(seat=seat, character_id=character_id, stunt_id=stunt_id, **data)
        return roll_reply(seat, character_id, entry)
