"""The lines of a stat block, without their markup, and the labeled values on each."""

import re
from dataclasses import dataclass, field
from typing import NamedTuple

from characters.importing.decoding import plain
from characters.importing.labels import (
    ABILITY_KEYS,
    HALF_BY_LABEL,
    SCORE_BY_LABEL,
    half_of,
    is_score,
    key_of,
)
from characters.importing.scores import NOTHING
from characters.importing.values import Found, value_at

_MARKUP = re.compile(
    r"\*{2,}|`+|\[/?(?:b|i|u|code|quote|center|size|color|font)(?:=[^\]]{0,30})?\]"
    r"|</?(?:b|i|u|p|br|em|strong|div|span|pre)(?: [^<>]{0,200}|/)?>"
    r"|(?<![^\W_])_++|(?<!_)_++(?![^\W_])",
    re.IGNORECASE,
)
_STARRED = re.compile(r"(?<!\S)\*([^\s*][^*]{0,40}(?<!\s))\*(?!\w)")
_RULE = re.compile(r"[-=_*~+:|#. ─━═,;]*")
_LABEL = re.compile(
    r"[ ,;/•*-]{0,4}(?:(?P<word>[a-z]{1,12})|\((?P<letter>[faserip])\)(?P<tail>[a-z]{0,9}))"
    r"(?: ?\((?P<half>[a-z ]{1,20})\))?(?!['a-z])"
    r"(?P<mark> ?[:=)]{1,2}-?(?= [^\d])| ?[:=)]{1,2}| ?\.+:?| -+(?= )|-(?=[a-z])|[,;])? ?",
    re.IGNORECASE,
)
_BARE_HALF = re.compile(r"[ ,;/]{0,3}\((?P<half>[a-z]{3,4})\):? ?", re.IGNORECASE)
_NEXT_LABEL = re.compile(
    rf"[ ,;/]{{0,3}}(?:{'|'.join(SCORE_BY_LABEL)}|\([a-z]{{3,4}}\))(?![a-z'])", re.IGNORECASE
)
_UNKNOWN_VALUE = re.compile(r"[^ ,;]{0,20}")
_MAX_PAIRS = 40


class Pair(NamedTuple):
    key: str
    text: str
    found: Found | None
    weak: bool = False
    """It may be plain English, as `A good man` and `I am` are."""


@dataclass(slots=True)
class Line:
    number: int
    text: str
    raw: str = ""
    pairs: list[Pair] = field(default_factory=list)
    rest: str = ""
    """What follows the pairs."""
    doubt: str = ""
    """What was assumed in order to label it."""

    @property
    def is_heading(self) -> bool:
        return self.raw.startswith("#")

    @property
    def indent(self) -> int:
        return len(self.raw) - len(self.raw.lstrip())


def lines_of(text: str, first: int = 1) -> list[Line]:
    """Blank lines and rules that follow one another come as one, with no text."""
    lines: list[Line] = []
    raws = plain(text).split("\n")
    tidied = {raw: "" if _RULE.fullmatch(raw) else unmarked(raw) for raw in set(raws)}
    for number, raw in enumerate(raws, first):
        tidy = tidied[raw]
        if tidy or (lines and lines[-1].text):
            lines.append(Line(number, tidy, raw))
    return lines


def unmarked(raw: str) -> str:
    text = _STARRED.sub(r"\1", _MARKUP.sub("", raw)).replace("|", " ")
    return " ".join(text.split()).lstrip("#> ").rstrip("#\\ ")


def pairs_at(text: str, start: int = 0) -> tuple[list[Pair], str]:
    """The labeled values that follow one another from `start`, and the rest of the line."""
    pairs: list[Pair] = []
    while len(pairs) < _MAX_PAIRS and (step := _pair_at(text, start, after=bool(pairs))):
        pair, start = step
        pairs.append(pair)
    rest = text[start:].strip(" ,;")
    if pairs and not (len(pairs) == 1 and rest):
        pairs = [pair._replace(weak=pair.weak and len(pairs) == 1) for pair in pairs]
    return pairs, "" if rest in (".", "*") else rest


def _label_at(text: str, start: int) -> tuple[str, str, bool, int] | None:
    """The key, the word as written, whether punctuation marks it as a label, and its end."""
    if (bare := _BARE_HALF.match(text, start)) and bare["half"].lower() in HALF_BY_LABEL:
        return HALF_BY_LABEL[bare["half"].lower()].value, bare["half"], True, bare.end()
    match = _LABEL.match(text, start)
    if match is None:
        return None
    word = (match["word"] or match["letter"] + match["tail"]).lower()
    key = key_of(word)
    if key is None and word in HALF_BY_LABEL and match["mark"]:
        key = HALF_BY_LABEL[word].value
    if key is None or not is_score(key):
        return None
    if match["half"] and SCORE_BY_LABEL.get(match["half"].lower()) != key:
        half = half_of(key, match["half"])
        if half is None:
            return key, word, False, match.start("half") - 1
        key = half.value
    return key, word, bool(match["mark"] or match["letter"]), match.end()


def _pair_at(text: str, start: int, *, after: bool) -> tuple[Pair, int] | None:
    label = _label_at(text, start)
    if label is None:
        return None
    key, word, marked, start = label
    if key in ABILITY_KEYS and not marked and re.match(r"-\d", text[start : start + 2]):
        start += 1
    found = value_at(text, start, stop=_NEXT_LABEL)
    if found:
        if word not in SCORE_BY_LABEL and key in ABILITY_KEYS:
            found = found._replace(doubt=f"its label reads {word}")
        glued = text[found.end : found.end + 3].strip(" .,;")
        weak = not marked and bool(glued) and found.value.number is None
        return Pair(key, text[start : found.end].strip(), found, weak), found.end
    unknown = NOTHING.match(text, start) or _UNKNOWN_VALUE.match(text, start)
    assert unknown is not None
    if _NEXT_LABEL.match(text, start) and (marked or after) and _pair_follows(text, start):
        return Pair(key, "", None), start
    alone = unknown.end() == len(text) or _NEXT_LABEL.match(text, unknown.end())
    if alone and (marked or unknown[0] or key in ABILITY_KEYS):
        return Pair(key, unknown[0], None, weak=not marked), unknown.end()
    if marked or (word in ABILITY_KEYS and value_at(text[start : start + 9])):
        return Pair(key, text[start:], None, weak=len(word) == 1), start
    return None


def _pair_follows(text: str, start: int) -> bool:
    label = _label_at(text, start)
    return label is not None and (label[2] or value_at(text, label[3]) is not None)
