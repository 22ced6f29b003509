from uuid import UUID

from django.contrib import messages
from django.core.files.uploadedfile import UploadedFile
from django.http import HttpRequest, HttpResponse
from django.utils.http import content_disposition_header
from django.utils.text import slugify
from django.views.decorators.http import require_GET, require_http_methods
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.parsers import JSONParser, MultiPartParser
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from campaigns.api.support import File, Shape, valid
from campaigns.errors import Refusal
from campaigns.seats import Seat, judge_at
from campaigns.web.actions import done, render_panel
from stories.adventure_file.reading import MAX_FILE, MEGABYTE, read_adventure_file
from stories.adventure_file.services import import_adventure
from stories.adventure_file.writing import export_adventure
from stories.adventures.api import adventure_response
from stories.adventures.models import Adventure
from stories.adventures.selectors import adventure_at
from stories.adventures.shapes import AdventureReply

_TYPE = "application/json"


def _download(request: HttpRequest, adventure_id: UUID) -> HttpResponse:
    seat, adventure = adventure_at(request, adventure_id)
    name = f"{slugify(adventure.name, allow_unicode=True) or 'untitled'}.adventure.json"
    headers = {"Content-Disposition": content_disposition_header(True, name)}
    return HttpResponse(export_adventure(seat, adventure), content_type=_TYPE, headers=headers)


def _upload(request: HttpRequest, seat: Seat, *, reuse: bool) -> Adventure:
    file = request.FILES.get("file")
    if not isinstance(file, UploadedFile):
        raise Refusal("Choose an adventure file.", field="file")
    fields = read_adventure_file(file.read(MAX_FILE + 1))
    return import_adventure(seat=seat, given=fields, reuse=reuse)


download = require_GET(_download)


@require_http_methods(["GET", "POST"])
def upload(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    seat = judge_at(request, campaign_id)
    if request.method == "GET":
        context = {"seat": seat, "title": "Bring in an adventure", "limit": MAX_FILE // MEGABYTE}
        return render_panel(request, "stories/adventures/upload.html", context)
    adventure = _upload(request, seat, reuse="reuse" in request.POST)
    messages.success(request, "It is all here, and hidden from the players.")
    return done(request, adventure.get_absolute_url())


class AdventureUpload(Shape):
    file = File(allow_empty_file=True)
    reuse = serializers.BooleanField(
        default=False, help_text="Use the campaign’s own NPCs and world where the names match."
    )


class DownloadView(APIView):
    @extend_schema(responses={(200, _TYPE): OpenApiTypes.OBJECT})
    def get(self, request: Request, adventure_id: UUID) -> HttpResponse:
        """The adventure as one file, with its NPCs, encounters, world entries and pictures."""
        return _download(request, adventure_id)


class UploadView(APIView):
    parser_classes = (MultiPartParser, JSONParser)

    @extend_schema(request=AdventureUpload, responses={201: AdventureReply})
    def post(self, request: Request, campaign_id: UUID) -> Response:
        """Brings in such a file whole, or not at all. Judge only."""
        seat = judge_at(request, campaign_id)
        made = _upload(request, seat, reuse=valid(AdventureUpload, request.data)["reuse"])
        return adventure_response(seat, made.pk, 201)
