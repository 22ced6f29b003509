from uuid import UUID

from django.http import HttpResponse
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import extend_schema
from rest_framework.parsers import JSONParser, MultiPartParser
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from campaigns.api.support import File, Shape, valid
from characters.access import character_at, kept_at
from characters.api.shapes import CharacterReply
from characters.api.views import reply_with
from characters.portraits.pictures import portrait_from
from characters.portraits.services import set_portrait
from characters.portraits.views import picture_reply


class Upload(Shape):
    picture = File()


class PortraitView(APIView):
    # JSON too, so that a body of the wrong kind is told which field it lacks.
    parser_classes = [MultiPartParser, JSONParser]

    @extend_schema(responses={(200, "image/webp"): OpenApiTypes.BINARY})
    def get(self, request: Request, character_id: UUID) -> HttpResponse:
        return picture_reply(character_at(request, character_id)[1])

    @extend_schema(request=Upload, responses=CharacterReply)
    def put(self, request: Request, character_id: UUID) -> Response:
        """A picture of up to 40 MB and 65 megapixels, as a multipart upload."""
        seat, _ = kept_at(request, character_id)
        webp = portrait_from(valid(Upload, request.data)["picture"])
        set_portrait(seat=seat, character_id=character_id, webp=webp)
        return reply_with(seat, character_id)

    @extend_schema(responses={200: CharacterReply})
    def delete(self, request: Request, character_id: UUID) -> Response:
        seat, _ = kept_at(request, character_id)
        set_portrait(seat=seat, character_id=character_id, webp=None)
        return reply_with(seat, character_id)
