"""An Excel workbook's cells. openpyxl parses XML with defusedxml, because that is installed."""

import re
from io import BytesIO

from openpyxl import load_workbook
from openpyxl.utils.escape import unescape

from characters.importing.extracting.parts import (
    MAX_COLUMNS,
    MAX_ROWS,
    Allowance,
    Part,
    require_few_sheets,
    too_large,
)


def parts_in(data: bytes) -> list[Part]:
    book = load_workbook(BytesIO(data), read_only=True, data_only=True, keep_links=False)
    require_few_sheets(len(book.worksheets))
    allowance, parts, count = Allowance(), [], 0
    for sheet in book.worksheets:
        # Some programs state a sheet's size wrongly.
        sheet.reset_dimensions()
        parts.append(part := Part(title=sheet.title))
        for number, values in enumerate(sheet.iter_rows(values_only=True), 1):
            if (count := count + 1) > MAX_ROWS:
                raise too_large(f"has more than {MAX_ROWS:,} rows")
            allowance.add_row(part, number, map(_text, values[:MAX_COLUMNS]))
    return parts


def _text(value: object) -> str:
    text = "" if value is None else str(value)
    if "_x" not in text:
        return text
    # Excel writes a carriage return as _x000D_. An escape may be half of a UTF-16 pair.
    text = unescape(text).encode("utf-16", "surrogatepass").decode("utf-16", "replace")
    return re.sub(r"\r\n?", "\n", text).replace("\x00", "")
