from uuid import UUID

from django.http import Http404
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from campaigns.api.support import Line, PageQuery, Pages, Shape, page_shape, valid
from campaigns.seats import seat_at
from rules.web.base import listed
from stories.mentions.reading import backlinks
from stories.search.selectors import find, listings
from stories.subjects import SUBJECTS


class CampaignSearch(PageQuery):
    q = Line(allow_blank=True, default="", help_text="Words, in any case, with or without accents.")


class Found(Shape):
    id = serializers.UUIDField()
    kind = serializers.CharField(help_text="Such as `character`, `world` or `note`.")
    type = serializers.CharField(source="label", help_text="In words, such as “Place”.")
    name = serializers.CharField()
    url = serializers.CharField(help_text="Of its page.")
    where = serializers.CharField(help_text="Which of its texts, where it has several.")
    excerpt = serializers.CharField()


class CampaignSearchView(APIView):
    @extend_schema(parameters=[CampaignSearch], responses=page_shape(Found))
    def get(self, request: Request, campaign_id: UUID) -> Response:
        """All that you may see with every word in its name or texts. Names come first."""
        seat, pages = seat_at(request, campaign_id), Pages()
        hits = pages.cut(request, find(seat, valid(CampaignSearch, request.query_params)["q"]))
        return pages.reply(Found(listings(seat, hits), many=True).data)


class MentionsView(APIView):
    @extend_schema(responses=page_shape(Found))
    def get(self, request: Request, campaign_id: UUID, row_id: UUID) -> Response:
        """What links to a character, an entry of the world or a scene, in texts you may read."""
        seat = seat_at(request, campaign_id)
        if not any(subject.among(seat, [row_id]).exists() for subject in SUBJECTS):
            raise Http404
        return listed(Found, backlinks(seat, row_id))
