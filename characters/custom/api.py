from typing import Any
from uuid import UUID

from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from campaigns.api.support import Shape, page_shape, valid
from campaigns.errors import Refusal
from campaigns.seats import judge_at, seat_at
from characters.custom.selectors import shelves_of
from characters.custom.services import keep_entry, remove_entry
from characters.custom.shapes import ITEM_SHAPES, item_reply, items_from
from characters.editing.sections import has_list
from rules.build import ITEM_TYPES, Item


class KeptEntry(Shape):
    id = serializers.UUIDField(read_only=True)
    catalog = serializers.ChoiceField(list(ITEM_TYPES))
    item = serializers.DictField(help_text="As a character’s list of that kind takes it.")


def _reply(entry_id: UUID, catalog: str, item: Item) -> dict[str, Any]:
    return {"id": entry_id, "catalog": catalog, "item": item_reply(item)}


class EntriesView(APIView):
    @extend_schema(responses=page_shape(KeptEntry))
    def get(self, request: Request, campaign_id: UUID) -> Response:
        """The campaign’s own entries, on one page. Their names bring their mechanics too."""
        shelves = shelves_of(seat_at(request, campaign_id)).items()
        results = [
            _reply(e.id, key, e.model) for key, shelf in shelves for e in shelf.own_offered()
        ]
        return Response({"results": results, "next": None})

    @extend_schema(request=KeptEntry, responses={201: KeptEntry})
    def post(self, request: Request, campaign_id: UUID) -> Response:
        """Keeps an entry, replacing one of the same name. Judge only."""
        seat = judge_at(request, campaign_id)
        data = valid(KeptEntry, request.data)
        catalog = data["catalog"]
        if not has_list(catalog, edition := seat.campaign.edition):
            raise Refusal(f"The {edition.name} edition has no {catalog}.", field="catalog")
        (item,) = items_from(catalog, [valid(ITEM_SHAPES[catalog], data["item"])], shelves_of(seat))
        entry = keep_entry(seat=seat, catalog=catalog, item=item)
        return Response(_reply(entry.pk, catalog, item), status=201)


class EntryView(APIView):
    @extend_schema(responses={204: None})
    def delete(self, request: Request, campaign_id: UUID, entry_id: UUID) -> Response:
        remove_entry(seat=judge_at(request, campaign_id), entry_id=entry_id)
        return Response(status=204)
