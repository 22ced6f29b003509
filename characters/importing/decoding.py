"""From bytes to text, and from typography to what a keyboard would have typed."""

import html
import re
import unicodedata

import nh3

from characters.importing.reading import UnreadableError

# With ascii among them, the library settles on plain text or tidy UTF-8 without trying the rest.
_ENCODINGS = [
    *("utf_8", "utf_16", "utf_16_le", "utf_16_be", "utf_32", "utf_32_le", "utf_32_be"),
    *("ascii", "cp1252", "mac_roman"),
]
_BLOCKS = {"p", "br", "div", "li", "tr", "h1", "h2", "h3", "h4", "h5", "h6"}
_TERMINAL_COLOR = re.compile(r"\x1b\[[0-9;]{0,20}m")
_PLAIN = str.maketrans(
    dict.fromkeys("‘’‚‛′", "'")
    | dict.fromkeys("“”„‟", '"')
    | dict.fromkeys("−‐‑‒–—", "-")
    | dict.fromkeys("\u200b\u200c\u200e\u200f\u2060\ufeff\xad", "")
    | {chr(code): " " for code in (*range(32), *range(127, 160)) if chr(code) not in "\t\n"}
)


def decode(data: bytes) -> str:
    """Every line of the result ends in a plain line feed."""
    from charset_normalizer import from_bytes  # noqa: PLC0415 - large, and seldom needed

    # UTF-8 must come back whole, though “★Star★” looks a mess to the library, and though the text
    # may name another encoding, as the source of an old web page does.
    matches = from_bytes(data, cp_isolation=_ENCODINGS, threshold=10, preemptive_behaviour=False)
    as_utf_8 = (m for m in matches if "utf_8" in m.could_be_from_charset and 0 not in data)
    match = next(as_utf_8, matches.best())
    if match is None or "\x00" in (text := str(match).rstrip("\x00\x1a")):
        raise UnreadableError(
            "This is not text, a document, a spreadsheet or JSON, so it cannot be read. "
            "If it is text, save it again as UTF-8."
        )
    return re.sub(r"\r{1,2}\n|\r", "\n", _TERMINAL_COLOR.sub("", text).lstrip("\ufeff"))


def without_html(markup: str) -> str:
    """Its words, with a line for each paragraph, list item or row."""
    # What nh3 leaves is escaped text and these bare tags.
    text = nh3.clean(markup, tags=_BLOCKS | {"td", "th"}, attributes={"*": set()})
    for tag in (*_BLOCKS, "td", "th"):
        gap = "\n" if tag in _BLOCKS else " "
        text = text.replace(f"<{tag}>", gap).replace(f"</{tag}>", gap)
    return "\n".join(filter(None, map(one_line, html.unescape(text).split("\n"))))


def plain(text: str) -> str:
    return unicodedata.normalize("NFKC", text).translate(_PLAIN)


def one_line(text: str) -> str:
    return " ".join(plain(text).split())
