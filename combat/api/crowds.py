from uuid import UUID

from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from campaigns.api.form_shapes import FormShape
from campaigns.api.support import Line, valid
from combat.access import fighter_at, judged_at
from combat.api.shapes import EncounterReply, encounter_reply
from combat.encounters.combatants import MAX_COPIES
from combat.encounters.crowds import Crowd, add_crowd, set_plight
from combat.encounters.forms import PlightForm, plight_from


class PlightShape(FormShape):
    """The roll that a rescue needs. With no `stat`, it needs none."""

    form = PlightForm


class NewCrowd(PlightShape):
    count = serializers.IntegerField(min_value=1, max_value=MAX_COPIES, default=1)
    name = Line(allow_blank=True, default="", help_text="What each is called, before a number.")
    hidden = serializers.BooleanField(default=False)
    area = Line(allow_blank=True, default="", help_text="On a map, such as B2.")


class AddedReply(EncounterReply):
    added = serializers.ListField(child=serializers.UUIDField(), help_text="The new combatants.")


class CrowdsView(APIView):
    @extend_schema(request=NewCrowd, responses={201: AddedReply})
    def post(self, request: Request, encounter_id: UUID) -> Response:
        """Adds bystanders who have no sheet on the roster. `added` lists the new ids."""
        seat, data = judged_at(request, encounter_id), valid(NewCrowd, request.data)
        own = {name: data[name] for name in ("count", "name", "hidden", "area")}
        crowd = Crowd(plight=plight_from(data), **own)
        added = add_crowd(seat=seat, encounter_id=encounter_id, crowd=crowd)
        return Response(encounter_reply(seat, encounter_id) | {"added": added}, status=201)


class PlightView(APIView):
    @extend_schema(request=PlightShape, responses=EncounterReply)
    def put(self, request: Request, combatant_id: UUID) -> Response:
        """Sets the roll that it takes to rescue a bystander, and the rest of their crowd."""
        seat, table, _ = fighter_at(request, combatant_id)
        seat.require_judge()
        key, plight = table.encounter.pk, plight_from(valid(PlightShape, request.data))
        set_plight(seat=seat, encounter_id=key, combatant_id=combatant_id, plight=plight)
        return Response(encounter_reply(seat, key))
