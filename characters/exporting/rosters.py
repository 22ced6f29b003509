"""A row for each character. Whatever someone typed stays text, and is never a formula."""

import csv
from collections.abc import Sequence
from io import BytesIO, StringIO

from campaigns.errors import Refusal
from characters.exporting.fields import all_lists_of, facts_of, scores_of, totals_of
from characters.exporting.sheets import Sheet
from characters.importing.formats import own_fields
from characters.importing.formats.tables import FORMULA_START
from rules.editions import CORE
from rules.stats import PRIMARIES, SECONDARIES

_LONGEST_CELL = 32_767
_ALWAYS = ("Name", "Kind", *map(CORE.full_name, PRIMARIES), "Health", "Karma", "Powers", "Talents")
_COLUMNS = dict.fromkeys(
    (
        *_ALWAYS,
        own_fields.ADVANCEMENT_POOL,
        *own_fields.ENTRIES,
        own_fields.STUNTS,
        own_fields.HYPERKINETIC,
        *map(CORE.full_name, SECONDARIES),
        *own_fields.FACTS,
        *own_fields.PROSE,
        own_fields.VERSION_COLUMN,
    )
)

Cell = str | int


def _record(sheet: Sheet) -> dict[str, Cell]:
    return {
        "Name": sheet.name,
        **{CORE.full_name(stat): n for stat, n in scores_of(sheet.build).items()},
        **totals_of(sheet),
        **facts_of(sheet),
        **{label: "\n".join(lines) for label, lines in all_lists_of(sheet).items()},
        **{label: sheet.facts.get(key, "") for label, key in own_fields.PROSE.items()},
        own_fields.VERSION_COLUMN: own_fields.VERSION,
    }


def _table(sheets: Sequence[Sheet]) -> list[list[Cell]]:
    """A column that nobody has a value for is left out."""
    records = list(map(_record, sheets))
    used = [c for c in _COLUMNS if c in _ALWAYS or any(r.get(c, "") != "" for r in records)]
    return [list(used), *([record.get(column, "") for column in used] for record in records)]


def _guarded(cell: Cell) -> Cell:
    return f"'{cell}" if isinstance(cell, str) and cell.startswith(FORMULA_START) else cell


def as_csv(sheets: Sequence[Sheet]) -> bytes:
    """With a byte-order mark, without which Excel garbles accents."""
    text = StringIO()
    csv.writer(text).writerows(map(_guarded, row) for row in _table(sheets))
    return text.getvalue().encode("utf-8-sig")


def as_xlsx(sheets: Sequence[Sheet]) -> bytes:
    from openpyxl import Workbook  # noqa: PLC0415 - large, and seldom needed
    from openpyxl.cell.cell import ILLEGAL_CHARACTERS_RE  # noqa: PLC0415
    from openpyxl.styles import Font  # noqa: PLC0415

    book, file = Workbook(), BytesIO()
    page = book.worksheets[0]
    page.title, page.freeze_panes = "Roster", "B2"
    page.column_dimensions["A"].width = 28
    for row, values in enumerate(_table(sheets), 1):
        for column, value in enumerate(values, 1):
            if isinstance(value, int):
                page.cell(row, column, value)
            elif len(value) > _LONGEST_CELL:
                raise Refusal(f"{values[0]} has a list too long for an xlsx cell. Export as CSV.")
            elif value:
                text = ILLEGAL_CHARACTERS_RE.sub("", value).translate({0xFFFE: "", 0xFFFF: ""})
                page.cell(row, column, text).data_type = "s"
    for heading in page[1]:
        heading.font = Font(bold=True)
    book.save(file)
    return file.getvalue()
