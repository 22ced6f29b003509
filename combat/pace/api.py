from uuid import UUID

from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from campaigns.api.form_shapes import FormShape
from campaigns.api.support import valid
from combat.access import encounter_for, judged_at
from combat.api.shapes import EncounterReply, encounter_reply
from combat.pace import services
from combat.pace.views import PaceForm


class Pace(FormShape):
    form = PaceForm


class PlayFoesView(APIView):
    @extend_schema(request=None, responses=EncounterReply)
    def post(self, request: Request, encounter_id: UUID) -> Response:
        """Plays each NPC's default action until a hero is up or a question is open. One undo."""
        seat = judged_at(request, encounter_id)
        services.play_foes(seat=seat, encounter_id=encounter_id)
        return Response(encounter_reply(seat, encounter_id))


class PaceView(APIView):
    @extend_schema(responses=Pace)
    def get(self, request: Request, encounter_id: UUID) -> Response:
        encounter = encounter_for(judged_at(request, encounter_id), encounter_id)
        return Response({"unasked": encounter.foes_play_themselves})

    @extend_schema(request=Pace, responses=EncounterReply)
    def put(self, request: Request, encounter_id: UUID) -> Response:
        """Whether the foes play themselves after every action."""
        seat = judged_at(request, encounter_id)
        unasked = valid(Pace, request.data).get("unasked", False)
        services.set_pace(seat=seat, encounter_id=encounter_id, unasked=unasked)
        return Response(encounter_reply(seat, encounter_id))
