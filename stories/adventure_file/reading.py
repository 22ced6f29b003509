"""From bytes to checked fields and pictures, before the campaign is locked."""

import binascii
import warnings
from base64 import b64decode
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from io import BytesIO
from typing import Any

import msgspec
from rest_framework.exceptions import ValidationError
from rest_framework.fields import IntegerField

from campaigns.errors import Refusal
from characters.importing.decoding import decode
from characters.importing.formats import own_json
from characters.portraits.pictures import SIDE as PORTRAIT_SIDE
from characters.portraits.pictures import picture_from
from combat.maps.services import PICTURE_SIDE as MAP_SIDE
from rules.errors import RuleError
from stories.adventure_file.shapes import FORMAT, MOST_NOTES, VERSION, AdventureFile
from stories.pictures.services import SIDE

MEGABYTE = 1024 * 1024
MAX_FILE = 40 * MEGABYTE
MAX_TEXT = 5 * MEGABYTE
"""All but the pictures."""
MOST_VALUES = 100_000
MOST_COMBATANTS = 1000
MOST_PICTURES = 100
MOST_MEGAPIXELS = 150

_LISTS = ("npcs", "world", "notes", "encounters")
_REVEALED = {
    "scheme": ("encounter", "lead", "clue", "handout"),
    "reveal": ("place", "organization", "lead"),
}
_OTHER_FORMATS = {
    "uhweb-campaign": "That is a campaign file. Bring it in from your list of campaigns.",
    own_json.FORMAT: "That file holds characters. Import it on the roster.",
}

Fields = dict[str, Any]


def _refused(reason: str) -> Refusal:
    return Refusal(reason, field="file")


def damaged(where: str, why: str) -> Refusal:
    return _refused(f"Nothing was brought in. In {where}: {why[:300]}")


@contextmanager
def at(where: str) -> Iterator[None]:
    """Says where in the file a refusal arose."""
    try:
        yield
    except RuleError as error:
        if error.field == "file":
            raise
        raise damaged(f"{where}, {error.field}" if error.field else where, str(error)) from None


def named(section: str, number: int, item: object) -> str:
    """`scenes 2 (“The docks”)`"""
    name = item.get("name") or item.get("title") if isinstance(item, dict) else None
    return f"{section} {number + 1}" + (f" (“{name[:40]}”)" if isinstance(name, str) else "")


def read_adventure_file(data: bytes) -> Fields:
    return read_document(*_opened(data))


def read_document(document: Fields, pictures: Mapping[str, bytes]) -> Fields:
    """As `AdventureFile` checks them, with each `picture` and `portrait` as WebP or None."""
    fields = _checked(document, pictures)
    _put_in_pictures(fields, pictures)
    return fields


def check_file(data: bytes) -> None:
    """All but the slow part, which is decoding the pictures."""
    _checked(*_opened(data))


def _opened(data: bytes) -> tuple[Fields, dict[str, bytes]]:
    if len(data) > MAX_FILE:
        raise _refused(f"An adventure file may be {MAX_FILE // MEGABYTE} MB at most.")
    if data.startswith(b"\x1f\x8b"):
        raise _refused("That file is compressed. If it is a campaign, bring it in from your list.")
    try:
        text = decode(data)
    except RuleError:
        raise _refused("That is not a uhweb adventure file: it cannot be read as text.") from None
    try:
        return _parsed(text)
    except RuleError as error:
        raise _refused(str(error)) from None


def _parsed(text: str) -> tuple[Fields, dict[str, bytes]]:
    if not text.strip():
        raise RuleError("That file is empty.")
    if not text.lstrip().startswith("{"):
        if FORMAT in text:
            raise RuleError("An adventure file begins with {. Remove whatever comes before that.")
        raise RuleError("That is not a uhweb adventure file.")
    try:
        parts = msgspec.json.decode(text, type=dict[str, msgspec.Raw])
    except msgspec.DecodeError as error:
        raise own_json.broken(text, error) from None
    except RecursionError:
        raise RuleError("That file is nested too deeply.") from None
    _check_heading({key: _value(parts[key]) for key in ("format", "version") if key in parts})
    packed = parts.pop("pictures", msgspec.Raw(b"{}"))
    if sum(map(len, parts.values())) > MAX_TEXT:
        raise RuleError(f"Apart from its pictures, it may hold {MAX_TEXT // MEGABYTE} MB at most.")
    return own_json.parse_json(msgspec.json.encode(parts).decode()), _unpacked(packed)


def _value(raw: msgspec.Raw) -> object:
    try:
        return msgspec.json.decode(raw, type=str | float)
    except msgspec.MsgspecError:
        return None


def _check_heading(document: Fields) -> None:
    kind = document.get("format")
    if kind != FORMAT:
        raise _refused(_OTHER_FORMATS.get(str(kind), "That is not a uhweb adventure file."))
    try:
        version = IntegerField(min_value=1).run_validation(document.get("version"))
    except ValidationError:
        raise _refused("That file does not give its version as a whole number.") from None
    if version > VERSION:
        raise _refused("That file comes from a newer uhweb. Upgrade this site first.")


def _unpacked(packed: msgspec.Raw) -> dict[str, bytes]:
    try:
        texts = msgspec.json.decode(packed, type=dict[str, str])
    except msgspec.MsgspecError:
        raise damaged("pictures", "Give each picture as base64 text, under its key.") from None
    if len(texts) > MOST_PICTURES:
        raise damaged("pictures", f"There may be {MOST_PICTURES} at most.")
    pictures = {}
    for key, text in texts.items():
        try:
            pictures[key] = b64decode(text)
        except (binascii.Error, ValueError):
            raise damaged(f"the picture “{key[:40]}”", "It is cut short or garbled.") from None
    return pictures


