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
from characters.downtime.services import set_care


class Care(Shape):
    under_care = serializers.BooleanField()


class CareView(APIView):
    @extend_schema(request=Care, responses=CharacterReply)
    def post(self, request: Request, character_id: UUID) -> Response:
        """Medical care doubles healing, and brings back a rank of Endurance a day."""
        seat, _ = controlled_at(request, character_id)
        set_care(seat=seat, character_id=character_id, **valid(Care, request.data))
        return reply_with(seat, character_id)
