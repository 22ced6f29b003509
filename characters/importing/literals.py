"""A roster's cell that a script wrote as a Python list or dictionary."""

import ast
import re
import warnings
from collections.abc import Iterator

from characters.importing.decoding import one_line
from characters.importing.scores import NOTHING

_LONGEST = 20_000
EMPTY = re.compile(rf"(?:{NOTHING.pattern})(?: known| noted)?\.?|nan|unknown", re.IGNORECASE)
_PAIR = re.compile(
    r"""[{ ]?(['"])([^:]{1,100}?)\1 ?: ?(?:(['"])(.{0,1000}?)\3|([\w.]{1,12}))"""
    r"""(?=, ?['"]|,? ?\}$),?"""
)


def literal_lines(text: str) -> list[str] | None:
    """A line for each entry, or None if the cell is plain text."""
    if not text.startswith(("{", "[")) or len(text) > _LONGEST:
        return None
    lines = _literal(text)
    return _pairs(one_line(text)) if lines is None else lines


def _literal(text: str) -> list[str] | None:
    """Rosters written by scripts hold `{'Flight': 'Am'}` or `['Guns', 'Law']`."""
    try:
        with warnings.catch_warnings(action="ignore"):
            value = ast.literal_eval(text)
        if isinstance(value, dict):
            lines = list(_lines(value))
        else:
            lines = [str(name) for name in (sorted(value) if isinstance(value, set) else value)]
    except (ValueError, SyntaxError, TypeError, MemoryError, RecursionError, OverflowError):
        return None
    return [line.encode(errors="replace").decode() for line in lines]


def _lines(entries: dict[object, object]) -> Iterator[str]:
    for name, said in entries.items():
        yield from (
            (str(name), *_lines(said)) if isinstance(said, dict) else [_line(str(name), said)]
        )


def _line(name: str, said: object) -> str:
    """A 1 says no more than that the entry is there."""
    ticked = str(said) in ("1", "True")
    return f"{name}: {said}" if said and not ticked and not EMPTY.fullmatch(name) else name


def _pairs(text: str) -> list[str] | None:
    """A dictionary that an apostrophe inside its quotes keeps from being Python."""
    lines, at = [], 0
    while match := _PAIR.match(text, at):
        lines.append(_line(match[2], match[4] or match[5]))
        at = match.end()
    return lines if lines and text[at:].strip() == "}" else None
