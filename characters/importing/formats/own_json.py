"""Our own JSON: an export, a preview, or a character as the API takes and gives it."""

import re
from itertools import accumulate
from typing import Any

import msgspec

from characters.importing.decoding import one_line
from characters.importing.formats.loose_json import each, keep_the_rest
from characters.importing.labels import HALF_BY_LABEL, KARMA, LISTS, SAVINGS
from characters.importing.matching import usual_fields, without_rank
from characters.importing.reading import Fields, Reading, UnreadableError, as_stored, quoted
from characters.importing.scores import take_cell
from rules.build import ITEM_TYPES, Form, Nature
from rules.errors import RuleError
from rules.rank_text import parse_score
from rules.stats import ABILITIES, Stat
from rules.upgrades import Mechanics, mechanics_today

FORMAT = "uhweb-characters"
VERSION = 1
MAX_DEPTH = 40
MAX_VALUES = 600_000
_STRING = re.compile(r'"(?:[^"\\]++|\\.)*+"?', re.DOTALL)
_SHOWN_LENGTH = 6000

Score = int | float | str | None


class _Character(msgspec.Struct):
    name: str | None = None
    abilities: dict[str, Score] = {}
    secondaries: dict[str, Score] = {}
    resources: Score = None
    popularity: Score = None
    karma: Score = None
    advancement_pool: Score = None
    stunts: list[Any] | None = None
    hyperkinetic: dict[Stat, str] = {}
    kind: str | None = None
    unique: bool | None = None
    villain: bool | None = None
    origin: str | None = None
    nature: Nature | None = None
    civilian_name: str | None = None
    secret_identity: bool | None = None
    identity_shared: bool | None = None
    biography: str | None = None
    private_notes: str | None = None
    judge_notes: str | None = None


_FACTS = _Character.__struct_fields__[_Character.__struct_fields__.index("kind") :]
_READ = {*_Character.__struct_fields__, *LISTS, "forms", "format", "version"}
_WORKED_OUT = {"health", "place", "warnings", "unread", "exists", "effects"}
"""What a preview adds."""
_KNOWN = _READ | _WORKED_OUT
_ENTRY_KEYS = {
    key: {*kind.__struct_fields__, "rank"} for key, kind in (ITEM_TYPES | {"forms": Form}).items()
}


def is_ours(document: Fields) -> bool:
    """It has what only we write, or else nothing that we do not write."""
    abilities = document.get("abilities")
    if not isinstance(abilities, dict):
        return False
    lists = {key: document.get(key) or [] for key in (*LISTS, "forms")}
    entries = [(key, entry) for key, value in lists.items() for entry in each(value)]
    if "secondaries" in document or any("mechanics" in entry for _, entry in entries):
        return True
    return (
        document.keys() <= _READ
        and all(isinstance(value, list) for value in lists.values())
        and all(key.lower() in ABILITIES and isinstance(v, Score) for key, v in abilities.items())
        and all(entry.keys() <= _ENTRY_KEYS[key] for key, entry in entries)
    )


def parse_json(text: str) -> Any:
    shape = _STRING.sub("", text)
    if sum(map(shape.count, ",[{")) > MAX_VALUES:
        raise UnreadableError(f"This JSON holds more than {MAX_VALUES:,} values. Split it.")
    brackets = re.findall(r"[\[\]{}]", shape)
    if any(depth > MAX_DEPTH for depth in accumulate(1 if b in "[{" else -1 for b in brackets)):
        raise UnreadableError(f"This JSON is nested more than {MAX_DEPTH} levels deep.")
    try:
        return msgspec.json.decode(text)
    except msgspec.MsgspecError as error:
        raise broken(text, error) from None


def broken(text: str, error: msgspec.MsgspecError) -> UnreadableError:
    byte = re.search(r"\(byte (\d+)\)", str(error))
    line = text.encode()[: int(byte[1]) if byte else None].count(b"\n") + 1
    cause = re.sub(r"^JSON is malformed: | \(byte \d+\)", "", str(error))
    return UnreadableError(f"The JSON breaks off at line {line}: {cause.lower()}.")


