from collections.abc import Mapping
from io import BytesIO
from typing import IO, Any
from uuid import UUID

from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.exceptions import ParseError
from rest_framework.parsers import BaseParser, JSONParser, MultiPartParser
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from campaigns.api.form_shapes import FormShape
from campaigns.api.support import File, Line, Shape, valid
from campaigns.errors import Refusal
from campaigns.jobs.progress import counted
from campaigns.seats import Seat, seat_at
from characters.custom.selectors import shelves_of
from characters.importing.correcting import CorrectionForm
from characters.importing.corrections import correct_as_listed
from characters.importing.documents import preview_of
from characters.importing.effects import doubts_in
from characters.importing.files import Contents, read_file
from characters.importing.forms import source_bytes
from characters.importing.reading import MAX_BYTES, MAX_CHARACTERS, MAX_MEGABYTES, UnreadableError
from characters.importing.services import Existing, import_characters, namesakes, rows_for
from characters.models import Kind

MOST_CORRECTIONS = 2000


class LargeJSONParser(BaseParser):
    """The site's limit on a request binds JSONParser and its subclasses. This has its own."""

    media_type = JSONParser.media_type

    def parse(
        self,
        stream: IO[Any],
        media_type: str | None = None,
        parser_context: Mapping[str, Any] | None = None,
    ) -> Any:
        most = 2 * MAX_BYTES  # Escapes make text longer in JSON.
        body = stream.read(most + 1)
        if len(body) > most:
            raise ParseError(f"One import takes {MAX_MEGABYTES} MB at most.")
        return JSONParser().parse(BytesIO(body), media_type, parser_context)


class ImportCorrection(FormShape):
    """Changes every power and piece of gear of this name. What is left out stays as it was read."""

    form = CorrectionForm
    name = serializers.CharField(max_length=1000, help_text="As in the preview, in any case.")
    works_as = Line(
        required=False,
        allow_blank=True,
        help_text="A power or gear in the catalogs. Blank leaves it a description, with no effect.",
    )
    position = serializers.IntegerField(
        min_value=0,
        required=False,
        help_text="Only on this character, from 0. Without it, `rank` goes to those with none.",
    )


class ImportSource(Shape):
    corrections = serializers.ListField(
        child=ImportCorrection(), max_length=MOST_CORRECTIONS, required=False
    )
    text = serializers.CharField(required=False, trim_whitespace=False)
    file = File(required=False, help_text="As a multipart upload.")

    def validate(self, attrs: dict[str, Any]) -> dict[str, Any]:
        if ("text" in attrs) == ("file" in attrs):
            raise serializers.ValidationError({"text": ["Give either text or a file."]})
        return attrs


class ImportOrder(ImportSource):
    kind = serializers.ChoiceField(
        Kind.choices, required=False, help_text="Left out: as the file says, or else `npc`."
    )
    existing = serializers.ChoiceField(Existing.choices, default=Existing.KEEP_BOTH.value)
    skip = serializers.ListField(
        child=serializers.IntegerField(min_value=0),
        max_length=MAX_CHARACTERS,
        required=False,
        help_text="Positions in the preview's list to leave out, from 0.",
    )


class ImportPreview(Shape):
    read_as = serializers.CharField(help_text="text, pdf, docx, csv, xlsx, ods, foundry or json")
    characters = serializers.ListField(
        child=serializers.DictField(),
        help_text="Each is a character with `effects`, `warnings`, `unread`, `place` and `exists`, "
        "and null for a value that could not be read. Correct them, and send this whole reply as "
        "the file.",
    )
    to_check = serializers.ListField(
        child=serializers.DictField(),
        help_text="Names that are unknown or guessed at, the commonest first: `name`, `count`, "
        "`guess` and `works_as`.",
    )


class ImportedCharacter(Shape):
    id = serializers.UUIDField()
    name = serializers.CharField()


class ImportOutcome(Shape):
    created = ImportedCharacter(many=True)
    replaced = ImportedCharacter(many=True)
    skipped = serializers.ListField(child=serializers.CharField())


def _read(seat: Seat, given: dict[str, Any]) -> Contents:
    shelves = shelves_of(seat)
    try:
        contents = read_file(source_bytes(given.get("file"), given.get("text", "")), shelves)
    except UnreadableError as error:
        raise Refusal(str(error), field="file" if "file" in given else "text") from None
    correct_as_listed(contents.readings, given.get("corrections", ()), shelves)
    return contents


class PreviewView(APIView):
    parser_classes = [MultiPartParser, LargeJSONParser]

    @extend_schema(request=ImportSource, responses=ImportPreview)
    def post(self, request: Request, campaign_id: UUID) -> Response:
        """Reads stat blocks, a roster, Foundry actors or our own JSON, and saves nothing."""
        seat = seat_at(request, campaign_id)
        contents, present = _read(seat, valid(ImportSource, request.data)), namesakes(seat)
        rows = rows_for(seat, contents.readings)
        characters = [
            preview_of(row.reading, seat.campaign.edition)
            | {"kind": row.kind, "exists": row.reading.name.casefold() in present}
            for row in counted("Checking", rows)
        ]
        to_check = [doubt.plain() for doubt in doubts_in(rows)]
        return Response(
            {"read_as": contents.format, "characters": characters, "to_check": to_check}
        )


class ImportView(APIView):
    parser_classes = [MultiPartParser, LargeJSONParser]

    @extend_schema(request=ImportOrder, responses={201: ImportOutcome})
    def post(self, request: Request, campaign_id: UUID) -> Response:
        """Saves all of the characters or none. One undo takes them back."""
        seat = seat_at(request, campaign_id)
        given = valid(ImportOrder, request.data)
        readings = _read(seat, given).readings
        rows = rows_for(seat, readings, kind=given.get("kind", ""), existing=given["existing"])
        for index in given.get("skip", ()):
            if index >= len(rows):
                raise Refusal(f"The positions run from 0 to {len(rows) - 1}.", field="skip")
            rows[index].ticked = False
        return Response(ImportOutcome(import_characters(seat=seat, rows=rows)).data, status=201)
