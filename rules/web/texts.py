"""Routes for the reference's rules, rulings, tables and search."""

from collections.abc import Iterable
from typing import Any

import msgspec
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from rules.reference.differences import DIFFERENCES
from rules.reference.guide import chapters
from rules.reference.search import search
from rules.reference.tables import tables, universal_table
from rules.web.base import EditionQuery, ReferenceView


class SearchQuery(EditionQuery):
    q = serializers.CharField(max_length=100)


def listed(results: Iterable[Any]) -> Response:
    return Response({"results": msgspec.to_builtins(list(results)), "next": None})


class SearchView(ReferenceView):
    @extend_schema(parameters=[SearchQuery], responses=OpenApiTypes.OBJECT)
    def get(self, request: Request) -> Response:
        """Whatever matches, best first: each with `kind`, `title`, `text` and `source`."""
        asked = self.asked(SearchQuery)
        return listed(search(asked["q"], asked["edition"]))


class ChaptersView(ReferenceView):
    @extend_schema(parameters=[EditionQuery], responses=OpenApiTypes.OBJECT)
    def get(self, request: Request) -> Response:
        """The rules in short: each chapter with its `rules` and `rulings`."""
        return listed(chapters(self.asked(EditionQuery)["edition"]).values())


class RulingsView(ReferenceView):
    @extend_schema(parameters=[EditionQuery], responses=OpenApiTypes.OBJECT)
    def get(self, request: Request) -> Response:
        """Every ruling, with its `chapter`, `title` and `text`."""
        return listed(
            {"chapter": chapter.title, "title": ruling.title, "text": ruling.text}
            for chapter in chapters(self.asked(EditionQuery)["edition"]).values()
            for ruling in chapter.rulings
        )


class TablesView(ReferenceView):
    @extend_schema(parameters=[EditionQuery], responses=OpenApiTypes.OBJECT)
    def get(self, request: Request) -> Response:
        """Every table, with its `key`, `title`, `columns`, `rows` and `source`."""
        edition = self.asked(EditionQuery)["edition"]
        return listed([*tables(edition).values(), universal_table(edition), DIFFERENCES])
