"""A PDF's pages. PDFium gives text in the order it was written, so column follows column."""

import re
from math import isclose

import pypdfium2

from characters.importing.extracting.kinds import LOCKED
from characters.importing.extracting.parts import MAX_PAGES, Allowance, Part, too_large
from characters.importing.labels import key_of
from characters.importing.reading import UnreadableError

_LOCKS = (pypdfium2.raw.FPDF_ERR_PASSWORD, pypdfium2.raw.FPDF_ERR_SECURITY)
# PDFium joins a word that was broken at the end of a line, and leaves this for the hyphen.
_BROKEN_WORD = re.compile("[\ufffe\x02](?=([A-Z0-9])?)")
_LINE = re.compile(r"[^\r\n]+")
_TITLE = re.compile(r"[A-Z][^\s:]*(?: (?:[A-Z][^\s:]*|of|the|and)){0,3} ?")
_MARGIN, _MARGIN_LINES = 0.08, 4
"""A header or footer is within this part of a page's height, and has at most so many lines."""
_LARGER, _LINE_SPACING = 1.15, 1.4


class _Page:
    """Where its lines stand, and how large they are, tells what their words do not."""

    def __init__(self, page: pypdfium2.PdfPage, allowance: Allowance) -> None:
        self.page, self.letters = page, page.get_textpage()
        self.whole: str = allowance.text(self.letters.get_text_range())
        self.lines = [line for line in _LINE.finditer(self.whole) if line[0].strip()]

    def text(self) -> str:
        if not self.lines or len(self.whole) != self.letters.count_chars():
            return self.whole
        if self._is_a_stamped_scan():
            return ""
        pieces, at = [], 0
        for first, second, after in zip(self.lines, self.lines[1:], self.lines[2:], strict=False):
            if self._is_one_title(first, second, after):
                pieces.append(self.whole[at : first.end()].rstrip())
                at = second.start()
        return " ".join([*pieces, self.whole[at : self._header_start()]])

    def _span(self, line: re.Match[str]) -> tuple[float, float]:
        """The foot and the top of its first letter's line."""
        _, foot, _, top = self.letters.get_charbox(line.start(), loose=True)
        return foot, top

    def _size(self, line: re.Match[str]) -> float:
        foot, top = self._span(line)
        return top - foot

    def _is_a_stamped_scan(self) -> bool:
        """A picture, with no text but a header and a footer."""
        if len(self.lines) > _MARGIN_LINES:
            return False
        heights = (self._span(line)[0] / (self.page.get_height() or 1) for line in self.lines)
        pictures = self.page.get_objects([pypdfium2.raw.FPDF_PAGEOBJ_IMAGE])
        return not any(_MARGIN < height < 1 - _MARGIN for height in heights) and any(pictures)

    def _header_start(self) -> int | None:
        """Browsers print a small header after the page's text, and then the footer."""
        height = self.page.get_height()
        for at in range(max(len(self.lines) - _MARGIN_LINES, 1), len(self.lines)):
            foot, top = self._span(self.lines[at])
            feet = (self._span(line)[0] for line in self.lines[at:])
            if foot < height / 2 or any(_MARGIN < y / (height or 1) < 1 - _MARGIN for y in feet):
                continue
            body = list(map(self._span, self.lines[:at]))
            above = all(foot >= end for _, end in body)
            if above and any(end - start > (top - foot) * _LARGER for start, end in body):
                return self.lines[at].start()
        return None

    def _is_one_title(self, *lines: re.Match[str]) -> bool:
        """A name in large type, broken over two lines, above smaller text."""
        titles = [line[0].strip() for line in lines[:2]]
        if not all(map(_TITLE.fullmatch, titles)) or any(map(key_of, titles)):
            return False
        first, second, after = map(self._size, lines)
        gap = self._span(lines[0])[0] - self._span(lines[1])[0]
        alike = isclose(first, second, rel_tol=0.01) and 0 < gap < first * _LINE_SPACING
        return alike and second > after * _LARGER


def parts_in(data: bytes) -> list[Part]:
    try:
        document = pypdfium2.PdfDocument(data)
    except pypdfium2.PdfiumError as error:
        if error.err_code in _LOCKS:
            raise UnreadableError(LOCKED) from None
        raise
    if len(document) > MAX_PAGES:
        raise too_large(f"has more than {MAX_PAGES} pages")
    allowance, parts = Allowance(), []
    for page in document:
        text = _Page(page, allowance).text()
        text = _BROKEN_WORD.sub(lambda found: "-" if found[1] else "", text)
        parts.append(Part(text="\n".join(text.splitlines()).strip()))
        page.close()
    return parts
