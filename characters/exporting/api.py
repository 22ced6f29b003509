from collections.abc import Sequence
from uuid import UUID

from django.http import HttpResponse
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import OpenApiParameter, extend_schema
from rest_framework.request import Request
from rest_framework.views import APIView

from campaigns.seats import seat_at
from characters.access import character_at
from characters.exporting.files import FOR_A_CHARACTER, FOR_A_ROSTER, download, media_types
from characters.exporting.sheets import sheet_for, sheets_for


def _files(offered: Sequence[str]) -> dict[tuple[int, str], OpenApiTypes]:
    return {
        (200, kind): OpenApiTypes.OBJECT if kind == "application/json" else OpenApiTypes.BINARY
        for kind in media_types(offered)
    }


class CharacterView(APIView):
    @extend_schema(
        parameters=[OpenApiParameter("as", enum=FOR_A_CHARACTER)], responses=_files(FOR_A_CHARACTER)
    )
    def get(self, request: Request, character_id: UUID) -> HttpResponse:
        """The character as JSON, which is the default, or as a stat block."""
        sheet = sheet_for(*character_at(request, character_id))
        extension = request.query_params.get("as", "json")
        return download([sheet], sheet.name, extension, FOR_A_CHARACTER)


class RosterView(APIView):
    @extend_schema(
        parameters=[OpenApiParameter("as", enum=FOR_A_ROSTER)], responses=_files(FOR_A_ROSTER)
    )
    def get(self, request: Request, campaign_id: UUID) -> HttpResponse:
        """Every sheet that you may read, as CSV by default."""
        seat = seat_at(request, campaign_id)
        extension = request.query_params.get("as", "csv")
        return download(sheets_for(seat), seat.campaign.name, extension, FOR_A_ROSTER)
