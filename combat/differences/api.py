from typing import Any
from uuid import UUID

from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from campaigns.api.support import Line, Shape, valid
from combat.access import fighter_at
from combat.differences import services
from combat.models import Combatant
from combat.profiles import difference_of
from rules.stats import ABILITIES


class ColumnsShape(Shape):
    """Ranks above the rest, or with a minus below them."""

    def get_fields(self) -> dict[str, Any]:
        most = services.MAX_COLUMNS
        return {
            stat.value: serializers.IntegerField(min_value=-most, max_value=most, default=0)
            for stat in ABILITIES
        }


class DifferenceShape(Shape):
    name = Line(allow_blank=True, default="", help_text="Players see this, and none of the rest.")
    columns = ColumnsShape(required=False)
    health = serializers.IntegerField(
        min_value=0, max_value=services.MAX_HEALTH, default=0, help_text="Added to its maximum."
    )
    gear = serializers.ListField(
        child=Line(),
        max_length=services.MAX_GEAR,
        default=list,
        help_text="Names from the gear catalog, on top of the sheet's.",
    )


def _reply(combatant_id: UUID) -> Response:
    found = difference_of(Combatant.objects.get(pk=combatant_id))
    plain = {"name": found.name, "columns": found.columns, "health": found.health}
    return Response(DifferenceShape(plain | {"gear": [item.name for item in found.gear]}).data)


class DifferenceView(APIView):
    @extend_schema(responses=DifferenceShape)
    def get(self, request: Request, combatant_id: UUID) -> Response:
        """How this copy differs from the rest. Judge only."""
        fighter_at(request, combatant_id)[0].require_judge()
        return _reply(combatant_id)

    @extend_schema(request=DifferenceShape, responses=DifferenceShape)
    def put(self, request: Request, combatant_id: UUID) -> Response:
        """Replaces the whole difference."""
        return self._set(request, combatant_id, request.data)

    @extend_schema(responses={200: DifferenceShape})
    def delete(self, request: Request, combatant_id: UUID) -> Response:
        """Makes it like the rest again."""
        return self._set(request, combatant_id, {})

    def _set(self, request: Request, combatant_id: UUID, data: Any) -> Response:
        seat, table, _ = fighter_at(request, combatant_id)
        seat.require_judge()
        services.set_difference(
            seat=seat,
            encounter_id=table.encounter.pk,
            combatant_id=combatant_id,
            **valid(DifferenceShape, data),
        )
        return _reply(combatant_id)
