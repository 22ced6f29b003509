"""What every API view shares: checked input, paging, and refusals as replies."""

from functools import cache
from typing import Any, ClassVar
from uuid import UUID

from django.core.exceptions import RequestDataTooBig
from django.http import Http404
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import extend_schema_field
from rest_framework import serializers
from rest_framework.exceptions import ParseError
from rest_framework.fields import empty
from rest_framework.pagination import LimitOffsetPagination
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import exception_handler

from campaigns.errors import headers_of, status_of
from campaigns.models import NAME_LENGTH
from campaigns.web.fields import validate_one_line
from rules.errors import RuleError


class Shape(serializers.Serializer[Any]):
    """A request or reply. It only checks and formats; services do the work."""


class Partial(Shape):
    # Any field but those in `needs` may be left out, as in an edit, and then takes no default.
    needs: ClassVar[tuple[str, ...]] = ()

    def get_fields(self) -> dict[str, "serializers.Field[Any, Any, Any, Any]"]:
        fields = super().get_fields()
        for name, field in fields.items():
            field.required, field.default = name in self.needs, empty
        return fields


class Line(serializers.CharField):
    def __init__(self, *, max_length: int = NAME_LENGTH, **kwargs: Any) -> None:
        if not kwargs.get("allow_blank"):
            kwargs.setdefault("min_length", 1)  # For the schema, which would not say so.
        super().__init__(max_length=max_length, validators=[validate_one_line], **kwargs)


@extend_schema_field(OpenApiTypes.BINARY)
class File(serializers.FileField):
    """An upload. The schema would otherwise call it a URL, as it is in a reply."""


def valid(shape: type[Shape], data: Any, *, partial: bool = False) -> dict[str, Any]:
    serializer = shape(data=data, partial=partial)
    serializer.is_valid(raise_exception=True)
    return dict(serializer.validated_data)


@cache
def page_shape(item: type[Shape]) -> type[Shape]:
    """The schema of a list of `item`."""
    fields = {"results": item(many=True), "next": serializers.URLField(allow_null=True)}
    return type(f"{item.__name__}Page", (Shape,), fields)


class PageQuery(Shape):
    limit = serializers.IntegerField(min_value=1, max_value=500, required=False)
    offset = serializers.IntegerField(min_value=0, max_value=10**9, required=False)


class Pages(LimitOffsetPagination):
    default_limit = 100

    def cut(self, request: Request, rows: Any) -> list[Any]:
        valid(PageQuery, request.query_params)
        return self.paginate_queryset(rows, request) or []

    def reply(self, results: Any) -> Response:
        return Response({"results": results, "next": self.get_next_link()})


def page_before(request: Request, entry: UUID) -> str:
    """The address of the next page of a list that runs backward."""
    query = request.query_params.copy()
    query["before"] = str(entry)
    return request.build_absolute_uri(f"?{query.urlencode()}")


def handle_exception(error: Exception, context: dict[str, Any]) -> Response | None:
    if isinstance(error, RuleError):
        body = {error.field: [str(error)]} if error.field else {"detail": str(error)}
        return Response(body, status=status_of(error), headers=headers_of(error))
    if isinstance(error, Http404):
        error = Http404()  # Django's own wording would tell a secret from what does not exist.
    if isinstance(error, RequestDataTooBig):
        error = ParseError("The request is too large.")
    if isinstance(error, RecursionError):
        error = ParseError("The request is nested too deeply.")
    return exception_handler(error, context)
