from uuid import UUID

from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from campaigns.api.support import Shape, page_shape, valid
from campaigns.seats import Seat
from characters.karma.api import AwardShape
from characters.karma.awards import Award
from characters.popularity.api import PopularityChange
from characters.popularity.services import Verdict
from combat.access import judged_at, table_at, table_for
from combat.awards.earnings import earnings_of
from combat.awards.proposals import MAX_AWARDS, Ending, ending_for
from combat.awards.services import confirm_awards, totals_for
from rules.awards import CRIMES
from rules.combat.actions import Finish
from rules.web.base import listed

_HIDDEN = "The name of a foe whom players cannot see. Such a line is proposed for nobody."


class KarmaLine(AwardShape):
    hidden_foe = serializers.CharField(read_only=True, help_text=_HIDDEN)


class PopularityLine(PopularityChange):
    characters = serializers.ListField(child=serializers.UUIDField(), max_length=500)
    hidden_foe = serializers.CharField(read_only=True, help_text=_HIDDEN)


class ReasonShape(Shape):
    reason = serializers.CharField()
    karma = serializers.IntegerField()
    from_pool = serializers.IntegerField()
    popularity = serializers.IntegerField()
    identity = serializers.CharField(allow_null=True, help_text="Whose Popularity moved.")


class EarningsShape(Shape):
    character = serializers.UUIDField(source="hero.pk")
    name = serializers.CharField(source="hero.name")
    karma = serializers.IntegerField()
    popularity = serializers.IntegerField()
    reasons = ReasonShape(many=True)


class CrimeShape(Shape):
    crime = serializers.ChoiceField(
        list(CRIMES), allow_blank=True, required=False, help_text="What the heroes can stop."
    )


class FightAwards(CrimeShape):
    """A line whose `characters` is empty is unticked, and gives nothing."""

    awards = serializers.ListField(child=KarmaLine(), max_length=MAX_AWARDS)
    popularity = serializers.ListField(child=PopularityLine(), max_length=MAX_AWARDS, default=list)
    finish = serializers.BooleanField(
        default=False, write_only=True, help_text="End the fight in the same step."
    )
    stabilize = serializers.BooleanField(
        default=True, write_only=True, help_text="With `finish`: stop the dying."
    )
    totals = EarningsShape(many=True, read_only=True, help_text="What the lines come to.")
    awarded = serializers.BooleanField(read_only=True)


def _reply(seat: Seat, encounter_id: UUID, crime: str | None = None) -> Response:
    table = table_for(seat, encounter_id)
    awarded = table.encounter.awarded
    ending = Ending([], [], []) if awarded else ending_for(seat, table, crime)
    awards = [*ending.crime, *ending.deeds]
    reply = {
        "crime": table.encounter.crime if crime is None or awarded else crime,
        "awards": awards,
        "popularity": ending.popularity,
        "totals": earnings_of(seat, table) or totals_for(seat, table, awards, ending.popularity),
        "awarded": awarded,
    }
    return Response(FightAwards(reply).data)


class FightAwardsView(APIView):
    @extend_schema(parameters=[CrimeShape], responses=FightAwards)
    def get(self, request: Request, encounter_id: UUID) -> Response:
        """What the fight suggests, as if it ended now. Judge only."""
        seat = judged_at(request, encounter_id)
        return _reply(seat, encounter_id, valid(CrimeShape, request.query_params).get("crime"))

    @extend_schema(request=FightAwards, responses=FightAwards)
    def post(self, request: Request, encounter_id: UUID) -> Response:
        """Confirms the lines, as they are or edited, once for each fight."""
        seat, data = judged_at(request, encounter_id), valid(FightAwards, request.data)
        confirm_awards(
            seat=seat,
            encounter_id=encounter_id,
            awards=[Award(**line) for line in data["awards"]],
            popularity=[Verdict(**line) for line in data["popularity"]],
            crime=data.get("crime"),
            finish=Finish(stabilize=data["stabilize"]) if data["finish"] else None,
        )
        return _reply(seat, encounter_id)


class EarningsView(APIView):
    @extend_schema(responses=page_shape(EarningsShape))
    def get(self, request: Request, encounter_id: UUID) -> Response:
        """What each hero earned and why. Empty until the Judge has settled the fight."""
        return listed(EarningsShape, earnings_of(*table_at(request, encounter_id)))
