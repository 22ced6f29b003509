"""How far an entry's text says that it reaches, in areas."""

import math
import re

from rules.movement import FEET_IN_A_MILE, FEET_IN_AN_AREA

_I = re.IGNORECASE
_COUNTS = ("one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
_AREAS = re.compile(
    rf"(?<![\w./-])(?P<areas>\d{{1,4}}|{'|'.join(_COUNTS)})[ -]areas?\b"
    r"(?! ?(?:/|(?:a|per|each|every|in one) (?:turn|round)|radius|wide|across|cone|of effect))"
    r"|(?:\b(?:range|rng)(?: of| is| ?[:=])?|(?-i:\bR[:=]?(?= ?\d{1,3}[,;/ ]{1,3}D\b)))"
    r" ?(?P<range>\d{1,4})(?!\d|[ -]?(?:f[eo]|ft|m|y|k|'|,\d))"
    r"|(?-i:\bD[:=]? ?\d{1,4}[,;/ ]{1,3}R[:=]? ?)(?P<short>\d{1,3})\b",
    _I,
)
_COVERED = re.compile(
    r"\b(?:(?:cover|fill|affect|blanket|knock)[a-z]{0,4}|radius|everyone|all|back|in)"
    r"(?: up to| of| an?| in)? $",
    _I,
)
_FEET_IN = {"f": 1, "'": 1, "y": 3, "me": 3.28, "mi": FEET_IN_A_MILE}
_LENGTH = re.compile(
    r"(?:^|[,;.(] |\(|\b(?:range(?: of| is|:)?|(?:up|out|limited) to|within|at) )"
    r"(?P<length>\d{1,2},\d{3}|\d{1,5})[ -]?"
    r"(?:(?P<unit>f|y|me|mi)(?:eet|oot|t|ards?|ds?|ters?|tres?|les?)\b|')"
    r"(?=$|[.,;)]| \(| away| range)",
    _I,
)
_TOUCH = re.compile(
    r"\b(?:(?:by|on|range:?|with a|limited to) (?:touch|contact)|touch (?:range|only))\b", _I
)
_FARTHEST = 9999


def is_by_touch(text: str) -> bool:
    return bool(_TOUCH.search(text))


def areas_in(text: str) -> int | None:
    """Feet, yards, meters and miles are rounded up to whole areas."""
    for match in _AREAS.finditer(text):
        if not _is_covered(text, match.start()):
            count = (match["areas"] or match["range"] or match["short"]).lower()
            return _COUNTS.index(count) + 1 if count in _COUNTS else int(count)
    for match in _LENGTH.finditer(text):
        if not _is_covered(text, match.start("length")):
            feet = int(match["length"].replace(",", "")) * _FEET_IN[(match["unit"] or "'").lower()]
            return min(math.ceil(feet / FEET_IN_AN_AREA), _FARTHEST)
    return None


def _is_covered(text: str, start: int) -> bool:
    return bool(_COVERED.search(text[max(start - 25, 0) : start]))
