"""Finds ranks and numbers in running text: `Ex (20)`, `20 Exc`, `RM 30/IN 40`, `8 Poor 3`.

`rules.rank_text` reads a field that holds one rank and nothing else. Here a value has no known
end, may be several, and may contradict itself.
"""

import re
from functools import lru_cache
from typing import NamedTuple

from rules.build import Conditional
from rules.caching import cached_by_size
from rules.rank_text import parse_rank
from rules.ranks import LADDER, MAX_SCORE, Rank, rank_of

_SPELLINGS = sorted((s.lower() for rank in LADDER for s in rank.spellings), key=len, reverse=True)
_NAMES = "|".join("[ .-]{0,3}".join(s.split()).replace("000", ",?000") for s in _SPELLINGS)
RANK_NAME = rf"(?a:{_NAMES})(?![^\W\d_]|'|(?<=0)\d)"
UNITS = (
    r"areas?|turns?|rounds?|feet|foot|ft|yards?|miles?|mph|meters?|tons?|lbs?|pounds|stories"
    r"|floors|hours?|minutes?|seconds|days?|years?|times|shots?|charges?|uses|targets?"
)
_NUMBER = (
    r"(?P<number>[+-]?(?:[0-9]{1,3}(?:,[0-9]{3}){1,2}|[0-9]{1,9}))(?:[.,]00?)?"
    rf"(?!\d|[.,:-]\d|%| ?cs\b|[ -](?:{UNITS})\b)"
    rf"(?:(?![^\W\d])|(?={RANK_NAME}))"
)
_TOKEN = re.compile(
    r"(?P<gap>(?: ?[,;:=/] ?| ?-> ?| - |(?<=[a-z])-|\.(?= ?[(\[\d]) ?| )?)(?P<bracket>[(\[] ?)?"
    r"(?:(?P<prefix>hk|he|hypex)-|(?:rv|rank value):? ?)?"
    rf"(?:(?P<name>{RANK_NAME})|{_NUMBER}|(?P<word>[a-z]{{5,12}}\b|[a-z]{{4}}(?=\.? ?\(\d)))"
    r"(?: ?[)\]])?\*?",
    re.IGNORECASE,
)
_LONG_NAMES = {rank.label.lower(): rank for rank in LADDER if rank.label.isalpha()}
_NUMBER_FOLLOWS = re.compile(r"\.? ?\(\d")
SHORT = 30
"""Texts up to this long recur all through a file, so what they come to is remembered."""
BRACKETS_LEFT_OUT = "the one in brackets was left out"
_ADVERBS = ("remarkably", "incredibly", "goods", "feebly")
_ONE = "N/?9|9/?N|N|9"
_SINGLE = re.compile(_ONE)
_SLASHED = re.compile(r"(N9|9N|N(?=/N)|9(?=/9))/(N9|9N|N|9)")
_PAPER = re.compile(r"9?(?:N9){2}|9N9|9?NN")


class Value(NamedTuple):
    rank: Rank | None = None
    number: int | None = None

    @property
    def disputed(self) -> bool:
        if self.rank is None or self.number is None:
            return False
        return self.number not in self.rank.numbers and self.number != self.rank.standard

    @property
    def stated(self) -> int:
        """The number, or else the rank's standard one."""
        if self.number is not None:
            return self.number
        assert self.rank is not None
        return self.rank.standard

    @property
    def score(self) -> int | None:
        """None unless it is beyond doubt."""
        return None if self.disputed or not 0 <= self.stated <= MAX_SCORE else self.stated


class Token(NamedTuple):
    value: Value
    end: int
    slashed: bool = False
    bracketed: bool = False
    typo: str = ""
    prefix: str = ""


class Found(NamedTuple):
    value: Value
    end: int
    second: Value | None = None
    """What follows a slash."""
    doubt: str = ""
    conditional: Conditional | None = None
    bracketed: Value | None = None
    """Another rank, in brackets after it."""


@cached_by_size(1_000_000, lambda word, _: len(word))
def nearest(word: str, known: tuple[str, ...]) -> str | None:
    """The known word that this one is a slip for."""
    from rapidfuzz import fuzz, process  # noqa: PLC0415 - large, and seldom needed

    alike = [other for other in known if other[0] == word[0] and abs(len(other) - len(word)) < 2]
    best = process.extractOne(word, alike, scorer=fuzz.ratio, score_cutoff=82) if alike else None
    return best[0] if best else None


