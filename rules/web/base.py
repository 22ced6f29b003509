"""What every reference route shares."""

from typing import Any

from rest_framework import serializers
from rest_framework.permissions import AllowAny
from rest_framework.views import APIView

from rules.editions import CORE, EDITIONS


class EditionQuery(serializers.Serializer[Any]):
    edition = serializers.ChoiceField(list(EDITIONS), default=CORE.key)


class ReferenceView(APIView):
    authentication_classes = ()
    permission_classes = (AllowAny,)

    def asked(self, shape: type[EditionQuery]) -> dict[str, Any]:
        """The checked query, with its `edition` looked up. A blank parameter is left out."""
        query = shape(data={name: text for name, text in self.request.GET.items() if text})
        query.is_valid(raise_exception=True)
        return {**query.validated_data, "edition": EDITIONS[query.validated_data["edition"]]}
