"""What our own stat blocks and rosters share: labeled fields, and a line for each entry.

A line reads as a person would write it. Whatever that leaves out follows it as JSON.
"""

import re

import msgspec

from characters.importing.decoding import one_line
from characters.importing.formats.own_json import checked_entry, parse_json
from characters.importing.labels import LISTS, SAVINGS, is_score, key_of
from characters.importing.matching import usual_fields, variant_of, without_rank
from characters.importing.progress import stunt_in
from characters.importing.reading import Fields, Reading, UnreadableError, quoted
from characters.importing.scores import take_cell
from characters.importing.values import value_at
from rules.build import Nature
from rules.stats import Stat

VERSION = 1
VERSION_COLUMN = "uhweb version"
FACTS = {
    "Kind": "kind",
    "Unique": "unique",
    "Earns as a villain": "villain",
    "Origin": "origin",
    "Body": "nature",
    "Civilian name": "civilian_name",
    "Secret identity": "secret_identity",
    "Identity shared": "identity_shared",
}
PROSE = {"Biography": "biography", "Private notes": "private_notes", "Judge notes": "judge_notes"}
ENTRIES = {key.capitalize(): key for key in (*LISTS, "forms")}
HYPERKINETIC = "Hyperkinetic"
ADVANCEMENT_POOL = "Advancement pool"
STUNTS = "Stunts learned"
DETAILS = '{"'
NO_RANK = "no rank"

_YES_OR_NO = ("unique", "villain", "secret_identity", "identity_shared")
_KEYS = {label.lower(): key for label, key in (FACTS | PROSE | ENTRIES).items()}
_KEYS |= {"name": "name", HYPERKINETIC.lower(): "hyperkinetic"}
_KEYS |= {ADVANCEMENT_POOL.lower(): SAVINGS, STUNTS.lower(): "stunts"}
_QUALIFIER = {"talents": "specialty", "quirks": "specialty", "contacts": "person"}
_QUALIFIED = re.compile(r"([^(]+) \((.+)\)")


def take_field(reading: Reading, label: str, text: str) -> bool:
    """False if the label is none of ours."""
    key = _KEYS.get(label.lower()) or key_of(label)
    if key is None or not (is_score(key) or label.lower() in _KEYS):
        return False
    if not text.strip():
        return True
    if is_score(key) or key == SAVINGS:
        take_cell(reading, key, one_line(text))
    elif key == "name":
        reading.name = text.strip()
    elif key == "nature":
        _take_nature(reading, one_line(text))
    elif key in _YES_OR_NO:
        reading.facts[key] = text.strip().lower() in ("yes", "true", "1")
    elif key in ("hyperkinetic", "stunts") or key in ENTRIES.values():
        for line in filter(str.strip, text.split("\n")):
            _take_entry(reading, key, line.strip())
    else:
        reading.facts[key] = text.strip().lower() if key == "kind" else text.strip()
    return True


def _take_nature(reading: Reading, text: str) -> None:
    if text.lower() in set(Nature):
        reading.facts["nature"] = text.lower()
    else:
        reading.unread.append(f"Body: {text}")


def _take_entry(reading: Reading, key: str, line: str) -> None:
    if key == "hyperkinetic":
        label, _, stimulus = line.partition(":")
        try:
            reading.hyperkinetic[Stat(key_of(label) or "")] = stimulus.strip()
        except ValueError:
            reading.unread.append(line)
        return
    words, brace, details = line.partition(DETAILS)
    try:
        given = msgspec.convert(parse_json(brace + details), Fields) if brace else {}
    except (UnreadableError, msgspec.ValidationError):
        raise UnreadableError(
            f"At {reading.place}, the details in braces after {quoted(words)} are damaged."
        ) from None
    words = " ".join(words.split())
    if key == "stunts":
        reading.add_stunt(stunt_in(words) | given, line)
    else:
        reading.add(key, checked_entry(reading, key, entry_in(key, words, given)))


def entry_in(key: str, words: str, details: Fields | None = None) -> Fields:
    """`Name (specialty): note`, or for a power, `Name: Remarkable (30). Note`."""
    name, _, note = (part.strip() for part in words.partition(":"))
    said: Fields = {}
    if key in _QUALIFIER and (qualified := _QUALIFIED.fullmatch(name)):
        name, said[_QUALIFIER[key]] = qualified.groups()
    if key == "powers":
        rank, _, after = note.partition(". ")
        if rank.lower() == NO_RANK:
            said, note = without_rank(name, stated=True), after
        elif (found := value_at(rank)) and found.end == len(rank):
            said["number"], note = found.value.score, after
    fields = usual_fields(key, name) | said | {"note": note}
    return fields | variant_of(key, fields | (details or {})) | (details or {})
