"""Rosters: a row for each character, under a header that names the seven abilities."""

import csv
import io
import re
from collections.abc import Iterable, Iterator
from itertools import islice, zip_longest

from characters.importing.decoding import one_line, plain
from characters.importing.extracting.parts import MAX_COLUMNS
from characters.importing.facts import take_fact
from characters.importing.formats.columns import Columns, columns_in, take_row
from characters.importing.formats.headings import heading_of
from characters.importing.formats.layouts import seven_in, spread
from characters.importing.formats.lines import unmarked
from characters.importing.formats.own_fields import VERSION, VERSION_COLUMN, take_field
from characters.importing.labels import ABILITY_KEYS, LISTS, NAME, is_score, key_of
from characters.importing.lists import is_plainly_a_power, read_cell
from characters.importing.naming import is_known
from characters.importing.reading import (
    MAX_BYTES,
    Reading,
    UnreadableError,
    quoted,
    require_version,
)
from characters.importing.scores import settle_brackets, take_cell, title_of
from characters.importing.values import value_at

Row = tuple[int, list[str]]
"""Its number, and its cells."""

FORMULA_START = ("=", "+", "-", "@", "\t", "\r", "'")
"""In a CSV file, we put an apostrophe before text that starts with one of these."""
_ROWS_ABOVE = 50
_FEWEST = 5
_OTHER_NAMES = ("hero", "villain", "npc", "alias", "creature")
_UNIT = re.compile(r"[(\[][^\d]*[)\]]|-+|ranks?|numbers?")
_NUMBERED = re.compile(r"(?i)(?:(?P<powers>power)|(?P<gear>weapon))[ _#]{0,2}\d{1,2}")
_BETWEEN = re.compile(r"\n|;|,(?!\d{3})")
_NOT_NAMES = re.compile(r"(?i)rank|number|value|current|initial|roll|score")

csv.field_size_limit(MAX_BYTES)


def _keys(cells: list[str]) -> list[str | None]:
    return [key_of(one_line(cell)) if len(cell) < 40 else None for cell in cells[:MAX_COLUMNS]]


def _is_header(cells: list[str]) -> bool:
    if len(cells) < _FEWEST or len(set(_keys(cells)).intersection(ABILITY_KEYS)) < _FEWEST:
        return False
    # `F,Ex,A,Rm,...` has its values beside the labels.
    return sum(bool(value_at(cell)) for cell in cells[:MAX_COLUMNS] if len(cell) < 9) < _FEWEST


def _rows(text: str, delimiter: str, *, strict: bool = False) -> Iterator[Row]:
    if delimiter == "|":
        for number, line in enumerate(text.split("\n"), 1):
            if not re.fullmatch(r"[-:| ]*", line):
                yield number, list(map(unmarked, line.strip().removeprefix("|").split("|")))
        return
    reader = csv.reader(
        io.StringIO(text), delimiter=delimiter, skipinitialspace=True, strict=strict
    )
    number = 1
    try:
        for cells in reader:
            yield number, cells
            number = reader.line_num + 1
    except csv.Error as error:
        if "end of data" in str(error):
            message = f"A quotation mark opens in the row at line {number} and never closes."
            raise UnreadableError(message) from None
        yield from (row for row in _rows(text, delimiter) if row[0] >= number)


def rows_in(text: str) -> list[Row] | None:
    """None unless the text is a roster. A stat block with a table in it is not."""
    for delimiter in (",", ";", "\t", "|"):
        if delimiter not in text:
            continue
        top = list(islice((row for row in _rows(text, delimiter) if any(row[1])), _ROWS_ABOVE))
        if not is_roster(top) or _is_a_sentence(top):
            continue
        rows = [row for row in _rows(text, delimiter, strict=True) if any(map(str.strip, row[1]))]
        return None if _is_stat_block(_spread(rows), delimiter) else rows
    return None


def _spread(rows: list[Row]) -> list[Row]:
    """One column may hold all seven abilities."""
    for start, (_, header) in enumerate(rows[:_ROWS_ABOVE]):
        if _is_header(header):
            break
        if len(header) > 1 and (at := seven_in(header[:MAX_COLUMNS])) is not None:
            return rows[:start] + [(number, spread(cells, at)) for number, cells in rows[start:]]
    return rows


def _is_a_sentence(rows: list[Row]) -> bool:
    """One that names the abilities has no columns under it."""
    start = next((at for at, (_, cells) in enumerate(rows) if _is_header(cells)), None)
    if start is None:
        return False
    header, below = _keys(rows[start][1]), [cells for _, cells in rows[start + 1 :]]
    columns = [at for at, key in enumerate(header) if key in ABILITY_KEYS]
    ranks = (sum(bool(value_at(c[at])) for at in columns if at < len(c)) for c in below)
    wide = sum(len(cells) >= _FEWEST for cells in below)
    return wide * 2 < len(below) and all(count < 3 for count in ranks)


