import re
import unicodedata

_BEYOND_ASCII = re.compile(r"[^\x00-\x7f]+")
_NOT_DECOMPOSED = str.maketrans(
    {"’": "'", "‘": "'", "“": '"', "”": '"', "ø": "o", "ł": "l", "đ": "d", "ı": "i"}
    | {"æ": "ae", "œ": "oe"}
)


def folded(text: str) -> str:
    """Without case, accents or curled quotes, which a phone's keyboard makes a chore."""
    text = text.casefold()
    return text if text.isascii() else _BEYOND_ASCII.sub(_plain, text)


def _plain(run: re.Match[str]) -> str:
    parts = unicodedata.normalize("NFKD", run[0]).casefold()
    return "".join(c for c in parts if not unicodedata.combining(c)).translate(_NOT_DECOMPOSED)
