"""Other programs' JSON. A reader takes out what it understands, and the rest goes to the notes."""

import re
from collections.abc import Iterator
from typing import Any

from characters.importing.decoding import one_line, plain, without_html
from characters.importing.reading import Fields, Reading
from characters.importing.values import value_at
from rules.caching import cached_by_size

_NUMBERS = ("number", "value", "score", "rankvalue", "ranknumber")
_RANKS = ("rank", "rankname")
_BOOKKEEPING = re.compile(
    r"_.*|id|uuid|img|image|icon|sort|folder|flags|ownership|permission|(?:prototype)?token|tint"
)
_FOR_THE_JUDGE = re.compile(r"(?:gm|dm|judge|referee|gamemaster)")
_MARKUP = re.compile(r"</?[a-zA-Z]|&#?\w{2,8};")


@cached_by_size(1_000_000, len)
def bare(key: str) -> str:
    """`realName`, `real_name` and `Real Name` are one key."""
    return re.sub(r"[\W_]", "", key[:80]).lower()


@cached_by_size(1_000_000, len)
def words_of(key: str) -> str:
    return one_line(re.sub(r"(?<=[a-z])(?=[A-Z])|_", " ", key[:80])).lower()


def at(value: Any, path: str) -> Any:
    for step in path.split("."):
        value = value.get(step) if isinstance(value, dict) else None
    return value


def take(value: Any, path: str) -> Any:
    parent, _, last = path.rpartition(".")
    holder = at(value, parent) if parent else value
    return holder.pop(last, None) if isinstance(holder, dict) else None


def take_any(fields: Fields, *keys: str) -> Any:
    """The first of these bare keys that holds a word, a number or true."""
    written = {bare(key): key for key in fields}
    for key in (written[key] for key in keys if key in written):
        if fields[key] and not isinstance(fields[key], dict | list):
            return fields.pop(key)
    return None


def each(value: Any) -> list[Fields]:
    return [entry for entry in value if isinstance(entry, dict)] if isinstance(value, list) else []


def text_of(value: Any) -> str:
    return "" if value is None or isinstance(value, dict | list | bool) else one_line(str(value))


def prose_of(value: Any) -> str:
    """Foundry keeps descriptions as HTML, sometimes under `value`."""
    text = take(value, "value") if isinstance(at(value, "value"), str) else value
    if not isinstance(text, str):
        return ""
    return without_html(text) if _MARKUP.search(text) else plain(text).strip()


def is_ranked(value: Any) -> bool:
    if isinstance(value, dict):
        return any(bare(key) in (*_NUMBERS, *_RANKS) and text_of(value[key]) for key in value)
    return bool(text_of(value))


def take_rank(value: Any) -> str:
    """`{rank: shift_x, value: 150}` as a sheet would print it. 0 stands for the rank's number."""
    if not isinstance(value, dict):
        return text_of(value)
    rank = text_of(take_any(value, *_RANKS)).replace("_", " ")
    number = text_of(take_any(value, *_NUMBERS))
    if number in ("", "0", "0.0"):
        return rank or number or ("0" if any(value.get(key) == 0 for key in _NUMBERS) else "")
    return f"{rank} ({number})" if rank and rank != number else number


def score_in(text: str) -> int | None:
    found = value_at(text)
    return found.value.score if found else None


def keep_the_rest(reading: Reading, value: Any, title: str = "") -> None:
    """What is empty, zero or off says nothing, and neither do a program's own ids and pictures."""
    secrets = []
    for path, text in _leaves(value, ()):
        label = ", ".join(filter(None, (title, " ".join(map(words_of, path[-4:])))))
        line = f"{label[0].upper()}{label[1:]}: {text}" if label else text
        if any(map(_is_the_judges, path)):
            secrets.append(line)
        else:
            reading.unread.append(line)
    if secrets:
        kept = reading.facts.get("judge_notes", "")
        reading.facts["judge_notes"] = "\n".join((kept, *secrets)).strip()


def _is_the_judges(key: str) -> bool:
    return bool(_FOR_THE_JUDGE.match(bare(key))) and not re.match(r"dmg(?![a-z])", words_of(key))


def _leaves(value: Any, path: tuple[str, ...]) -> Iterator[tuple[tuple[str, ...], str]]:
    if isinstance(value, dict):
        for key, inner in value.items():
            if inner and not _BOOKKEEPING.fullmatch(key.lower()):
                below = path if key in ("system", "data", "value") else (*path, key)
                yield from _leaves(inner, below)
    elif isinstance(value, list):
        for inner in filter(None, value):
            yield from _leaves(inner, path)
    elif value and (text := "yes" if value is True else prose_of(str(value))):
        yield path, text
