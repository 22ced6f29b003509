"""Excel workbooks. openpyxl parses their XML with defusedxml, because that is installed."""

import warnings
from collections.abc import Iterator
from io import BytesIO
from zipfile import ZipFile

from characters.importing.formats.tables import MAX_COLUMNS, Row, is_roster, read_rows
from characters.importing.formats.text import read_text
from characters.importing.reading import MAX_BYTES, Reading, UnreadableError

MAX_UNPACKED_MEGABYTES = 25
MAX_ROWS = 100_000
MAX_SHEETS = 200


def read_workbook(data: bytes) -> Iterator[Reading]:
    """A worksheet is a roster, or else is read as text: some people keep one character on each."""
    sheets = _sheets(data)
    for title, rows in sheets.items():
        where = f"sheet {title}, " if len(sheets) > 1 else ""
        if is_roster(rows):
            yield from read_rows(rows, f"{where}row", guarded=False)
            continue
        for reading in read_text("\n".join("\t".join(cells) for _, cells in rows)):
            reading.place = f"sheet {title}"
            yield reading


def _sheets(data: bytes) -> dict[str, list[Row]]:
    try:
        with ZipFile(BytesIO(data)) as archive:
            # zipfile stops at the size that an entry declares, so a false one gains nothing.
            if sum(entry.file_size for entry in archive.infolist()) > MAX_UNPACKED_MEGABYTES << 20:
                raise _too_large(f"unpacks to more than {MAX_UNPACKED_MEGABYTES} MB")
        with warnings.catch_warnings(action="ignore"):
            return _cells(data)
    except UnreadableError:
        raise
    except Exception:  # openpyxl lets through whatever its zip, XML and style parsers raise.
        raise UnreadableError(
            "This is not an xlsx workbook, or it is damaged. Save it again as xlsx or CSV."
        ) from None


def _too_large(how: str) -> UnreadableError:
    return UnreadableError(f"This workbook {how}. Copy the roster to a new one, or save it as CSV.")


def _cells(data: bytes) -> dict[str, list[Row]]:
    from openpyxl import load_workbook  # noqa: PLC0415 - large, and seldom needed

    book = load_workbook(BytesIO(data), read_only=True, data_only=True, keep_links=False)
    if len(book.worksheets) > MAX_SHEETS:
        raise _too_large(f"has more than {MAX_SHEETS} sheets")
    sheets: dict[str, list[Row]] = {}
    count = length = 0
    for sheet in book.worksheets:
        # Some programs state a sheet's size wrongly.
        sheet.reset_dimensions()
        for number, values in enumerate(sheet.iter_rows(max_col=MAX_COLUMNS, values_only=True), 1):
            cells = ["" if value is None else str(value) for value in values]
            while cells and not cells[-1]:
                cells.pop()
            # One stored string may fill any number of cells.
            count, length = count + 1, length + sum(map(len, cells))
            if count > MAX_ROWS or length > 2 * MAX_BYTES:
                raise _too_large(f"has more than {MAX_ROWS:,} rows, or too much text")
            if any(map(str.strip, cells)):
                sheets.setdefault(sheet.title, []).append((number, cells))
    return sheets