@cached_by_size(300_000, len)
def rank_named(spelling: str) -> Rank:
    return parse_rank(spelling)


def tokens_at(text: str, start: int = 0, most: int = 8) -> list[Token]:
    """The ranks and numbers that follow one another from `start`."""
    tokens: list[Token] = []
    while len(tokens) < most and (match := _TOKEN.match(text, start)):
        if match["word"]:
            meant = nearest(match["word"].lower(), tuple(_LONG_NAMES))
            if meant is None and _NUMBER_FOLLOWS.match(text, match.end("word")):
                meant = next((n for n in _LONG_NAMES if n.startswith(match["word"].lower())), None)
            if meant is None or match["word"].lower() in _ADVERBS:
                break
            value = Value(_LONG_NAMES[meant])
        elif match["name"]:
            value = Value(rank_named(match["name"]))
        else:
            value = Value(number=int(match["number"].replace(",", "")))
        start = match.end()
        marks = ("/" in match["gap"], bool(match["bracket"]), match["word"], match["prefix"])
        tokens.append(Token(value, start, marks[0], marks[1], marks[2] or "", marks[3] or ""))
    return tokens


def joined(tokens: list[Token]) -> Value:
    ranks = (token.value.rank for token in tokens if token.value.rank is not None)
    numbers = (token.value.number for token in tokens if token.value.number is not None)
    return Value(next(ranks, None), next(numbers, None))


def shape_of(tokens: list[Token]) -> str:
    """N for each rank's name and 9 for each number, with the slashes between them."""
    marks = ("/" * t.slashed + ("9" if t.value.rank is None else "N") for t in tokens)
    return "".join(marks).lstrip("/")


def value_at(text: str, start: int = 0, *, stop: re.Pattern[str] | None = None) -> Found | None:
    """`stop` matches what may follow a whole value, besides the end of the text."""
    return (_short_value_at if len(text) <= SHORT else _value_at)(text, start, stop)


def _value_at(text: str, start: int, stop: re.Pattern[str] | None) -> Found | None:
    tokens = tokens_at(text, start)
    if not tokens:
        return None
    end = tokens[-1].end
    whole = not text[end : end + 9].strip(" .,;") or bool(stop and stop.match(text, end))
    found = _interpreted(tokens, whole=whole)
    if found is None:
        return None
    if slip := next((t for t in tokens if t.typo and t.end <= found.end), None):
        meant = rank_of(slip.value.stated).label
        found = found._replace(doubt=f"{slip.typo} was read as {meant}")
    if prefix := tokens[0].prefix.lower():
        kind = Conditional.HYPERKINETIC if prefix == "hk" else Conditional.HYPEREXHAUSTIVE
        found = found._replace(conditional=kind)
    return found


_short_value_at = lru_cache(maxsize=4096)(_value_at)


def _interpreted(tokens: list[Token], *, whole: bool) -> Found | None:
    shape, end = shape_of(tokens), tokens[-1].end
    if shape.startswith("N/N9/9"):
        return Found(joined(tokens[0:3:2]), tokens[3].end, joined(tokens[1:4:2]))
    if slashed := _SLASHED.match(shape):
        first, both = len(slashed[1]), len(slashed[1] + slashed[2])
        return Found(joined(tokens[:first]), tokens[both - 1].end, joined(tokens[first:both]))
    single = _SINGLE.match(shape)
    assert single is not None
    count = len(single[0].replace("/", ""))
    value, more = joined(tokens[:count]), tokens[count:]
    if not more or not whole:
        return Found(value, tokens[count - 1].end)
    if more[0].bracketed and (more[0].value.rank is not None or shape == "99"):
        return Found(value, end, doubt=BRACKETS_LEFT_OUT, bracketed=joined(more))
    if _PAPER.fullmatch(shape):
        last = joined(tokens[-2:] if shape.endswith("9") else tokens[-1:])
        return Found(last, end, doubt="the last was taken as the current rank")
    if count == 2 and len(more) == 1 and not value.disputed:
        return Found(value, tokens[1].end)
    return None
