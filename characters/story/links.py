"""`@Name` in a text. The text holds only the words: `stories.mentions` keeps what they link to."""

import re
from collections.abc import Callable, Iterator, Mapping
from typing import NamedTuple
from uuid import UUID

from campaigns.models import NAME_LENGTH
from campaigns.seats import Seat
from rules.folding import folded

_LONGEST = NAME_LENGTH + 20
"""A name, and the kind of thing in parentheses where two share it."""
_AT = re.compile(r"(?<![^\W_])(?<![\\@/])@(?=[^\s@])")
_WORD_END = re.compile(r"(?<=\S)(?![^\W_]|[\u0300-\u036f])")


class Link(NamedTuple):
    id: UUID
    name: str
    url: str


Links = Mapping[str, Link | None]
"""By the key of the words typed. None where they stand for something that the reader cannot see."""

LINK_FINDERS: list[Callable[[Seat, UUID], Mapping[str, Links]]] = []
"""Each gives the links in a row's texts, by the name of the text."""


def links_from(seat: Seat, source_id: UUID) -> dict[str, Links]:
    return {text: links for find in LINK_FINDERS for text, links in find(seat, source_id).items()}


def key_of(words: str) -> str:
    return " ".join(folded(words).split())


def begins_with(key: str, name: str) -> bool:
    """In whole words. Both are keys."""
    return bool(name) and key.startswith(name) and not key[len(name) : len(name) + 1].isalnum()


def marks_in(text: str) -> Iterator[int]:
    """Where an `@` may begin a link, as it does not in an address or after a backslash."""
    return (found.start() for found in _AT.finditer(text))


def is_mark(text: str, at: int) -> bool:
    return _AT.match(text, at) is not None


def keyed_phrases_after(text: str, at: int, until: int) -> list[tuple[str, str]]:
    """Each run of whole words that follows the `@` on its line, with its key. Longest first."""
    line = text[at + 1 : min(at + 2 + _LONGEST, until)].partition("\n")[0]
    phrases, plain, start = [], "", 0
    # A word is folded once, and not again for every phrase that holds it.
    for found in _WORD_END.finditer(line):
        if (end := found.start()) <= _LONGEST:
            plain, start = plain + folded(line[start:end]), end
            phrases.append((line[:end], " ".join(plain.split())))
    return phrases[::-1]
