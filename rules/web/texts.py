"""Routes for the reference's rules, rulings, tables and search."""

from typing import Any

from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from rules.reference.differences import DIFFERENCES
from rules.reference.guide import chapters
from rules.reference.search import search
from rules.reference.tables import tables, universal_table
from rules.web.base import HouseRulesQuery, Marked, ReferenceView, listed, page_of
from rules.web.fields import texts


class SearchQuery(HouseRulesQuery):
    q = serializers.CharField(max_length=100)


class RulesTable(Marked):
    key = serializers.CharField()
    number = serializers.IntegerField(allow_null=True, help_text="In the core book.")
    title = serializers.CharField()
    columns = texts()
    rows = serializers.ListField(child=texts())
    note = serializers.CharField()


class SearchHit(Marked):
    kind = serializers.CharField(help_text="rule, table, calculator, page or entry.")
    title = serializers.CharField()
    page = serializers.CharField(help_text="The key of the page or calculator that it is on.")
    place = serializers.CharField(help_text="That page's name.")
    text = serializers.CharField()
    details = texts()
    stunts = texts()
    also = texts("Other names for it.")
    table = RulesTable(allow_null=True)


class ChapterRule(Marked):
    title = serializers.CharField()
    text = serializers.CharField()


class RulesChapter(serializers.Serializer[Any]):
    key = serializers.CharField()
    title = serializers.CharField()
    summary = serializers.CharField()
    tables = texts("The keys of its tables.")
    rules = ChapterRule(many=True)
    rulings = ChapterRule(many=True)


class Ruling(serializers.Serializer[Any]):
    chapter = serializers.CharField(help_text="Its title.")
    title = serializers.CharField()
    text = serializers.CharField()


class SearchView(ReferenceView):
    @extend_schema(parameters=[SearchQuery], responses=page_of(SearchHit))
    def get(self, request: Request) -> Response:
        """Whatever matches, best first."""
        asked = self.asked(SearchQuery)
        return listed(SearchHit, search(asked["q"], asked["edition"]))


class ChaptersView(ReferenceView):
    @extend_schema(parameters=[HouseRulesQuery], responses=page_of(RulesChapter))
    def get(self, request: Request) -> Response:
        """The rules in short."""
        return listed(RulesChapter, chapters(self.asked(HouseRulesQuery)["edition"]).values())


class RulingsView(ReferenceView):
    @extend_schema(parameters=[HouseRulesQuery], responses=page_of(Ruling))
    def get(self, request: Request) -> Response:
        """Our own choices, where the books and the classic game are silent."""
        rulings = (
            {"chapter": chapter.title, "title": ruling.title, "text": ruling.text}
            for chapter in chapters(self.asked(HouseRulesQuery)["edition"]).values()
            for ruling in chapter.rulings
        )
        return listed(Ruling, rulings)


class TablesView(ReferenceView):
    @extend_schema(parameters=[HouseRulesQuery], responses=page_of(RulesTable))
    def get(self, request: Request) -> Response:
        """Every table, with the Universal Table and the differences between editions."""
        edition = self.asked(HouseRulesQuery)["edition"]
        return listed(
            RulesTable, [*tables(edition).values(), universal_table(edition), DIFFERENCES]
        )
