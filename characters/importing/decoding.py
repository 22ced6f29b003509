"""From bytes to text, and from typography to what a keyboard would have typed."""

import codecs
import re
import unicodedata

from charset_normalizer import from_bytes

from characters.importing.reading import UnreadableError

# UTF-32 comes first, because its little-endian mark begins with UTF-16's.
_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
    (codecs.BOM_UTF8, "utf-8-sig"),
)
_OTHER_FILES = {
    b"%PDF": "This is a PDF. Select its text, copy it, and paste that instead.",
    b"\xd0\xcf\x11\xe0": "This is an old or locked Office file. Save it as xlsx, CSV or text.",
    b"{\\rtf": "This is a rich-text file. Copy its text, and paste that instead.",
}
_SAMPLE = 4096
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
    for start, advice in _OTHER_FILES.items():
        if data.startswith(start):
            raise UnreadableError(advice)
    try:
        text = _decoded(data)
    except UnicodeError:
        raise UnreadableError("The file’s text is damaged. Save it again, as UTF-8.") from None
    if "\x00" in text.rstrip("\x00"):
        raise UnreadableError("This is not text, a spreadsheet or JSON, so it cannot be read.")
    text = _TERMINAL_COLOR.sub("", text)
    return re.sub(r"\r{1,2}\n|\r", "\n", text.rstrip("\x00\x1a").lstrip("\ufeff"))


def _decoded(data: bytes) -> str:
    for mark, encoding in _MARKS:
        if data.startswith(mark):
            return data.decode(encoding)
    even, odd = data[:_SAMPLE:2], data[1:_SAMPLE:2]
    for half, encoding in ((odd, "utf-16-le"), (even, "utf-16-be")):
        if half.count(0) * 2 > len(half):
            return data.decode(encoding)
    try:
        return data.decode()
    except UnicodeDecodeError:
        return data.decode(_legacy_encoding(data), errors="replace")


def _legacy_encoding(data: bytes) -> str:
    """A few accents are too little to guess from, and nearly always mean Windows-1252."""
    if re.search(rb"[a-z][\x81\x87-\x90\x9a\x9d\x9f][a-z]|[a-z]\x8e", data):
        return "mac_roman"
    words = b" ".join(re.findall(rb"[\xa1-\xff]{4,}", data))[:_SAMPLE]
    guess = from_bytes(words).best() if words else None
    return guess.encoding if guess else "cp1252"


def plain(text: str) -> str:
    return unicodedata.normalize("NFKC", text).translate(_PLAIN)


def one_line(text: str) -> str:
    return " ".join(plain(text).split())
