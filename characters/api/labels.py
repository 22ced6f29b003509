from uuid import UUID

from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from campaigns.api.support import Line, Shape, valid
from characters.access import kept_at
from characters.api.shapes import CharacterReply
from characters.api.views import reply_with
from characters.roster.services import MOST_TAGS, set_labels


class NewLabels(Shape):
    team = Line(allow_blank=True, default="")
    tags = serializers.ListField(child=Line(), max_length=MOST_TAGS, default=list)


class LabelsView(APIView):
    @extend_schema(request=NewLabels, responses=CharacterReply)
    def put(self, request: Request, character_id: UUID) -> Response:
        """Sets the team and the tags."""
        seat, _ = kept_at(request, character_id)
        set_labels(seat=seat, character_id=character_id, **valid(NewLabels, request.data))
        return reply_with(seat, character_id)