def _checked(document: Fields, pictures: Mapping[str, bytes]) -> Fields:
    _check_heading(document)
    given = {key: value for key, value in document.items() if key not in ("format", "version")}
    _check_size(given)
    try:
        fields = dict(AdventureFile().run_validation(given))
    except ValidationError as error:
        raise _first_fault(error.detail, given) from None
    _check_keys(fields)
    fighters = (f for each in fields["encounters"] for f in (*each["combatants"], *each["crowds"]))
    if sum(fighter["count"] for fighter in fighters) > MOST_COMBATANTS:
        raise damaged("encounters", f"They may hold {MOST_COMBATANTS:,} combatants in all.")
    inline = (cue for scene in fields["scenes"] for cue in scene["cues"] if cue.get("title"))
    if len([*fields["notes"], *inline]) > MOST_NOTES:
        raise damaged("scenes", f"A file may hold {MOST_NOTES} clues and handouts in all.")
    _check_pictures(fields, pictures)
    return fields


def _check_size(document: Fields) -> None:
    values: list[Any] = [document]
    for value in values:
        if isinstance(value, dict | list):
            values += value.values() if isinstance(value, dict) else value
            if len(values) > MOST_VALUES:
                raise _refused(f"An adventure file may hold {MOST_VALUES:,} values at most.")


def _first_fault(detail: Any, value: Any) -> Refusal:
    path: list[str] = []
    while isinstance(detail, dict | list):
        key, detail = next(iter(detail.items())) if isinstance(detail, dict) else (None, detail[0])
        if isinstance(key, int) and path and isinstance(value, list):
            value = value[key]
            path[-1] = named(path[-1], key, value)
        elif key not in (None, "non_field_errors"):
            value = value.get(key) if isinstance(value, dict) else None
            path.append(str(key))
    return damaged(", ".join(path) or "the file", str(detail))


def _check_keys(fields: Fields) -> None:
    """One key names one thing, and all that is named is there."""
    kinds: dict[str, str] = {}
    for section in _LISTS:
        for number, item in enumerate(fields[section]):
            if item["key"] in kinds:
                raise damaged(named(section, number, item), f"“{item['key']}” is a key already.")
            kinds[item["key"]] = item.get("kind", "encounter")

    def require(where: str, keys: list[str], *wanted: str) -> None:
        for key in filter(None, keys):
            if kinds.get(key) not in wanted:
                raise damaged(where, f"The file has no {' or '.join(wanted)} with the key “{key}”.")

    for number, fight in enumerate(fields["encounters"]):
        require(named("encounters", number, fight), [c["npc"] for c in fight["combatants"]], "npc")
    for number, scene in enumerate(fields["scenes"]):
        where = named("scenes", number, scene)
        require(where, scene["cast"], "npc")
        require(where, [scene["place"]], "place")
        require(where, [scene["encounter"]], "encounter")
        for cue in scene["cues"]:
            require(where, [cue.get("note", "")], cue["kind"])
            require(where, cue.get("reveals", []), *_REVEALED.get(cue["kind"], ()))


def _pictured(fields: Fields) -> Iterator[tuple[Fields, str, int]]:
    """Each holder of a picture, with its field and the picture's largest side."""
    cues = (cue for scene in fields["scenes"] for cue in scene["cues"] if "picture" in cue)
    yield from ((item, "picture", SIDE) for item in (*fields["world"], *fields["notes"], *cues))
    yield from ((npc, "portrait", PORTRAIT_SIDE) for npc in fields["npcs"])
    yield from (
        (each["map"], "picture", MAP_SIDE) for each in fields["encounters"] if "map" in each
    )


def _wanted(fields: Fields) -> list[tuple[str, int]]:
    return sorted({(item[field], side) for item, field, side in _pictured(fields) if item[field]})


def _check_pictures(fields: Fields, pictures: Mapping[str, bytes]) -> None:
    wanted = _wanted(fields)
    if missing := next((key for key, _ in wanted if key not in pictures), None):
        raise damaged("pictures", f"The file has no picture with the key “{missing}”.")
    if sum(_pixels(key, pictures[key]) for key, _ in wanted) > MOST_MEGAPIXELS * 1_000_000:
        raise damaged("pictures", f"They may come to {MOST_MEGAPIXELS} megapixels in all.")


def _put_in_pictures(fields: Fields, pictures: Mapping[str, bytes]) -> None:
    """Each is encoded afresh, as an upload would be."""
    ready = {}
    for key, side in _wanted(fields):
        with at(f"pictures, “{key}”"):
            ready[key, side] = picture_from(BytesIO(pictures[key]), side=side)
    for item, field, side in _pictured(fields):
        item[field] = ready.get((item[field], side))


def _pixels(key: str, data: bytes) -> int:
    from PIL import Image  # noqa: PLC0415 - large, and seldom needed

    try:
        with warnings.catch_warnings(action="ignore"):
            width, height = Image.open(BytesIO(data), formats=("WEBP", "PNG", "JPEG")).size
    except Exception:
        raise damaged(
            f"pictures, “{key}”", "It is not a WebP, PNG or JPEG that can be read."
        ) from None
    return width * height