def shown(document: object) -> str:
    """The start of a document, for the preview."""
    return msgspec.json.format(msgspec.json.encode(document), indent=1).decode()[:_SHOWN_LENGTH]


def read_character(document: Fields, place: str) -> Reading:
    reading = Reading(place=place, source=shown(document))
    try:
        given = msgspec.convert(document, _Character)
        lists = {key: document.get(key) or [] for key in (*LISTS, "forms")}
        lists = msgspec.convert(lists, dict[str, list[Fields | str]])
    except msgspec.ValidationError as error:
        raise UnreadableError(f"In {place}, something is of the wrong kind. {error}.") from None
    reading.name, reading.hyperkinetic = (given.name or "").strip(), given.hyperkinetic
    reading.facts = {key: getattr(given, key) for key in _FACTS if getattr(given, key) is not None}
    abilities = {name.lower(): score for name, score in given.abilities.items()}
    scores = {stat.value: abilities.get(stat) for stat in ABILITIES}
    scores |= {"resources": given.resources, "popularity": given.popularity, KARMA: given.karma}
    scores[SAVINGS] = given.advancement_pool
    for stunt in given.stunts or ():
        reading.add_stunt(stunt, f"Stunt: {stunt}")
    for code, score in given.secondaries.items():
        if code in HALF_BY_LABEL:
            scores[HALF_BY_LABEL[code].value] = score
        else:
            reading.unread.append(f"{code}: {score}")
    for key, score in scores.items():
        take_cell(reading, key, "" if score is None else one_line(str(score)))
    for key, entries in lists.items():
        for entry in entries:
            fields = {"name": entry} if isinstance(entry, str) else entry
            fields = checked_entry(reading, key, fields)
            # Only an export from before natures lacks one, and its catalog was the older one.
            reading.add(key, fields if "nature" in document else _upgraded(key, fields))
    # The API's characters, which have ids, come with much that is worked out from the rest.
    if "id" not in document or "secondaries" not in document:
        keep_the_rest(reading, {k: v for k, v in document.items() if k not in _KNOWN})
    return reading


def _upgraded(key: str, fields: Fields) -> Fields:
    nested = fields.keys() & {"limitations", "powers"}
    fields = fields | {name: [_upgraded(name, part) for part in fields[name]] for name in nested}
    if key in ("forms", "contacts"):
        return fields
    old = msgspec.convert(fields["mechanics"], Mechanics)
    today = mechanics_today(key, fields["name"], old, fields.get("effect") or fields["note"])
    return fields | {"mechanics": as_stored(today)}


def checked_entry(reading: Reading, key: str, given: Fields) -> Fields:
    """What is left out comes from the catalog. What is there must be of the right kind."""
    name = str(given.get("name", ""))
    usual = usual_fields(key, name)
    fields = usual | {field: given[field] for field in usual if field in given}
    try:
        if key == "powers" and fields["number"] is None and "rank" in given:
            fields["number"] = given["rank"]
        if key == "powers" and fields["number"] is None:
            fields |= without_rank(name, stated=given.get("rankless") is True)
        for field in fields.keys() & {"number", "price", "resources"}:
            if fields[field] is not None:
                fields[field] = parse_score(str(fields[field]).removesuffix(".0"))
        for field in fields.keys() & {"limitations", "powers"}:
            parts = msgspec.convert(fields[field], list[Fields])
            fields[field] = [checked_entry(reading, field, part) for part in parts]
        unranked = {"number": 0} if fields.get("number", 0) is None else {}
        entry = msgspec.convert(fields | unranked, Form if key == "forms" else ITEM_TYPES[key])
        if (
            isinstance(entry, Form)
            and min((entry.abilities | entry.secondaries).values(), default=0) < 0
        ):
            raise RuleError("A rank number cannot be negative")
    except UnreadableError:
        raise
    except (msgspec.ValidationError, RuleError) as error:
        where = f"In {reading.place}, {quoted(name)} under {key}"
        raise UnreadableError(f"{where} cannot be read. {str(error).rstrip('.')}.") from None
    return fields
