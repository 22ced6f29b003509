"""Tells what kind of file it has been given, and reads it."""

import re
from collections.abc import Iterator
from typing import Any, NamedTuple

from characters.importing.decoding import decode
from characters.importing.extracting.kinds import kind_of
from characters.importing.extracting.parts import require_few_lines
from characters.importing.formats import foundry, own_json, tables
from characters.importing.formats.own_text import read_blocks
from characters.importing.formats.pdf import read_pdf
from characters.importing.formats.word import read_word
from characters.importing.formats.xlsx import read_ods, read_workbook
from characters.importing.matching import Shelves
from characters.importing.reading import (
    MAX_BYTES,
    MAX_MEGABYTES,
    Reading,
    UnreadableError,
    collected,
    require_version,
)
from characters.importing.settling import settle
from rules.catalogs import CATALOGS

_READERS = {"pdf": read_pdf, "docx": read_word, "xlsx": read_workbook, "ods": read_ods}
_JSON = re.compile(r'\s*+(?:\{\s*+["}]|\[\s*+[\[{\]])')
_FENCE = re.compile(r"\s*+```\w*+(\n.*)\n```\s*+", re.DOTALL)
_NEXT_DOCUMENT = re.compile(r"(?<=\})[ \t]*+\n\s*+(?=\{)")


class Contents(NamedTuple):
    format: str
    readings: list[Reading]


def read_file(data: bytes, shelves: Shelves = CATALOGS) -> Contents:
    """Gives at least one character, or raises UnreadableError."""
    if len(data) > MAX_BYTES:
        raise UnreadableError(f"One import takes {MAX_MEGABYTES} MB at most. Split this one.")
    format_name, found = _detect(data)
    readings = collected(found)
    if not readings:
        raise UnreadableError(
            "No character was found. A stat block needs its abilities, such as “Fighting: Good” "
            "or “F Gd 10”, and a roster needs a row under the header F, A, S, E, R, I, P."
        )
    for reading in readings:
        settle(reading, shelves)
    return Contents(format_name, readings)


def _detect(data: bytes) -> tuple[str, Iterator[Reading]]:
    if kind := kind_of(data):
        return kind, _READERS[kind](data)
    text = decode(data)
    fenced = _FENCE.fullmatch(text)
    if _JSON.match(bare := fenced[1] if fenced else text):
        documents = _documents(bare)
        actors = any(map(foundry.is_actor, documents))
        return "foundry" if actors else "json", _read_documents(documents)
    require_few_lines(text.count("\n"))
    if rows := tables.rows_in(text):
        return "csv", tables.read_rows(rows)
    return "text", read_blocks(text)


def _documents(text: str) -> list[dict[str, Any]]:
    # Foundry's compendium packs hold one document on each line.
    parsed = own_json.parse_json(
        f"[{_NEXT_DOCUMENT.sub(',', text)}]" if _NEXT_DOCUMENT.search(text) else text
    )
    if isinstance(parsed, dict):
        if parsed.get("format", own_json.FORMAT) != own_json.FORMAT:
            raise UnreadableError(
                "This JSON is not a file of characters. A whole campaign is imported from the "
                "list of your campaigns."
            )
        if "format" in parsed or not foundry.is_actor(parsed):
            require_version(parsed.get("version", own_json.VERSION), own_json.VERSION)
        lists = (parsed[key] for key in ("characters", "results", "actors") if key in parsed)
        parsed = next(lists, [parsed])
    if not isinstance(parsed, list) or not all(isinstance(entry, dict) for entry in parsed):
        raise UnreadableError("This JSON is neither a character nor a list of characters.")
    return parsed


def _read_documents(documents: list[dict[str, Any]]) -> Iterator[Reading]:
    for number, document in enumerate(documents, 1):
        place = f"character {number}"
        if foundry.is_actor(document):
            yield foundry.read_actor(document, place)
        elif "abilities" in document:
            yield own_json.read_character(document, place)
        else:
            raise UnreadableError(
                f"In this JSON, {place} has no “abilities”, and is not a Foundry actor either."
            )
