from uuid import UUID

from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from campaigns.api.support import Line, Shape, page_before, valid
from campaigns.api.views import JournalEntry
from campaigns.seats import seat_at
from uhweb.journal.search import Show, find


class JournalQuery(Shape):
    q = Line(default="", allow_blank=True, help_text="Words that must all be in its sentences.")
    show = serializers.ChoiceField(Show.choices[1:], default="")
    about = serializers.UUIDField(default=None, help_text="A character whose sheet you may read.")
    by = Line(max_length=150, default="", help_text="The name of whoever made it.")
    before = serializers.UUIDField(default=None, help_text="Only entries older than this one.")


class JournalPage(Shape):
    results = JournalEntry(many=True)
    next = serializers.URLField(allow_null=True)
    complete = serializers.BooleanField(help_text="If false, ask again to search further back.")


class JournalView(APIView):
    @extend_schema(parameters=[JournalQuery], responses=JournalPage)
    def get(self, request: Request, campaign_id: UUID) -> Response:
        """What you may see of the journal, newest first."""
        found = find(seat_at(request, campaign_id), **valid(JournalQuery, request.query_params))
        following = found.more and page_before(request, found.more)
        page = {"results": found.stories, "next": following, "complete": found.complete}
        return Response(JournalPage(page).data)
