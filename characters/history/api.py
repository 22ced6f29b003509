from uuid import UUID

from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from campaigns.api.support import Shape, page_before, page_shape, valid
from characters.access import kept_at
from characters.api.shapes import CharacterReply
from characters.api.views import reply_with
from characters.history.selectors import history_of
from characters.history.services import restore_version


class HistoryQuery(Shape):
    before = serializers.UUIDField(default=None)


class SectionChange(Shape):
    section = serializers.CharField(source="section.key")
    before = serializers.ListField(child=serializers.CharField())
    after = serializers.ListField(child=serializers.CharField())


class SheetPurchase(Shape):
    text = serializers.CharField()
    price = serializers.IntegerField(allow_null=True, help_text="In Karma. Null for gear.")


class SheetVersion(Shape):
    id = serializers.UUIDField()
    actor = serializers.CharField()
    time = serializers.DateTimeField()
    first = serializers.BooleanField()
    restorable = serializers.BooleanField()
    changes = SectionChange(source="differences", many=True)
    bought = SheetPurchase(allow_null=True)
    approved_by = serializers.CharField()
    keeps = SheetPurchase(many=True, help_text="Bought since. Restoring this version keeps them.")
    leaves_out = SheetPurchase(many=True, help_text="Undone since, so they do not come back.")


class HistoryView(APIView):
    @extend_schema(parameters=[HistoryQuery], responses=page_shape(SheetVersion))
    def get(self, request: Request, character_id: UUID) -> Response:
        """Who changed what, newest first. For the character’s player and the Judge."""
        seat, character = kept_at(request, character_id)
        versions, more = history_of(seat, character, **valid(HistoryQuery, request.query_params))
        link = more and page_before(request, more)
        return Response({"results": SheetVersion(versions, many=True).data, "next": link})


class RestoreView(APIView):
    @extend_schema(request=None, responses=CharacterReply)
    def post(self, request: Request, character_id: UUID, version_id: UUID) -> Response:
        """Brings back that version’s name, build and biography. Purchases made since stay."""
        seat, _ = kept_at(request, character_id)
        restore_version(seat=seat, character_id=character_id, version_id=version_id)
        return reply_with(seat, character_id)
