from uuid import UUID

from drf_spectacular.utils import OpenApiParameter, extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from campaigns.api.support import Shape, valid
from characters.access import kept_at
from characters.api.shapes import CharacterReply
from characters.api.views import reply_with
from characters.emblems.forms import SEARCH_LENGTH
from characters.emblems.selectors import search_icons
from characters.emblems.services import set_emblem
from characters.faces.library import ICONS, LOOKS


class NewEmblem(Shape):
    """Whichever is left out is picked from the character's name and powers."""

    icon = serializers.ChoiceField(list(ICONS), required=False)
    colors = serializers.ChoiceField(list(LOOKS.colors), required=False)


class IconChoice(Shape):
    key = serializers.CharField(help_text="Its id in /static/icons/sprite.svg.")
    group = serializers.CharField()
    words = serializers.CharField()


class ColorsChoice(Shape):
    key = serializers.CharField()
    ground = serializers.CharField()
    ink = serializers.CharField()


class EmblemChoices(Shape):
    icons = IconChoice(many=True)
    colors = ColorsChoice(many=True)


class ChoicesView(APIView):
    @extend_schema(parameters=[OpenApiParameter("q")], responses=EmblemChoices)
    def get(self, request: Request) -> Response:
        """What an emblem can be made of. `q` searches the icons."""
        icons = search_icons(request.query_params.get("q", "")[:SEARCH_LENGTH])
        colors = [{"key": k, "ground": c.ground, "ink": c.ink} for k, c in LOOKS.colors.items()]
        return Response(EmblemChoices({"icons": icons, "colors": colors}).data)


class EmblemView(APIView):
    @extend_schema(request=NewEmblem, responses=CharacterReply)
    def put(self, request: Request, character_id: UUID) -> Response:
        seat, _ = kept_at(request, character_id)
        set_emblem(seat=seat, character_id=character_id, **valid(NewEmblem, request.data))
        return reply_with(seat, character_id)
