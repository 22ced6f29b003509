from uuid import UUID

from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from campaigns.api.support import PageQuery, Pages, Shape, page_shape, valid
from campaigns.seats import seat_at
from uhweb.sharing import services
from uhweb.sharing.selectors import links_of


class NewShareLink(Shape):
    character = serializers.UUIDField(
        source="character_id", default=None, allow_null=True, help_text="Default: the roster."
    )


class ShareLinkReply(NewShareLink):
    id = serializers.UUIDField()
    path = serializers.CharField(source="get_absolute_url")


class LinksView(APIView):
    @extend_schema(parameters=[PageQuery], responses=page_shape(ShareLinkReply))
    def get(self, request: Request, campaign_id: UUID) -> Response:
        """The read-only links: all for a Judge, and for a player those to their heroes."""
        seat, pages = seat_at(request, campaign_id), Pages()
        return pages.reply(ShareLinkReply(pages.cut(request, links_of(seat)), many=True).data)

    @extend_schema(request=NewShareLink, responses={201: ShareLinkReply})
    def post(self, request: Request, campaign_id: UUID) -> Response:
        """Shares a sheet that you may edit or, for a Judge, the roster."""
        seat = seat_at(request, campaign_id)
        link = services.share(seat=seat, **valid(NewShareLink, request.data))
        return Response(ShareLinkReply(link).data, status=201)


class LinkView(APIView):
    @extend_schema(responses={204: None})
    def delete(self, request: Request, campaign_id: UUID, link_id: UUID) -> Response:
        """Revokes it for good."""
        services.revoke(seat=seat_at(request, campaign_id), link_id=link_id)
        return Response(status=204)
