"""Tells what kind of file it has been given, and reads it."""

import re
from collections.abc import Iterator
from typing import Any, NamedTuple

from campaigns.jobs.progress import counted
from characters.importing.decoding import decode
from characters.importing.extracting.kinds import kind_of
from characters.importing.extracting.parts import require_few_lines
from characters.importing.formats import foundry, own_json, plain_json, tables
from characters.importing.formats.own_text import read_blocks
from characters.importing.formats.pdf import read_pdf
from characters.importing.formats.word import read_word
from characters.importing.formats.xlsx import read_ods, read_workbook
from characters.importing.matching import Shelves
from characters.importing.reading import (
    MAX_BYTES,
    MAX_ENTRIES,
    MAX_MEGABYTES,
    Fields,
    Reading,
    UnreadableError,
    collected,
    require_version,
)
from characters.importing.settling import settle
from rules.catalogs import CATALOGS

_READERS = {"pdf": read_pdf, "docx": read_word, "xlsx": read_workbook, "ods": read_ods}
# JSON with a comment on top is still told as JSON, so that its refusal names the line.
_JSON = re.compile(r'\s*+(?://[^\n]*+\s*+)*+(?:\{\s*+["}]|\[\s*+[\[{\]])')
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
    for reading in counted("Matching powers", readings):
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


def _documents(text: str) -> list[Fields]:
    # Foundry's compendium packs hold one document on each line.
    parsed = own_json.parse_json(
        f"[{_NEXT_DOCUMENT.sub(',', text)}]" if _NEXT_DOCUMENT.search(text) else text
    )
    if _entries_in(parsed) > MAX_ENTRIES:
        raise UnreadableError(f"This JSON holds more than {MAX_ENTRIES:,} entries. Split it.")
    if isinstance(parsed, dict):
        stated = str(parsed.get("format", ""))
        if stated.startswith("uhweb") and stated != own_json.FORMAT:
            raise UnreadableError(
                "This JSON is not a file of characters. A whole campaign is imported from the "
                "list of your campaigns, and an adventure from Adventures."
            )
        if stated == own_json.FORMAT:
            require_version(parsed.get("version", own_json.VERSION), own_json.VERSION)
        parsed = _unwrapped(parsed)
    if not isinstance(parsed, list) or not all(isinstance(entry, dict) for entry in parsed):
        raise UnreadableError("This JSON is neither a character nor a list of characters.")
    return parsed


def _unwrapped(document: Fields) -> Any:
    """Characters may be listed under any key, or each stand under its name."""
    for key in ("characters", "results", "actors"):
        if isinstance(document.get(key), list):
            return document[key]
    if document.keys() & {"abilities", "system"} or plain_json.is_character(document):
        return [document]
    found: list[Any] = []
    for key, value in document.items():
        if plain_json.is_character(value):
            found.append(value if "name" in map(str.lower, value) else {"name": key} | value)
        elif isinstance(value, list) and any(map(plain_json.is_character, value[:1])):
            found += value
        elif isinstance(value, dict):
            named = value.items()
            found += ({"name": name} | one for name, one in named if plain_json.is_character(one))
    return found or [document]


def _read_documents(documents: list[Fields]) -> Iterator[Reading]:
    for number, document in enumerate(documents, 1):
        place = f"character {number}"
        if foundry.is_actor(document):
            yield foundry.read_actor(document, place)
        elif own_json.is_ours(document):
            yield own_json.read_character(document, place)
        elif plain_json.is_character(document):
            yield plain_json.read_character(document, place)
        elif "abilities" in document:
            yield own_json.read_character(document, place)
        else:
            raise UnreadableError(
                f"In this JSON, {place} has no abilities such as “fighting” and “agility”."
            )


def _entries_in(value: Any) -> int:
    """Whatever may become an entry or a note. Our own effects are cheap, and many."""
    if isinstance(value, list):
        return len(value) + sum(_entries_in(v) for v in value if isinstance(v, dict | list))
    if not isinstance(value, dict):
        return 0
    inner = [(k, v) for k, v in value.items() if k != "mechanics" and isinstance(v, dict | list)]
    return sum(_entries_in(v) for _, v in inner) + (len(value) if len(value) > 100 else 0)
