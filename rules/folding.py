"""Names and words as a person compares them."""

import re
import unicodedata

DIGITS = 12
OPENERS = "\"'([¡¿«„ "
"""What a name may begin with, and not be sorted by."""

_NUMBER = re.compile(r"[0-9]+")
_BEYOND_ASCII = re.compile(r"[^\x00-\x7f]+")
_NOT_DECOMPOSED = str.maketrans(
    {"’": "'", "‘": "'", "“": '"', "”": '"', "ø": "o", "ł": "l", "đ": "d", "ı": "i"}
    | {"æ": "ae", "œ": "oe"}
)


def folded(text: str) -> str:
    """Without case, accents or curled quotes, which a phone's keyboard makes a chore."""
    text = text.casefold()
    return text if text.isascii() else _BEYOND_ASCII.sub(_plain, text)


def name_order(name: str) -> str:
    """A key that sorts Éclair among the Es, and Robot 2 before Robot 10."""
    plain = folded(name).lstrip(OPENERS)
    return _NUMBER.sub(lambda number: number[0].lstrip("0").zfill(DIGITS), plain)


def _plain(run: re.Match[str]) -> str:
    parts = unicodedata.normalize("NFKD", run[0]).casefold()
    return "".join(c for c in parts if not unicodedata.combining(c)).translate(_NOT_DECOMPOSED)
