from uuid import UUID

from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from campaigns.api.support import Line, Shape, valid
from characters.access import judged_at
from characters.api.shapes import CharacterReply
from characters.api.views import reply_with
from characters.refills.services import refill_item


class NewRefill(Shape):
    item = Line(help_text="The id or name of a power or a piece of gear.")


class RefillView(APIView):
    @extend_schema(request=NewRefill, responses=CharacterReply)
    def post(self, request: Request, character_id: UUID) -> Response:
        """Gives back every spent use of something limited. Judge only."""
        seat, _ = judged_at(request, character_id)
        refill_item(seat=seat, character_id=character_id, **valid(NewRefill, request.data))
        return reply_with(seat, character_id)