def _is_stat_block(rows: list[Row], delimiter: str) -> bool:
    header = next((cells for _, cells in rows if _is_header(cells)), None)
    if header is None:
        return False
    only_scores = all(
        is_score(key) for key, cell in zip(_keys(header), header, strict=False) if cell
    )
    titled = len(rows) == 3 and rows[1][1] is header and NAME not in _keys(header)
    if (only_scores and (titled or delimiter in "\t|")) or (titled and delimiter == "|"):
        return True
    alone = (one_line(cells[0]) for _, cells in rows if not any(cells[3:]))
    return any((heading_of(text) or "_")[0] in LISTS for text in alone)


def _names_across(rows: list[Row]) -> int | None:
    """In a roster with a column for each character, one more than the index of the names."""
    labels = [key_of(one_line(cells[0])) for _, cells in rows[:_ROWS_ABOVE]]
    if not set(labels).issuperset(ABILITY_KEYS):
        return None
    index = labels.index(NAME) if NAME in labels else labels.index(ABILITY_KEYS[0]) - 1
    names = [cell for cell in rows[index][1][1:] if cell.strip()]
    values = [cell for cell in rows[labels.index(ABILITY_KEYS[0])][1][1:] if cell.strip()]
    several = index >= 0 and len(names) == len(values) > 1
    return index + 1 if several and not any(map(_NOT_NAMES.search, names)) else None


def is_roster(rows: list[Row]) -> bool:
    top = _spread(rows[:_ROWS_ABOVE])
    return any(_is_header(cells) for _, cells in top) or bool(_names_across(rows))


def read_rows(rows: list[Row], unit: str = "line", *, guarded: bool = True) -> Iterator[Reading]:
    """`guarded` is false where cells have types, so that we wrote no apostrophes."""
    rows = _spread(rows)
    if not any(_is_header(cells) for _, cells in rows[:_ROWS_ABOVE]):
        rows, unit = _turned(rows), unit.replace("line", "column").replace("row", "column")
    header: _Header | None = None
    last: Reading | None = None
    for number, cells in rows:
        place = f"{unit} {number}"
        if _is_header(cells) and not (header and header.has_ranks(cells)):
            header = _Header(cells, place, guarded=guarded)
        elif header and header.has_character(cells):
            if last:
                yield last
            last = header.read(cells, place)
        elif last:
            last.unread.append(one_line(f"{place.capitalize()}: {' '.join(cells)}"))
    if last:
        yield last


def _turned(rows: list[Row]) -> list[Row]:
    kept = [cells for _, cells in rows[(_names_across(rows) or 1) - 1 :][:MAX_COLUMNS]]
    kept[0] = [NAME, *kept[0][1:]]
    columns = range(len(kept[0]))
    return [(at + 1, [cells[at] if at < len(cells) else "" for cells in kept]) for at in columns]


