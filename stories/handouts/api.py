from uuid import UUID

from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from campaigns.api.support import Line, PageQuery, Pages, Shape, page_shape, valid
from campaigns.seats import seat_at
from stories.handouts import selectors, services
from stories.notes.api import NoteReply, note_reply
from stories.notes.selectors import note_at, note_for


class Giving(Shape):
    to = serializers.ListField(
        child=Line(max_length=150),
        max_length=100,
        required=False,
        help_text="The usernames of all who are to have it. Left out, it goes to everyone.",
    )


class OnTable(Shape):
    on = serializers.BooleanField(default=True)


class CaseFileView(APIView):
    @extend_schema(parameters=[PageQuery], responses=page_shape(NoteReply))
    def get(self, request: Request, campaign_id: UUID) -> Response:
        """Your clues and handouts, newest first. They are written and edited as notes."""
        seat, pages = seat_at(request, campaign_id), Pages()
        notes = pages.cut(request, selectors.case_file(seat))
        return pages.reply([note_reply(seat, note) for note in notes])


class GiveView(APIView):
    @extend_schema(request=Giving, responses=NoteReply)
    def post(self, request: Request, note_id: UUID) -> Response:
        """Gives a clue or a handout. An empty `to` takes it back. Judge only."""
        seat, _ = note_at(request, note_id)
        seat.require_judge()
        services.give_handout(seat=seat, note_id=note_id, **valid(Giving, request.data))
        return Response(note_reply(seat, note_for(seat, note_id)))


class OnTableView(APIView):
    @extend_schema(request=OnTable, responses=NoteReply)
    def post(self, request: Request, note_id: UUID) -> Response:
        """Puts it on the table view, which gives it to everyone, or takes it off. Judge only."""
        seat, _ = note_at(request, note_id)
        seat.require_judge()
        services.put_on_table(seat=seat, note_id=note_id, **valid(OnTable, request.data))
        return Response(note_reply(seat, note_for(seat, note_id)))
