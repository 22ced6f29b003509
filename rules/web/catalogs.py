"""A route for each catalog."""

from typing import Any

import msgspec
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from rules.catalogs import Catalog, Entry
from rules.descriptions import describe
from rules.reference.catalogs import catalogs_in
from rules.web.base import EditionQuery, ReferenceView, Sourced, listed, page_of
from rules.web.fields import texts


def _rolls() -> serializers.ListField:
    return serializers.ListField(child=serializers.IntegerField(), help_text="First and last d100.")


class CatalogQuery(EditionQuery):
    q = serializers.CharField(max_length=100, default="", help_text="Only entries that match.")


class CatalogEntry(Sourced):
    name = serializers.CharField()
    summary = serializers.CharField()
    category = serializers.CharField()
    aliases = texts()
    specialty = serializers.CharField(help_text="What the player must name, if anything.")
    examples = texts("Specialties to suggest.")
    effects = serializers.SerializerMethodField(help_text="Each mechanic in plain words.")
    mechanics = serializers.SerializerMethodField()

    def get_effects(self, entry: Entry) -> list[str]:
        return [describe(mechanic, edition=self.context["edition"]) for mechanic in entry.mechanics]

    def get_mechanics(self, entry: Entry) -> list[dict[str, Any]]:
        return [msgspec.to_builtins(mechanic) for mechanic in entry.mechanics]


class CatalogTalent(CatalogEntry):
    cost = serializers.IntegerField()
    doubles = serializers.BooleanField(help_text="Paying again gives one more column.")
    builds_on = texts()
    only_at_creation = serializers.BooleanField()


class CatalogQuirk(CatalogEntry):
    good = serializers.BooleanField()
    points = serializers.IntegerField(help_text="What it costs. A bad quirk's are negative.")
    repeats = serializers.BooleanField()
    rolls = _rolls()


class CatalogPower(CatalogEntry):
    slots = serializers.IntegerField()
    table = serializers.CharField(help_text="Which table gives its range or speed, if any.")
    needs_limitation = serializers.BooleanField()
    rankless = serializers.BooleanField(help_text="It needs no rank.")
    usual_stunts = texts("Their names. Those with an effect are among the mechanics.")


class CatalogGear(CatalogEntry):
    price = serializers.CharField()
    shots = serializers.IntegerField(allow_null=True)
    vehicle = serializers.CharField(allow_null=True, help_text="Its four ranks, in words.")


class CatalogContact(CatalogEntry):
    resources = serializers.CharField()


class CatalogLimitation(CatalogEntry):
    severity = serializers.CharField()


class CatalogWeakness(CatalogEntry):
    rolls = _rolls()


_SHAPES: dict[str, type[CatalogEntry]] = {
    "talents": CatalogTalent,
    "quirks": CatalogQuirk,
    "powers": CatalogPower,
    "gear": CatalogGear,
    "contacts": CatalogContact,
    "limitations": CatalogLimitation,
    "weaknesses": CatalogWeakness,
}


def view_of(catalog: Catalog[Any]) -> type[ReferenceView]:
    shape = _SHAPES[catalog.key]

    class CatalogView(ReferenceView):
        @extend_schema(parameters=[CatalogQuery], responses=page_of(shape))
        def get(self, request: Request) -> Response:
            """The whole catalog on one page, less what the edition lacks."""
            asked = self.asked(CatalogQuery)
            played = catalogs_in(asked["edition"]).get(catalog.key)
            return listed(
                shape, played.search(asked["q"]) if played else [], edition=asked["edition"]
            )

    return CatalogView
