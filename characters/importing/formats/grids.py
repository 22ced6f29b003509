"""A worksheet or a document's table: a roster, or one stat block laid out in cells."""

from collections.abc import Iterator

from characters.importing.decoding import one_line
from characters.importing.formats.columns import columns_in
from characters.importing.formats.tables import Row, is_roster
from characters.importing.labels import LISTS, is_score, key_of


def is_list_of_characters(rows: list[Row]) -> bool:
    """F A S E R I P over its ranks is no roster if a heading such as Powers stands below."""
    lone = (cells[0] for _, cells in rows if len(cells) < 3)
    return is_roster(rows) and not any(key_of(one_line(cell)) in LISTS for cell in lone)


def is_only_scores(rows: list[Row]) -> bool:
    """It has no column for a name, which must be in the text around it."""
    keys = ([key_of(one_line(cell)) for cell in cells if cell] for _, cells in rows[:3])
    return any(len(row) > 4 and all(map(is_score, row)) for row in keys)


def as_text(rows: list[Row]) -> str:
    lines: list[str] = []
    start: int | None = None
    for _, cells in rows:
        flat = list(map(one_line, cells))
        if group := next(columns_in(flat), None):
            start = group.start
        elif start == 0 and key_of(flat[0]):
            start = None
        # In a table of powers or gear, a row is one line however its cells are broken.
        in_table = start is not None and len(cells) > max(start, 1)
        lines += ["\t".join(flat)] if in_table else _lines(cells)
    return "\n".join(lines)


def _lines(cells: list[str]) -> Iterator[str]:
    columns = [cell.strip().split("\n") for cell in cells if cell.strip()]
    key = key_of(one_line(columns[0][0]))
    labeled = len(columns) == 2 and len(columns[0]) == 1 and key and not is_score(key)
    if labeled and key_of(one_line(columns[1][0])) is None:
        yield f"{columns[0][0].rstrip(': ')}: " + "\n".join(columns[1])
        return
    if all(len(column) == 1 for column in columns):
        yield "\t".join(cells)
        return
    while columns:
        # Labels down one cell have their values down the next. Any other cell stands alone.
        side_by_side = [columns.pop(0)]
        if all(is_score(key_of(one_line(line))) for line in side_by_side[0]):
            while columns and _holds_values(columns[0], len(side_by_side[0])):
                side_by_side.append(columns.pop(0))
        yield from map("\t".join, zip(*side_by_side, strict=True))
        yield ""


def _holds_values(column: list[str], count: int) -> bool:
    return len(column) == count and key_of(one_line(column[0]).partition(":")[0]) is None
