from typing import Any
from uuid import UUID

from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.parsers import JSONParser, MultiPartParser
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from campaigns.api.support import Line, PageQuery, Pages, Shape, page_shape, valid
from campaigns.seats import Seat, seat_at
from stories.notes import selectors, services
from stories.notes.models import Note, NoteKind
from stories.pictures.fields import PictureUpload
from stories.pictures.services import url_of, webp_from


class NoteText(Shape):
    title = Line()
    text = serializers.CharField(
        max_length=services.TEXT_LENGTH, allow_blank=True, required=False, help_text="Markdown."
    )


class NewNote(NoteText):
    kind = serializers.ChoiceField(NoteKind.choices, default=NoteKind.NIGHT.value)
    shared = serializers.BooleanField(required=False, help_text="Default: unless you are a Judge.")


class NoteEdit(NoteText):
    title = Line(required=False)
    version = Line(help_text="The note’s `version` when you read it.")


class NoteSharing(Shape):
    shared = serializers.BooleanField()


class NoteReply(NewNote):
    id = serializers.UUIDField()
    author = serializers.CharField(source="author.username", allow_null=True)
    time = serializers.DateTimeField()
    version = serializers.CharField()
    picture = serializers.SerializerMethodField(help_text="Its address.")
    on_table = serializers.BooleanField()
    to = serializers.ListField(
        source="holders",
        child=serializers.CharField(),
        required=False,
        help_text="Judges only: the chosen players who have it.",
    )

    def get_picture(self, note: Note) -> str | None:
        return url_of(note) or None


def note_reply(seat: Seat, note: Note) -> dict[str, Any]:
    reply = NoteReply(note)
    if not seat.is_judge:
        del reply.fields["to"]
    return dict(reply.data)


class NotesView(APIView):
    @extend_schema(parameters=[PageQuery], responses=page_shape(NoteReply))
    def get(self, request: Request, campaign_id: UUID) -> Response:
        """The game-night notes and handouts that you may read, newest first."""
        seat, pages = seat_at(request, campaign_id), Pages()
        notes = selectors.visible_notes(seat).prefetch_related("recipients__user")
        return pages.reply([note_reply(seat, note) for note in pages.cut(request, notes)])

    @extend_schema(request=NewNote, responses={201: NoteReply})
    def post(self, request: Request, campaign_id: UUID) -> Response:
        """Any member may write game-night notes, and a Judge clues and handouts."""
        seat = seat_at(request, campaign_id)
        note = services.write_note(seat=seat, **valid(NewNote, request.data))
        return Response(note_reply(seat, note), status=201)


class NoteView(APIView):
    @extend_schema(responses=NoteReply)
    def get(self, request: Request, note_id: UUID) -> Response:
        return Response(note_reply(*selectors.note_at(request, note_id)))

    @extend_schema(request=NoteEdit, responses=NoteReply)
    def patch(self, request: Request, note_id: UUID) -> Response:
        """Answers 409 if the note is no longer as you read it."""
        seat, _ = selectors.note_at(request, note_id)
        note = services.edit_note(seat=seat, note_id=note_id, **valid(NoteEdit, request.data))
        return Response(note_reply(seat, note))

    @extend_schema(responses={204: None})
    def delete(self, request: Request, note_id: UUID) -> Response:
        services.remove_note(seat=selectors.note_at(request, note_id)[0], note_id=note_id)
        return Response(status=204)


class ShareNoteView(APIView):
    @extend_schema(request=NoteSharing, responses=NoteReply)
    def post(self, request: Request, note_id: UUID) -> Response:
        """Shares it with the players, or takes it back. Judge only."""
        seat, _ = selectors.note_at(request, note_id)
        seat.require_judge()
        services.share_note(seat=seat, note_id=note_id, **valid(NoteSharing, request.data))
        return Response(note_reply(seat, selectors.note_for(seat, note_id)))


class NotePictureView(APIView):
    parser_classes = [MultiPartParser, JSONParser]

    @extend_schema(request=PictureUpload, responses=NoteReply)
    def put(self, request: Request, note_id: UUID) -> Response:
        """Judge only."""
        seat, _ = selectors.note_at(request, note_id)
        seat.require_judge()
        webp = webp_from(valid(PictureUpload, request.data)["picture"])
        note = services.set_picture(seat=seat, note_id=note_id, webp=webp)
        return Response(note_reply(seat, note))

    @extend_schema(responses={204: None})
    def delete(self, request: Request, note_id: UUID) -> Response:
        seat, _ = selectors.note_at(request, note_id)
        services.set_picture(seat=seat, note_id=note_id, webp=None)
        return Response(status=204)
