from typing import Any
from uuid import UUID

from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from campaigns.api.support import Line, PageQuery, Pages, Shape, page_shape, valid
from campaigns.seats import judge_at
from characters.api.shapes import CharacterReply, NewCharacter, build_reply
from characters.api.views import reply_with
from characters.models import Kind
from characters.stock.selectors import Listing, gallery
from characters.stock.services import add_stock_npc


class StockQuery(PageQuery):
    q = Line(allow_blank=True, default="", help_text="A name, kind, power, talent or weapon.")


class StockChoice(Shape):
    key = Line()


class StockReply(StockChoice):
    group = serializers.CharField()
    health = serializers.IntegerField()
    on_roster = serializers.UUIDField(allow_null=True, help_text="The character, once added.")
    sheet = NewCharacter()


def _reply(listing: Listing) -> dict[str, Any]:
    npc = listing.npc
    return {
        "key": npc.key,
        "group": npc.category,
        "health": listing.health,
        "on_roster": listing.on_roster,
        "sheet": {
            "name": npc.name,
            "kind": Kind.NPC,
            "unique": npc.unique,
            "biography": npc.summary,
            "judge_notes": npc.tactics,
            **build_reply(npc.build),
        },
    }


class StockView(APIView):
    @extend_schema(parameters=[StockQuery], responses=page_shape(StockReply))
    def get(self, request: Request, campaign_id: UUID) -> Response:
        """The ready-made NPCs. Judge only."""
        seat = judge_at(request, campaign_id)
        listings = gallery(seat, valid(StockQuery, request.query_params)["q"])
        pages = Pages()
        return pages.reply([_reply(listing) for listing in pages.cut(request, listings)])

    @extend_schema(request=StockChoice, responses={201: CharacterReply})
    def post(self, request: Request, campaign_id: UUID) -> Response:
        """Puts one on the roster, hidden from the players. Judge only."""
        seat = judge_at(request, campaign_id)
        character = add_stock_npc(seat=seat, **valid(StockChoice, request.data))
        return reply_with(seat, character.pk, 201)
