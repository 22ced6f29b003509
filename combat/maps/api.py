from math import isnan
from typing import Any
from uuid import UUID

import msgspec
from django.http import Http404, HttpResponse
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.parsers import JSONParser, MultiPartParser
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from campaigns.api.support import Line, Shape, valid
from campaigns.errors import Refusal
from campaigns.seats import Seat
from characters.portraits.api import Upload
from combat.access import encounter_at, fighter_at, judged_at, table_at, table_for
from combat.maps import services, tokens
from combat.maps.selectors import picture_of, pieces_for, reach_for
from rules.areas import MAX_SIDE, MAX_STORIES, Terrain
from rules.combat.zones import zones_at
from rules.reach import within_reach


class Coordinate(serializers.FloatField):
    def __init__(self, edge: str) -> None:
        about = f"In areas from the {edge} edge."
        super().__init__(min_value=0, max_value=MAX_SIDE, required=False, help_text=about)

    def to_internal_value(self, data: Any) -> float:
        number = super().to_internal_value(data)
        if isnan(number):
            self.fail("invalid")
        return number


class MapSettings(Shape):
    columns = serializers.IntegerField(min_value=1, max_value=MAX_SIDE, required=False)
    rows = serializers.IntegerField(
        min_value=1, max_value=MAX_SIDE, required=False, help_text="A picture sets its own."
    )
    ruler = serializers.BooleanField(required=False, help_text="Measure, rather than count areas.")


class Marking(Shape):
    areas = Line(help_text="`B2`, or the block between two corners: `A4-F4`.")
    label = Line(max_length=services.LABEL_LENGTH, allow_blank=True, default="")  # type: ignore[assignment]
    terrain = serializers.ChoiceField(list(Terrain), default=Terrain.OPEN)


class TokenMove(Shape):
    area = Line(required=False, help_text="Such as `C2`. In its place, give `x` and `y`.")
    x = Coordinate("left")
    y = Coordinate("top")
    height = serializers.IntegerField(
        min_value=0, max_value=MAX_STORIES, required=False, help_text="In stories."
    )
    whole_group = serializers.BooleanField(default=False, help_text="Judge only.")


class SlamAnswer(Shape):
    accept = serializers.BooleanField(default=True)


class MapQuery(Shape):
    origin = serializers.UUIDField(required=False, help_text="A combatant to measure from.")


class TokenShape(Shape):
    combatant = serializers.UUIDField()
    name = serializers.CharField()
    area = serializers.CharField()
    x = serializers.FloatField()
    y = serializers.FloatField()
    height = serializers.IntegerField()
    distance = serializers.FloatField(allow_null=True, help_text="In areas from `origin`.")
    slam = serializers.DictField(allow_null=True, help_text="`areas` and `to`, if you may move it.")


class ReachShape(Shape):
    combatants = serializers.ListField(child=serializers.UUIDField())
    paces = serializers.ListField(child=serializers.CharField())
    areas = serializers.ListField(child=serializers.CharField(), help_text="Counted in areas.")


class MapReply(Shape):
    columns = serializers.IntegerField()
    rows = serializers.IntegerField()
    ruler = serializers.BooleanField()
    picture = serializers.BooleanField()
    areas = serializers.DictField(help_text="`label` and `terrain` of the marked ones, by name.")
    filled = serializers.DictField(help_text="What powers fill each area with, such as `Smoke`.")
    tokens = TokenShape(many=True)
    reach = ReachShape(allow_null=True, help_text="Of whoever is acting. A foe's is Judge only.")


def map_reply(seat: Seat, encounter_id: UUID, origin: UUID | None = None) -> Response:
    table = table_for(seat, encounter_id)
    if (board := table.board) is None:
        raise Http404
    grid, reach = board.grid, reach_for(seat, table, board)
    placed = {p.id: (p, p.spot) for p in pieces_for(seat, table, board) if p.spot}
    if origin and str(origin) not in placed:
        raise Refusal("That combatant is not on the map.", field="origin")
    shown = [
        msgspec.structs.asdict(spot)
        | {
            "combatant": key,
            "name": piece.name,
            "area": spot.cell.name,
            "distance": grid.distance(placed[str(origin)][1], spot) if origin else None,
            "slam": piece.slam and {"areas": piece.slam.areas, "to": piece.slam.to.cell.name},
        }
        for key, (piece, spot) in placed.items()
    ]
    marked = {c.name: grid.areas[c.name] for c in grid.cells() if c.name in grid.areas}
    reply = msgspec.structs.asdict(grid) | {
        "picture": bool(board.row.picture),
        "areas": {name: msgspec.structs.asdict(area) for name, area in marked.items()},
        "filled": {
            zone.area: [each.mark.name for each in zones_at(table.fight, zone.area)]
            for zone in table.fight.zones
        },
        "tokens": shown,
        "reach": None,
    }
    if reach:
        ways = [(start, pace) for start in set(reach.starts.values()) for pace in reach.paces]
        cells = {cell for way in ways for cell in within_reach(grid, *way)}
        reply["reach"] = {
            "combatants": list(reach.starts),
            "paces": [pace.text(set(Terrain)) for pace in reach.paces],
            "areas": [cell.name for cell in sorted(cells)],
        }
    return Response(MapReply(reply).data)


