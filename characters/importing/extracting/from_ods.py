"""An OpenDocument spreadsheet's cells. A repeat is counted before it is written out."""

from io import BytesIO

from odfdo import Document, Element
from odfdo.security import SecurityError

from characters.importing.extracting.parts import (
    MAX_COLUMNS,
    Allowance,
    Part,
    require_few_sheets,
    too_large,
)


def parts_in(data: bytes) -> list[Part]:
    try:
        tables = Document(BytesIO(data)).body.get_elements("table:table")
    except SecurityError:
        raise too_large("unpacks to far more than its size") from None
    require_few_sheets(len(tables))
    allowance, parts = Allowance(), []
    for table in tables:
        parts.append(part := Part(title=table.get_attribute_string("table:name") or ""))
        number = 1
        for row in table.get_elements("descendant::table:table-row"):
            times = _repeats(row, "rows")
            allowance.add_row(part, number, _cells(row), times)
            number += times
    return parts


def _repeats(element: Element, what: str) -> int:
    return max(1, int(element.get_attribute_string(f"table:number-{what}-repeated") or 1))


def _cells(row: Element) -> list[str]:
    cells: list[str] = []
    for cell in row.children:
        cells += [_text(cell)] * min(_repeats(cell, "columns"), MAX_COLUMNS)
        if len(cells) >= MAX_COLUMNS:
            break
    return cells


def _text(cell: Element) -> str:
    """A number is taken as it is stored, not as its format shows it."""
    paragraphs = (child.inner_text for child in cell.children if child.tag in ("text:p", "text:h"))
    return cell.get_attribute_string("office:value") or "\n".join(paragraphs)
