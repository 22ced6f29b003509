"""A Word file's paragraphs and tables in order, with text boxes and tracked changes."""

from collections.abc import Iterator
from io import BytesIO
from itertools import groupby
from typing import Any

import docx
from docx.oxml.ns import qn

from characters.importing.extracting.parts import MAX_COLUMNS, Allowance, Part

_PARAGRAPH, _TABLE, _ROW, _CELL, _RUN, _BOX, _VALUE = map(
    qn, ("w:p", "w:tbl", "w:tr", "w:tc", "w:r", "w:txbxContent", "w:val")
)
_WORDS = set(map(qn, ("w:t", "w:tab", "w:ptab", "w:br", "w:cr", "w:noBreakHyphen")))
_STYLE = f"{qn('w:pPr')}/{qn('w:pStyle')}"
_BULLET = f"{qn('w:pPr')}/{qn('w:numPr')}"
_SPAN = f"{qn('w:tcPr')}/{qn('w:gridSpan')}"
_BREAK = qn("w:br")
# Word stores a text box twice, the second time for older programs.
_FALLBACK = "{http://schemas.openxmlformats.org/markup-compatibility/2006}Fallback"
_UNSEEN = {qn("w:del"), qn("w:moveFrom"), qn("w:pPr"), qn("w:rPr"), _FALLBACK}
_MARKS = {"Heading": "# ", "Title": "# ", "List Bullet": "- ", "List Number": "- "}


def parts_in(data: bytes) -> list[Part]:
    document = docx.Document(BytesIO(data))
    marks = {
        style.style_id: _MARKS.get((style.name or "").rstrip(" 123456789"), "")
        for style in document.styles
    }
    allowance, parts = Allowance(), []
    for tag, blocks in groupby(_blocks(document.element.body), lambda block: block.tag):
        if tag == _PARAGRAPH:
            lines = (allowance.text(f"{_line(block, marks)}\n") for block in blocks)
            parts.append(Part(text="".join(lines)))
            continue
        for table in blocks:
            parts.append(part := Part())
            for number, row in enumerate(_nearest(table, _ROW), 1):
                allowance.add_row(part, number, _cells(row, marks))
    return parts


def _nearest(element: Any, *tags: str) -> Iterator[Any]:
    """Looks through links, content controls and insertions, which python-docx passes over."""
    for child in element:
        if child.tag in tags:
            yield child
        elif child.tag not in _UNSEEN:
            yield from _nearest(child, *tags)


def _blocks(element: Any) -> Iterator[Any]:
    for block in _nearest(element, _PARAGRAPH, _TABLE):
        yield block
        if block.tag == _PARAGRAPH and next(block.iter(_BOX), None) is not None:
            for box in _nearest(block, _BOX):
                yield from _blocks(box)


def _line(paragraph: Any, marks: dict[str, str]) -> str:
    pieces = (piece for run in _nearest(paragraph, _RUN) for piece in run if piece.tag in _WORDS)
    text = "".join("\n" if piece.tag == _BREAK else str(piece) for piece in pieces)
    if not text.strip():
        return ""
    style = paragraph.find(_STYLE)
    mark = "" if style is None else marks.get(style.get(_VALUE), "")
    return (mark or ("" if paragraph.find(_BULLET) is None else "- ")) + text


def _cells(row: Any, marks: dict[str, str]) -> list[str]:
    cells: list[str] = []
    for cell in _nearest(row, _CELL):
        cells.append("\n".join(_lines(cell, marks)).strip())
        if (span := cell.find(_SPAN)) is not None:
            cells += [""] * min(int(span.get(_VALUE)) - 1, MAX_COLUMNS)
        if len(cells) >= MAX_COLUMNS:
            break
    return cells


def _lines(cell: Any, marks: dict[str, str]) -> Iterator[str]:
    for block in _blocks(cell):
        if block.tag == _PARAGRAPH:
            yield _line(block, marks).removeprefix("# ")
        else:
            yield from ("\t".join(_cells(row, marks)) for row in _nearest(block, _ROW))
