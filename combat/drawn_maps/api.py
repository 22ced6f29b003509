from uuid import UUID

from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from campaigns.api.form_shapes import FormShape
from campaigns.api.support import valid
from combat.access import judged_at
from combat.drawn_maps.services import use_drawn_map
from combat.drawn_maps.views import DrawnMapForm
from combat.maps.api import MapReply, map_reply


class DrawnMapChoice(FormShape):
    form = DrawnMapForm


class DrawnMapView(APIView):
    @extend_schema(request=DrawnMapChoice, responses=MapReply)
    def put(self, request: Request, encounter_id: UUID) -> Response:
        """Lays out a drawn map, with its things, in place of any other. Judge only."""
        seat = judged_at(request, encounter_id)
        use_drawn_map(seat=seat, encounter_id=encounter_id, **valid(DrawnMapChoice, request.data))
        return map_reply(seat, encounter_id)
