"""Each export format, as a file to download."""

from collections.abc import Callable, Sequence
from typing import Any

import msgspec
from django.http import HttpResponse
from django.utils.http import content_disposition_header
from django.utils.text import slugify

from campaigns.errors import Refusal
from characters.exporting.rosters import as_csv, as_xlsx
from characters.exporting.sheets import Sheet
from characters.exporting.stat_blocks import as_markdown, as_text
from characters.importing.formats import own_json
from characters.importing.labels import LISTS
from characters.importing.matching import fields_of

FOR_A_CHARACTER = ("json", "txt", "md")
FOR_A_ROSTER = ("csv", "xlsx", "json")


def _document(sheet: Sheet) -> dict[str, Any]:
    build = msgspec.structs.asdict(sheet.build)
    del build["version"]
    lists = {key: list(map(fields_of, build[key])) for key in (*LISTS, "forms")}
    earned = {"karma": sheet.karma, "advancement_pool": sheet.advancement_pool}
    return {"name": sheet.name} | earned | build | lists | {"stunts": sheet.stunts} | sheet.facts


def as_json(sheets: Sequence[Sheet]) -> bytes:
    header = {"format": own_json.FORMAT, "version": own_json.VERSION}
    document = header | {"characters": list(map(_document, sheets))}
    return msgspec.json.format(msgspec.json.encode(document), indent=1) + b"\n"


WRITERS: dict[str, Callable[[Sequence[Sheet]], bytes]] = {
    "json": as_json,
    "txt": lambda sheets: "\n".join(map(as_text, sheets)).encode(),
    "md": lambda sheets: "\n".join(map(as_markdown, sheets)).encode(),
    "csv": as_csv,
    "xlsx": as_xlsx,
}
_TYPES = {
    "json": "application/json",
    "txt": "text/plain; charset=utf-8",
    "md": "text/markdown; charset=utf-8",
    "csv": "text/csv; charset=utf-8",
    "xlsx": "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
}


def media_types(offered: Sequence[str]) -> list[str]:
    return [_TYPES[extension].partition(";")[0] for extension in offered]


def download(
    sheets: Sequence[Sheet], title: str, extension: str, offered: Sequence[str]
) -> HttpResponse:
    if extension not in offered:
        raise Refusal(f"The formats are {', '.join(offered)}.", field="as")
    name = f"{slugify(title, allow_unicode=True) or 'characters'}.{extension}"
    reply = HttpResponse(WRITERS[extension](sheets), content_type=_TYPES[extension])
    reply.headers["Content-Disposition"] = str(content_disposition_header(True, name))
    return reply
