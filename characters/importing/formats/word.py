"""Word files: stat blocks in paragraphs and tables, and tables that are rosters."""

from collections.abc import Iterator
from itertools import groupby

from characters.importing.decoding import one_line
from characters.importing.extracting.parts import Part
from characters.importing.extracting.worker import parts_of
from characters.importing.formats.grids import as_text, is_list_of_characters, is_only_scores
from characters.importing.formats.own_text import read_blocks
from characters.importing.formats.tables import read_rows, rows_in
from characters.importing.labels import ABILITY_KEYS, key_of
from characters.importing.reading import Reading, UnreadableError


def read_word(data: bytes) -> Iterator[Reading]:
    parts = parts_of("docx", data)
    if not any(part.rows or part.text.strip() for part in parts):
        raise UnreadableError(
            "This Word file has no text. If it holds scans, run text recognition (OCR) on them."
        )
    last: Reading | None = None
    tables = 0
    for is_roster, run in groupby(parts, _is_roster):
        found: list[Part] = list(run)
        if is_roster:
            for table in found:
                tables += 1
                for last in read_rows(table.rows, f"roster {tables}, row", guarded=False):
                    yield last
            continue
        text, before = "\n".join(map(_text, found)), last
        # A roster may be typed with tabs or commas.
        rows = None if any(part.rows for part in found) else rows_in(text)
        for last in read_rows(rows) if rows else read_blocks(text):
            yield last
        if last and last is before:
            last.unread += filter(None, map(one_line, text.split("\n")))


def _is_roster(part: Part) -> bool:
    return is_list_of_characters(part.rows) and not (is_only_scores(part.rows) or _is_one(part))


def _is_one(part: Part) -> bool:
    """A header over a single row, whose powers may follow in paragraphs."""
    keys = {key_of(one_line(cell)) for cell in part.rows[0][1]} if len(part.rows) == 2 else set()
    return keys.issuperset(ABILITY_KEYS) and "name" in keys


def _text(part: Part) -> str:
    if not _is_one(part):
        return as_text(part.rows) or part.text.removesuffix("\n")
    fields = zip(part.rows[0][1], part.rows[1][1], strict=False)
    return "".join(f"\n{label.rstrip(': ')}: {cell}" for label, cell in fields if cell.strip())
