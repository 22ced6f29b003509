from uuid import UUID

from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from campaigns.api.support import Shape, valid
from characters.access import controlled_at
from characters.api.shapes import CharacterReply
from characters.api.views import reply_with
from characters.attendance.services import set_here_tonight


class Attendance(Shape):
    here = serializers.BooleanField()


class HereTonightView(APIView):
    @extend_schema(request=Attendance, responses=CharacterReply)
    def post(self, request: Request, character_id: UUID) -> Response:
        """A hero who is away is left out of new fights, questions, calls and team awards."""
        seat, _ = controlled_at(request, character_id)
        set_here_tonight(seat=seat, character_id=character_id, **valid(Attendance, request.data))
        return reply_with(seat, character_id)
