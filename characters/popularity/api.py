from uuid import UUID

from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from campaigns.api.support import Line, Shape, page_shape, valid
from characters.access import judged_at
from characters.popularity.services import MAX_CHANGE, Verdict, change_popularity
from rules.build import Identity
from rules.popularity import IDENTITIES, REPUTES
from rules.web.base import listed

REPUTE_KEYS = list(REPUTES)


class PopularityChange(Shape):
    deed = serializers.ChoiceField(REPUTE_KEYS, allow_blank=True, default="")
    amount = serializers.IntegerField(
        min_value=-MAX_CHANGE,
        max_value=MAX_CHANGE,
        allow_null=True,
        default=None,
        help_text="By hand, or in place of the deed's figure.",
    )
    identity = serializers.ChoiceField(IDENTITIES, default=Identity.HERO)
    reason = Line(allow_blank=True, default="")


class SwingShape(Shape):
    identity = serializers.CharField()
    amount = serializers.IntegerField()
    score = serializers.IntegerField(help_text="What it has become.")


class PopularityView(APIView):
    @extend_schema(request=PopularityChange, responses=page_shape(SwingShape))
    def post(self, request: Request, character_id: UUID) -> Response:
        """Raises or lowers Popularity. Judge only."""
        seat, _ = judged_at(request, character_id)
        verdict = Verdict(characters=[character_id], **valid(PopularityChange, request.data))
        return listed(SwingShape, change_popularity(seat=seat, verdict=verdict))
