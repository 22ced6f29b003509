from typing import Any
from uuid import UUID

from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.parsers import JSONParser, MultiPartParser
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from campaigns.api.form_shapes import FormShape
from campaigns.api.support import Line, PageQuery, Pages, Partial, Shape, page_shape, valid
from campaigns.errors import Refusal
from campaigns.journal.writing import writing
from campaigns.seats import Seat, judge_at, seat_at
from stories.pictures.fields import PictureUpload
from stories.pictures.services import url_of, webp_from
from stories.world import selectors, services
from stories.world.models import WRITTEN, WorldEntry, WorldKind
from stories.world.views import NewEntryForm, RemarkForm, WordsForm


class NewWorldEntry(FormShape):
    form = NewEntryForm
    kind = serializers.ChoiceField(WorldKind.choices)


class WorldEntryEdit(Partial, FormShape):
    form = WordsForm
    name = Line(required=False)
    shared = serializers.BooleanField(required=False)
    closed = serializers.BooleanField(required=False, help_text="Of a lead.")
    version = Line(required=False, help_text="As you read it. Needed to change a name or a text.")


class WorldQuery(PageQuery):
    kind = serializers.ChoiceField(WorldKind.choices, required=False)


class WorldEntryReply(Shape):
    id = serializers.UUIDField()
    kind = serializers.ChoiceField(WorldKind.choices)
    name = serializers.CharField()
    text = serializers.CharField()
    picture = serializers.CharField(allow_null=True, help_text="Its address.")
    shared = serializers.BooleanField()
    closed = serializers.BooleanField()
    secret_text = serializers.CharField(required=False, help_text="Judges only.")
    version = serializers.CharField(required=False, help_text="Judges only.")


class NewRemark(FormShape):
    form = RemarkForm


class RemarkEdit(NewRemark):
    version = Line(help_text="The note’s `version` when you read it.")


class RemarkReply(Shape):
    id = serializers.UUIDField()
    author = serializers.CharField(source="author_name")
    text = serializers.CharField()
    time = serializers.DateTimeField(source="created_at")
    version = serializers.CharField()


def _reply(seat: Seat, entry: WorldEntry) -> dict[str, Any]:
    told = ["id", "kind", "name", "text", "shared", "closed"]
    told += ["secret_text", "version"] if seat.is_judge else []
    values = {name: getattr(entry, name) for name in told}
    return dict(WorldEntryReply(values | {"picture": url_of(entry) or None}).data)


class WorldView(APIView):
    @extend_schema(parameters=[WorldQuery], responses=page_shape(WorldEntryReply))
    def get(self, request: Request, campaign_id: UUID) -> Response:
        """The places, organizations and leads that you may see, by name."""
        seat, pages = seat_at(request, campaign_id), Pages()
        entries = selectors.visible_entries(seat)
        if kind := valid(WorldQuery, request.query_params).get("kind"):
            entries = entries.filter(kind=kind)
        return pages.reply([_reply(seat, entry) for entry in pages.cut(request, entries)])

    @extend_schema(request=NewWorldEntry, responses={201: WorldEntryReply})
    def post(self, request: Request, campaign_id: UUID) -> Response:
        """Judge only. In either text, `@Name` links a character, a scene or another entry."""
        seat = judge_at(request, campaign_id)
        entry = services.add_entry(seat=seat, **valid(NewWorldEntry, request.data))
        return Response(_reply(seat, entry), status=201)


class WorldEntryView(APIView):
    @extend_schema(responses=WorldEntryReply)
    def get(self, request: Request, world_id: UUID) -> Response:
        return Response(_reply(*selectors.entry_at(request, world_id)))

    @extend_schema(request=WorldEntryEdit, responses=WorldEntryReply)
    def patch(self, request: Request, world_id: UUID) -> Response:
        """Judge only. Answers 409 if a part that you change is no longer as you read it."""
        seat, _ = selectors.judged_at(request, world_id)
        data = valid(WorldEntryEdit, request.data)
        parts = {part: data[part] for part in WRITTEN if part in data}
        if parts and "version" not in data:
            raise Refusal("Send the version that you read.", field="version")
        with writing(seat):
            # Hidden before the edit and shared after it, so that players are told no stray name.
            if data.get("shared") is False:
                services.share_entry(seat=seat, entry_id=world_id, shared=False)
            version = data.get("version", "")
            entry = services.edit_entry(seat=seat, entry_id=world_id, version=version, **parts)
            if "closed" in data:
                services.close_lead(seat=seat, entry_id=world_id, closed=data["closed"])
            if data.get("shared"):
                services.share_entry(seat=seat, entry_id=world_id)
        return Response(_reply(seat, entry))

    @extend_schema(responses={204: None})
    def delete(self, request: Request, world_id: UUID) -> Response:
        seat, _ = selectors.judged_at(request, world_id)
        services.remove_entry(seat=seat, entry_id=world_id)
        return Response(status=204)


class WorldPictureView(APIView):
    parser_classes = [MultiPartParser, JSONParser]

    @extend_schema(request=PictureUpload, responses=WorldEntryReply)
    def put(self, request: Request, world_id: UUID) -> Response:
        seat, _ = selectors.judged_at(request, world_id)
        webp = webp_from(valid(PictureUpload, request.data)["picture"])
        return Response(_reply(seat, services.set_picture(seat=seat, entry_id=world_id, webp=webp)))

    @extend_schema(responses={204: None})
    def delete(self, request: Request, world_id: UUID) -> Response:
        seat, _ = selectors.judged_at(request, world_id)
        services.set_picture(seat=seat, entry_id=world_id, webp=None)
        return Response(status=204)


class RemarksView(APIView):
    @extend_schema(parameters=[PageQuery], responses=page_shape(RemarkReply))
    def get(self, request: Request, world_id: UUID) -> Response:
        """The notes on a lead, oldest first."""
        (seat, lead), pages = selectors.entry_at(request, world_id), Pages()
        remarks = pages.cut(request, selectors.visible_remarks(seat).filter(lead=lead))
        return pages.reply(RemarkReply(remarks, many=True).data)

    @extend_schema(request=NewRemark, responses={201: RemarkReply})
    def post(self, request: Request, world_id: UUID) -> Response:
        """Any member who sees the lead may add one."""
        seat, _ = selectors.entry_at(request, world_id)
        remark = services.add_remark(seat=seat, entry_id=world_id, **valid(NewRemark, request.data))
        return Response(RemarkReply(remark).data, status=201)


class RemarkView(APIView):
    @extend_schema(request=RemarkEdit, responses=RemarkReply)
    def patch(self, request: Request, remark_id: UUID) -> Response:
        """For its author or the Judge."""
        seat, remark = selectors.remark_at(request, remark_id)
        services.require_authorship(seat, remark)
        edit = valid(RemarkEdit, request.data)
        return Response(
            RemarkReply(services.edit_remark(seat=seat, remark_id=remark_id, **edit)).data
        )

    @extend_schema(responses={204: None})
    def delete(self, request: Request, remark_id: UUID) -> Response:
        services.remove_remark(seat=selectors.remark_at(request, remark_id)[0], remark_id=remark_id)
        return Response(status=204)
