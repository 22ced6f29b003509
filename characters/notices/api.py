from uuid import UUID

from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from campaigns.api.support import PageQuery, Pages, Shape, page_shape
from campaigns.seats import seat_at
from characters.access import character_at
from characters.notices import selectors, services


class NoticeShape(Shape):
    id = serializers.UUIDField()
    character = serializers.UUIDField(source="character_id")
    text = serializers.CharField()


class NoticesView(APIView):
    @extend_schema(parameters=[PageQuery], responses=page_shape(NoticeShape))
    def get(self, request: Request, campaign_id: UUID) -> Response:
        """What you have yet to read about your heroes, such as a request that was turned down."""
        pages = Pages()
        notices = pages.cut(request, selectors.notices_for(seat_at(request, campaign_id)))
        return pages.reply(NoticeShape(notices, many=True).data)


class NoticeView(APIView):
    @extend_schema(responses={204: None})
    def delete(self, request: Request, character_id: UUID, notice_id: UUID) -> Response:
        """Dismisses it."""
        seat, _ = character_at(request, character_id)
        services.dismiss(seat=seat, character_id=character_id, notice_id=notice_id)
        return Response(status=204)
