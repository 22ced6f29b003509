"""What comes out of a document, and how much of it there may be."""

from collections.abc import Iterable

import msgspec

from characters.importing.reading import MAX_BYTES, MAX_MEGABYTES, UnreadableError

MAX_LINES = 200_000
MAX_PAGES = 500
MAX_SHEETS = 200
MAX_ROWS = 100_000
MAX_COLUMNS = 256
MAX_CELLS = 2_000_000


class Part(msgspec.Struct):
    """A page or a run of paragraphs has text. A table or a worksheet has numbered rows."""

    title: str = ""
    text: str = ""
    rows: list[tuple[int, list[str]]] = []


def too_large(how: str) -> UnreadableError:
    return UnreadableError(f"This file {how}. Copy the characters to a smaller one.")


def require_few_lines(count: int) -> None:
    if count > MAX_LINES:
        raise UnreadableError(f"One import takes {MAX_LINES:,} lines at most. Split this one.")


def require_few_sheets(count: int) -> None:
    if count > MAX_SHEETS:
        raise too_large(f"has more than {MAX_SHEETS} sheets")


class Allowance:
    """Counts what comes out, since one stored string or row may be used any number of times."""

    def __init__(self) -> None:
        self.length = self.lines = self.rows = self.cells = 0

    def text(self, text: str, times: int = 1) -> str:
        self.length += len(text) * times
        self.lines += text.count("\n") * times
        require_few_lines(self.lines)
        if self.length > MAX_BYTES:
            raise too_large(f"holds more than {MAX_MEGABYTES} MB of text")
        return text

    def add_row(self, part: Part, number: int, given: Iterable[str], times: int = 1) -> None:
        """An empty row is left out."""
        cells = list(given)[:MAX_COLUMNS]
        while cells and not cells[-1].strip():
            cells.pop()
        if not cells:
            return
        self.rows, self.cells = self.rows + times, self.cells + len(cells) * times
        if self.rows > MAX_ROWS or self.cells > MAX_CELLS:
            raise too_large(f"has more than {MAX_ROWS:,} rows or {MAX_CELLS:,} cells")
        self.text("".join(cells), times)
        part.rows += ((number + repeat, cells) for repeat in range(times))