class _Header:
    def __init__(self, cells: list[str], place: str, *, guarded: bool) -> None:
        self.labels, self.guarded = list(map(one_line, cells[:MAX_COLUMNS])), guarded
        self.keys = _keys(cells)
        lowered = [label.lower() for label in self.labels]
        self.version = lowered.index(VERSION_COLUMN) if VERSION_COLUMN in lowered else None
        self._drop_repeats(place)
        self.groups = list(columns_in(self.labels, roster=True))
        if NAME not in self.keys:
            named = [at for at, label in enumerate(lowered) if label in _OTHER_NAMES]
            before = min(at for at, key in enumerate(self.keys) if key in ABILITY_KEYS)
            self.name_columns = named or [at for at in range(before) if self.keys[at] is None]
        else:
            self.name_columns = []

    def _drop_repeats(self, place: str) -> None:
        """A sheet may have both `F` and `Fighting`, for the rank and its number."""
        self.twins: dict[int, int] = {}
        for at, key in enumerate(self.keys):
            if key and is_score(key) and self.keys.index(key) < at:
                if self.keys.index(key) in self.twins:
                    raise UnreadableError(f"The header at {place} has {title_of(key)} three times.")
                self.twins[self.keys.index(key)] = at
        for at in self.twins.values():
            self.keys[at] = ""

    def _abilities(self, cells: list[str]) -> Iterable[str]:
        return (c.strip() for k, c in zip(self.keys, cells, strict=False) if k in ABILITY_KEYS)

    def has_ranks(self, cells: list[str]) -> bool:
        return any(value_at(cell) for cell in self._abilities(cells))

    def has_character(self, cells: list[str]) -> bool:
        """A lone cell is a caption or a footnote, and a row of sums or of units is nobody."""
        filled = [cell.strip().lower() for cell in cells if cell.strip()]
        if not filled or filled[0] in ("total", "totals", "sum", "average", "grand total"):
            return self.version is not None and cells[self.version :][:1] == [str(VERSION)]
        if all(_UNIT.fullmatch(cell) for cell in filled):
            return False
        return len(filled) > 1 or any(self._abilities(cells))

    def read(self, cells: list[str], place: str) -> Reading:
        extra = [cell for cell in cells[len(self.labels) :] if cell.strip()]
        cells = (cells + [""] * len(self.labels))[: len(self.labels)]
        both = [(label, c) for label, c in zip(self.labels, cells, strict=True) if c.strip()]
        source = "\n".join(f"{label}: {cell}" if label else cell for label, cell in both)
        reading = Reading(place=place, source=source)
        if self.version is not None and cells[self.version].strip():
            require_version(cells[self.version], VERSION)
            self._read_own(reading, both)
        else:
            self._read_foreign(reading, cells)
            settle_brackets(reading)
        if extra:
            self._distrust(reading, extra)
        return reading

    def _distrust(self, reading: Reading, extra: list[str]) -> None:
        reading.unread.append(one_line(" ".join(extra)))
        reading.warn(
            f"The row at {reading.place} has more cells than the header, so its values may be in "
            "the wrong columns. A comma in a name needs quotation marks around the name."
        )

    def _read_own(self, reading: Reading, cells: list[tuple[str, str]]) -> None:
        for label, cell in cells:
            if self.guarded and cell.startswith("'") and cell[1:].startswith(FORMULA_START):
                cell = cell[1:]
            if label.lower() != VERSION_COLUMN and not take_field(reading, label, cell):
                reading.unread.append(f"{label}: {cell}")

    def _read_foreign(self, reading: Reading, cells: list[str]) -> None:
        named = (at for at in self.name_columns if any(map(str.isalpha, cells[at])))
        name_at = next(named, None)
        taken = {at for group in self.groups for at in _read_group(reading, group, cells)}
        for at, (label, key, cell) in enumerate(zip(self.labels, self.keys, cells, strict=True)):
            text = plain(cell).strip()
            if at in self.twins and (twin := one_line(cells[self.twins[at]])) != text:
                text = _paired(text, twin)
            if not text or text.lower() == "nan" or key == "" or at in taken:
                continue
            key = NAME if at == name_at else key
            if key and is_score(key):
                take_cell(reading, key, one_line(text).removeprefix("'"))
            elif key in LISTS:
                read_cell(reading, key, text)
            elif key is None and is_known(label) and is_plainly_a_power(f"{label}: {text}"):
                read_cell(reading, "powers", f"{label}: {text}")
            elif key is None and (numbered := _NUMBERED.fullmatch(label)):
                read_cell(reading, str(numbered.lastgroup), text)
            elif not (key and take_fact(reading, key, text)) and not _is_index(label, text):
                reading.unread.append(f"{label}: {text}" if label else text)


def _read_group(reading: Reading, group: Columns, cells: list[str]) -> range:
    """Gives the columns that it took. Several names in a cell need as many figures beside them."""
    own = [plain(cell).strip() for cell in cells[group.start : group.end]]
    if not (own[0] and any(own[1:])):
        return range(0)
    names, *figures = ([one_line(piece) for piece in _BETWEEN.split(cell)] for cell in own)
    if len(names) == 1:
        take_row(reading, group.catalog, names[0], group.text_of(list(map(one_line, own[1:]))))
    elif all(len(pieces) == len(names) or pieces == [""] for pieces in figures):
        for name, *said in zip_longest(names, *figures, fillvalue=""):
            take_row(reading, group.catalog, name, group.text_of(said))
    else:
        labels = " and ".join(group.labels)
        reading.warn(f"Nothing shows which of {quoted(own[0])} has the {labels} beside them.")
        read_cell(reading, group.catalog, own[0])
        return range(group.start, group.start + 1)
    return range(group.start, group.end)


def _paired(first: str, second: str) -> str:
    """A rank beside its number is one value. Two ranks or two numbers must agree."""
    return f"{first} ({second})" if first and second else first or second


def _is_index(label: str, text: str) -> bool:
    return text.isdecimal() and label.lower() in ("", "#", "id", "index", "unnamed: 0")
