"""Workbooks, from Excel or LibreOffice."""

from collections.abc import Iterator

from characters.importing.extracting.kinds import MAX_UNPACKED_MEGABYTES
from characters.importing.extracting.parts import MAX_ROWS, MAX_SHEETS, Part
from characters.importing.extracting.worker import parts_of
from characters.importing.formats.grids import as_text, is_list_of_characters
from characters.importing.formats.tables import read_rows
from characters.importing.formats.text import read_text
from characters.importing.reading import Reading

__all__ = ["MAX_ROWS", "MAX_SHEETS", "MAX_UNPACKED_MEGABYTES", "read_ods", "read_workbook"]


def read_workbook(data: bytes) -> Iterator[Reading]:
    return _read_sheets(parts_of("xlsx", data))


def read_ods(data: bytes) -> Iterator[Reading]:
    return _read_sheets(parts_of("ods", data))


def _read_sheets(parts: list[Part]) -> Iterator[Reading]:
    """A worksheet is a roster, or else is read as text: some people keep one character on each."""
    sheets = [part for part in parts if part.rows]
    for sheet in sheets:
        where = f"sheet {sheet.title}, " if len(sheets) > 1 else ""
        if is_list_of_characters(sheet.rows):
            yield from read_rows(sheet.rows, f"{where}row", guarded=False)
            continue
        for reading in read_text(as_text(sheet.rows)):
            reading.place = f"sheet {sheet.title}"
            yield reading
