from uuid import UUID

from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from campaigns.api.support import Shape, valid
from campaigns.seats import Seat
from characters.karma.api import AwardShape
from characters.karma.awards import Award
from combat.access import judged_at, table_for
from combat.awards.proposals import MAX_AWARDS, proposals_for
from combat.awards.services import confirm_awards


class FightAwards(Shape):
    awards = serializers.ListField(child=AwardShape(), max_length=MAX_AWARDS)
    awarded = serializers.BooleanField(read_only=True)


def _reply(seat: Seat, encounter_id: UUID) -> Response:
    table = table_for(seat, encounter_id)
    awarded = table.encounter.awarded
    awards = [] if awarded else proposals_for(seat, table)
    return Response(FightAwards({"awards": awards, "awarded": awarded}).data)


class FightAwardsView(APIView):
    @extend_schema(responses=FightAwards)
    def get(self, request: Request, encounter_id: UUID) -> Response:
        """The awards that the fight suggests. Judge only."""
        return _reply(judged_at(request, encounter_id), encounter_id)

    @extend_schema(request=FightAwards, responses=FightAwards)
    def post(self, request: Request, encounter_id: UUID) -> Response:
        """Confirms them, as they are or edited, once the fight has ended."""
        seat = judged_at(request, encounter_id)
        awards = [Award(**award) for award in valid(FightAwards, request.data)["awards"]]
        confirm_awards(seat=seat, encounter_id=encounter_id, awards=awards)
        return _reply(seat, encounter_id)
