from uuid import UUID

from django.contrib import messages
from django.core.files.uploadedfile import UploadedFile
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.http import content_disposition_header
from django.utils.text import slugify
from django.views.decorators.http import require_GET, require_http_methods
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import extend_schema
from rest_framework.parsers import MultiPartParser
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from campaigns.api.support import File, Shape
from campaigns.api.views import Campaign
from campaigns.errors import Refusal
from campaigns.seats import Seat, action_key_of, judge_at, user_of
from campaigns.web.actions import done
from uhweb.campaign_file.reading import MAX_FILE, MEGABYTE
from uhweb.campaign_file.services import import_campaign, turn_with_a_file
from uhweb.campaign_file.writing import export_campaign

_TYPE = "application/gzip"


def _download(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    seat = judge_at(request, campaign_id)
    name = f"{slugify(seat.campaign.name) or 'campaign'}.uhweb"
    headers = {"Content-Disposition": content_disposition_header(True, name)}
    with turn_with_a_file():
        return HttpResponse(export_campaign(seat), content_type=_TYPE, headers=headers)


def _upload(request: HttpRequest) -> Seat:
    file = request.FILES.get("file")
    if not isinstance(file, UploadedFile):
        raise Refusal("Choose a campaign file.", field="file")
    with turn_with_a_file():
        data = file.read(MAX_FILE + 1)
        return import_campaign(user=user_of(request), data=data, action_key=action_key_of(request))


download = require_GET(_download)


@require_http_methods(["GET", "POST"])
def upload(request: HttpRequest) -> HttpResponse:
    if request.method == "GET":
        return render(request, "campaign_file/upload.html", {"limit": MAX_FILE // MEGABYTE})
    seat = _upload(request)
    messages.success(request, "It is all here. Invite your players, and hand them their heroes.")
    return done(request, seat.campaign.get_absolute_url())


class CampaignFile(Shape):
    file = File()


class DownloadView(APIView):
    @extend_schema(responses={(200, _TYPE): OpenApiTypes.BINARY})
    def get(self, request: Request, campaign_id: UUID) -> HttpResponse:
        """The whole campaign as one file, secrets included. Judge only."""
        return _download(request, campaign_id)


class UploadView(APIView):
    parser_classes = (MultiPartParser,)

    @extend_schema(request=CampaignFile, responses={201: Campaign})
    def post(self, request: Request) -> Response:
        """Makes a new campaign from such a file, with you as its Judge."""
        return Response(Campaign(_upload(request)).data, status=201)