class MapView(APIView):
    @extend_schema(parameters=[MapQuery], responses=MapReply)
    def get(self, request: Request, encounter_id: UUID) -> Response:
        """404 for a fight with no map."""
        seat = encounter_at(request, encounter_id)
        return map_reply(seat, encounter_id, **valid(MapQuery, request.query_params))

    @extend_schema(request=MapSettings, responses=MapReply)
    def put(self, request: Request, encounter_id: UUID) -> Response:
        """Adds the map or adjusts it. What is left out stays. Judge only."""
        seat = judged_at(request, encounter_id)
        data = valid(MapSettings, request.data)
        services.set_up_map(seat=seat, encounter_id=encounter_id, **data)
        return map_reply(seat, encounter_id)

    @extend_schema(responses={204: None})
    def delete(self, request: Request, encounter_id: UUID) -> Response:
        services.remove_map(seat=judged_at(request, encounter_id), encounter_id=encounter_id)
        return Response(status=204)


class AreasView(APIView):
    @extend_schema(request=Marking, responses=MapReply)
    def post(self, request: Request, encounter_id: UUID) -> Response:
        """Sets the label and terrain of areas. Judge only."""
        seat = judged_at(request, encounter_id)
        services.mark_areas(seat=seat, encounter_id=encounter_id, **valid(Marking, request.data))
        return map_reply(seat, encounter_id)


class MapPictureView(APIView):
    parser_classes = [MultiPartParser, JSONParser]

    @extend_schema(responses={(200, "image/webp"): OpenApiTypes.BINARY})
    def get(self, request: Request, encounter_id: UUID) -> HttpResponse:
        webp = picture_of(table_at(request, encounter_id)[1])
        return HttpResponse(webp, content_type="image/webp")

    @extend_schema(request=Upload, responses=MapReply)
    def put(self, request: Request, encounter_id: UUID) -> Response:
        """A multipart upload, checked like a portrait and kept at up to 2,048 px. Judge only."""
        seat = judged_at(request, encounter_id)
        upload = valid(Upload, request.data)["picture"]
        services.set_picture(seat=seat, encounter_id=encounter_id, upload=upload)
        return map_reply(seat, encounter_id)

    @extend_schema(responses={200: MapReply})
    def delete(self, request: Request, encounter_id: UUID) -> Response:
        seat = judged_at(request, encounter_id)
        services.set_picture(seat=seat, encounter_id=encounter_id, upload=None)
        return map_reply(seat, encounter_id)


class MapTokenView(APIView):
    @extend_schema(request=TokenMove, responses=MapReply)
    def post(self, request: Request, combatant_id: UUID) -> Response:
        """Places or moves the token. A player moves their own."""
        seat, table, _ = fighter_at(request, combatant_id)
        here, data = table.encounter.pk, valid(TokenMove, request.data)
        tokens.move_token(seat=seat, encounter_id=here, combatant_id=combatant_id, **data)
        return map_reply(seat, here)

    @extend_schema(responses={200: MapReply})
    def delete(self, request: Request, combatant_id: UUID) -> Response:
        """Takes the token off the map."""
        seat, table, _ = fighter_at(request, combatant_id)
        tokens.lift_token(seat=seat, encounter_id=table.encounter.pk, combatant_id=combatant_id)
        return map_reply(seat, table.encounter.pk)


class SlamView(APIView):
    @extend_schema(request=SlamAnswer, responses=MapReply)
    def post(self, request: Request, combatant_id: UUID) -> Response:
        """Takes or declines the move that a slam offers."""
        seat, table, _ = fighter_at(request, combatant_id)
        here, data = table.encounter.pk, valid(SlamAnswer, request.data)
        tokens.settle_slam(seat=seat, encounter_id=here, combatant_id=combatant_id, **data)
        return map_reply(seat, here)
