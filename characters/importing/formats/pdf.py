"""PDF files, read as the text of their pages."""

import re
from bisect import bisect
from collections import Counter
from collections.abc import Iterator
from itertools import accumulate

from characters.importing.extracting.worker import parts_of
from characters.importing.formats.headings import could_be_name, heading_of
from characters.importing.formats.lines import Line, pairs_at
from characters.importing.formats.own_text import read_blocks
from characters.importing.formats.tables import read_rows, rows_in
from characters.importing.lists import is_plainly_a_power
from characters.importing.reading import Reading, UnreadableError
from rules.catalogs import CATALOGS

_PAGE_NUMBER = re.compile(
    r"(?i)[-– ]{0,3}(page )?([0-9]{1,4})(?: ?(?:of|/) ?[0-9]{1,4})?[-– ]{0,3}"
)
_ENDS = (0, -1)


def read_pdf(data: bytes) -> Iterator[Reading]:
    pages = [part.text.splitlines() for part in parts_of("pdf", data)]
    lasts = [lines[-1:] for lines in pages]
    _drop_page_numbers(pages)
    numbered = [lines for lines, last in zip(pages, lasts, strict=True) if lines[-1:] != last]
    _drop_running_foot(numbered)
    if not any(pages):
        raise UnreadableError(
            "This PDF has no text: its pages are scans or pictures. Run text recognition (OCR) "
            "on it, or type the stat blocks."
        )
    _drop_running_head(pages)
    blank = [number for number, lines in enumerate(pages, 1) if not lines]
    text = "".join(f"{line}\n" for lines in pages for line in (*lines, ""))
    starts = list(accumulate((len(lines) + 1 for lines in pages), initial=1))
    rows = rows_in(text)
    for reading in read_rows(rows) if rows else read_blocks(text):
        if line := re.fullmatch(r"line (\d+)", reading.place):
            reading.place = f"page {bisect(starts, int(line[1]))}"
        if blank:
            listed = ", ".join(map(str, blank[:10])) + ("…" if blank[10:] else "")
            reading.warn(f"Pages with no text, perhaps scans, were not read: {listed}.")
            blank = []
        yield reading


def _drop_page_numbers(pages: list[list[str]]) -> None:
    """A bare number may be a score, unless it counts up with the pages."""
    for end in _ENDS:
        found = [
            (lines, int(match[2]) - index, match[1])
            for index, lines in enumerate(pages)
            if lines and (match := _PAGE_NUMBER.fullmatch(lines[end]))
        ]
        offsets = Counter(offset for _, offset, _ in found)
        for lines, offset, word in found:
            if word or offsets[offset] > 1 or offset == len(pages) == 1:
                del lines[end]


def _drop_running_foot(pages: list[list[str]]) -> None:
    """The same title before each page's number is nobody's power."""
    titles = {lines[-1] if lines else "" for lines in pages}
    if len(pages) < 2 or len(titles) > 1:
        return
    title = titles.pop()
    listed = is_plainly_a_power(title) or any(c.find(title) for c in CATALOGS.values())
    if could_be_name(Line(0, title)) and not listed:
        for lines in pages:
            del lines[-1]


def _drop_running_head(pages: list[list[str]]) -> None:
    """A title at the top of most pages is nobody's name."""
    title, count = Counter(lines[0] for lines in pages if lines).most_common(1)[0]
    if count > max(2, len(pages) // 2) and not (heading_of(title) or pairs_at(title)[0]):
        for lines in pages:
            if lines[:1] == [title]:
                del lines[0]
