"""What every reference route shares."""

from collections.abc import Iterable
from typing import Any

from drf_spectacular.utils import inline_serializer
from rest_framework import serializers
from rest_framework.permissions import AllowAny
from rest_framework.response import Response
from rest_framework.views import APIView

from rules.editions import CORE, EDITIONS, HOUSE_RULES, Edition
from rules.options import Options

EDITION_KEYS = list(EDITIONS)


class EditionQuery(serializers.Serializer[Any]):
    edition = serializers.ChoiceField(EDITION_KEYS, default=CORE.key)


class HouseRulesQuery(EditionQuery):
    def get_fields(self) -> dict[str, Any]:
        return super().get_fields() | house_rule_fields()


def house_rule_fields() -> dict[str, Any]:
    about = "A house rule: the edition that it is taken from. Blank for none."
    return {
        f"{rule}_from": serializers.ChoiceField(
            EDITION_KEYS, required=False, allow_blank=True, help_text=about
        )
        for rule in HOUSE_RULES
    }


def edition_in(asked: dict[str, Any]) -> Edition:
    """Takes the edition and its house rules out of a checked query."""
    options = Options(**{name: asked.pop(name) for name in house_rule_fields() if name in asked})
    return EDITIONS[asked.pop("edition")].borrowing(options.borrowed)


class Sourced(serializers.Serializer[Any]):
    def get_fields(self) -> dict[str, Any]:
        # Declared as an attribute, it would hide the serializer's own `source`.
        source = serializers.CharField(help_text="book, classic, ruling or fan list.")
        return super().get_fields() | {"source": source}


class Marked(Sourced):
    marks = serializers.ListField(
        child=serializers.CharField(), help_text="Any of `one source` and `house rule`."
    )


def page_of(shape: type[serializers.Serializer[Any]]) -> serializers.Serializer[Any]:
    """The schema of what `listed` answers."""
    fields = {"results": shape(many=True), "next": serializers.URLField(allow_null=True)}
    return inline_serializer(f"{shape.__name__}Page", fields)


def listed(
    shape: type[serializers.Serializer[Any]], items: Iterable[Any], **context: Any
) -> Response:
    """A list that is short enough for one page, as all in the reference are."""
    return Response({"results": shape(items, many=True, context=context).data, "next": None})


class ReferenceView(APIView):
    authentication_classes = ()
    permission_classes = (AllowAny,)

    def asked(self, shape: type[EditionQuery]) -> dict[str, Any]:
        """The checked query, with its `edition` looked up. A blank parameter is left out."""
        query = shape(data={name: text for name, text in self.request.GET.items() if text})
        query.is_valid(raise_exception=True)
        asked = dict(query.validated_data)
        edition = edition_in(asked)
        return asked | {"edition": edition}
