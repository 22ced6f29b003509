"""Lifts tables of powers or gear out of a stat block's text. Each row is one entry."""

import csv
import re
from typing import NamedTuple

from characters.importing.formats import columns as kinds
from characters.importing.formats.columns import FIGURE_LABEL, NAME_LABEL, Columns, columns_in
from characters.importing.formats.headings import heading_of
from characters.importing.formats.lines import pairs_at, unmarked
from characters.importing.labels import ABILITY_KEYS, is_score, key_of
from characters.importing.mentions import rank_at
from characters.importing.naming import is_known
from characters.importing.powers import is_listed
from characters.importing.values import RANK_NAME

_LONGEST_HEADER, _LONGEST_ROW, _NAME_WORDS, _NAME_LINES = 300, 5000, 6, 3
_LIKELY = re.compile(
    r"(?i)\b(?:rank|level|intensity|number|value|rv|damage|dmg|range|material|protection|notes?"
    r"|description|effects?|details)\b"
)
_TWO_LABELS = re.compile(r"(?i)damage type|rank (?:number|value)")
_ASIDE = re.compile(r"(?i)(?:(?:power )?stunts?|notes?|limitations?) ?: ?\S")
_RULE = re.compile(r"[-=:|+,; \t]*")
_SMALL_WORDS = ("of", "to", "and", "the", "vs", "vs.", "from", "with", "&", "or")
_NO_NAME = re.compile(r"[.:;,]$|^(?:He|She|It|They|His|Her|Its|An?|Has|Can|Up)\b(?!-)")
_FIGURE = re.compile(
    rf"(?:(?:{RANK_NAME})(?: ?\(\d+\))?|\d+(?: areas?)?|touch|none|n/a|-+)(?= |$)", re.IGNORECASE
)
_NUMERIC = (kinds.NUMBER, kinds.DAMAGE, kinds.RANGE, kinds.MATERIAL, kinds.PROTECTION)


class TableEntry(NamedTuple):
    line: int
    """The index of its row in the text."""
    catalog: str
    name: str
    text: str


def lift_tables(lines: list[str]) -> list[TableEntry]:
    """Each line is left with whatever stood beside its table, such as an ability."""
    entries: list[TableEntry] = []
    index = 0
    while index < len(lines):
        # A header that repeats itself has no rows.
        repeated = lines[index + 1 : index + 2] == [lines[index]]
        table = None if repeated else _table_at(lines, index)
        if table is None or not table.read():
            index += 1
            continue
        entries += table.entries()
        for at, beside in table.left.items():
            lines[at] = beside
        index = max(table.left) + 1
    return entries


def _cells(line: str, delimiter: str) -> list[str]:
    if delimiter in ",;":
        cells = next(csv.reader([line.replace("\r", " ")], delimiter=delimiter), [])
    else:
        cells = line.strip(" ").removeprefix("|").split(delimiter)
    cells = list(map(unmarked, cells))
    while cells and not cells[-1]:
        cells.pop()
    return cells


def _spaced_labels(text: str) -> list[str]:
    """A PDF leaves only a space between cells."""
    first = NAME_LABEL.match(text)
    labels, at = ([first[0]], first.end()) if first else ([], 0)
    while labels and at < len(text):
        match = FIGURE_LABEL.match(text, at + 1) or re.compile("[A-Z][a-z]+").match(text, at + 1)
        if match is None or text[at] != " ":
            return []
        # `Damage Type` is two columns, unless Damage has had one already.
        two = _TWO_LABELS.fullmatch(match[0]) and match[0].split()[0] not in labels
        labels += match[0].split() if two else [match[0]]
        at = match.end()
    return labels


def _table_at(lines: list[str], index: int) -> "_Table | None":
    line = lines[index]
    if len(line) > _LONGEST_HEADER or not (_LIKELY.search(line) and NAME_LABEL.search(line)):
        return None
    delimiter = next((mark for mark in "\t|;," if mark in line), "")
    labels = _cells(line, delimiter) if delimiter else _spaced_labels(unmarked(line))
    above = next((x for x in reversed(lines[max(index - 3, 0) : index]) if x.strip()), "")
    section = (heading_of(unmarked(above).rstrip(",;")) or ("", ""))[0]
    groups = []
    for group in columns_in(labels):
        armed = "gear" if kinds.DAMAGE in group.kinds and not group.start else ""
        if catalog := group.catalog or (section if section in ("powers", "gear") else armed):
            groups.append(group._replace(catalog=catalog))
    if not groups:
        return None
    return (_Table if delimiter else _SpacedTable)(lines, index, groups, delimiter, len(labels))


def _is_title(text: str) -> bool:
    words = text.partition(" (")[0].split()
    capitals = all(not word[0].islower() or word in _SMALL_WORDS for word in words)
    return bool(text[:1].isupper() and len(words) <= _NAME_WORDS and capitals) and not (
        _NO_NAME.search(text) or ":" in text
    )


def _ends_a_table(text: str) -> bool:
    pairs = pairs_at(text)[0]
    return bool(heading_of(text) or (pairs and not pairs[0].weak))


class _Table:
    """One whose cells are told apart by a delimiter."""

    def __init__(
        self, lines: list[str], header: int, groups: list[Columns], delimiter: str, width: int
    ) -> None:
        self.lines, self.header, self.groups = lines, header, groups
        self.delimiter, self.width = delimiter, width
        self.rows: list[tuple[int, Columns, str, list[str]]] = []
        self.left: dict[int, str] = {}
        """What remains of each line that was taken."""

    def entries(self) -> list[TableEntry]:
        return [TableEntry(at, g.catalog, name, " ".join(said)) for at, g, name, said in self.rows]

    def read(self) -> bool:
        at, apart = self.header + 1, False
        while at < len(self.lines) and len(self.lines[at]) < _LONGEST_ROW:
            if len(self.rows) >= kinds.MOST_ROWS:
                break
            if _RULE.fullmatch(self.lines[at]):
                at, apart = at + 1, "-" not in self.lines[at]
            elif self._is_an_aside(at):
                self.rows[-1][3].append(unmarked(self.lines[at]))
                self.left[at] = ""
                at += 1
            elif not _table_at(self.lines, at) and (taken := self._take(at, apart=apart)):
                at, apart = at + taken, False
            else:
                break
        labels = _cells(self.lines[self.header], self.delimiter) if self.delimiter else []
        self.left[self.header] = self._beside(labels)
        return bool(self.rows)

    def _is_an_aside(self, at: int) -> bool:
        """`Limitation: …` between two rows is about the first."""
        if not (self.rows and _ASIDE.match(unmarked(self.lines[at]))):
            return False
        return not self.groups[0].start and self._has_row_at(at + 1)

    def _has_row_at(self, at: int) -> bool:
        cells = _cells("".join(self.lines[at : at + 1])[:_LONGEST_ROW], self.delimiter)
        return len(cells) > 1 and not (key_of(cells[0]) or _ends_a_table(cells[0]))

    def _beside(self, cells: list[str]) -> str:
        own = {at for group in self.groups for at in range(group.start, group.end)}
        return "\t".join(cell for at, cell in enumerate(cells) if at not in own).strip("\t")

    def _take(self, at: int, *, apart: bool) -> int:
        """How many lines were taken. `apart` is true after a blank line."""
        cells = _cells(self.lines[at], self.delimiter)
        if not cells or len(cells) > self.width or (apart and len(cells) < 2):
            return 0
        if not self.groups[0].start and not self._is_row(at, cells):
            return 0
        for group in self.groups:
            name, *rest = cells[group.start : group.end] or [""]
            wrapped = name[:1].islower() and len(cells) == 1
            if name and not (wrapped and self.rows):
                self.rows.append((at, group, name.rstrip(":"), [group.text_of(rest)]))
            elif more := name or group.text_of(rest):
                last = next((row for row in reversed(self.rows[-9:]) if row[1] is group), None)
                if last is None:
                    return 0
                last[3].append(more)
        if any(any(cells[group.start : group.end]) for group in self.groups):
            self.left[at] = self._beside(cells)
        return 1

    def _is_row(self, at: int, cells: list[str]) -> bool:
        name = cells[0]
        if is_score(key_of(name)) or ":" in name.rstrip(":"):
            # Among the rows, Strength is a power. Fighting begins the next character.
            return at - 1 in self.left and name.lower() in ABILITY_KEYS[1:] and len(cells) > 1
        if heading_of(name):
            # Gadgets may be a power, but Talents is the next list.
            return len(cells) > 1 and rank_at(cells[1]) is not None and is_known(name)
        if len(cells) > 1 or name[0].islower() or is_known(name):
            return not _ends_a_table(name)
        # A name alone may be the next character's, unless the table goes on below it.
        return self._has_row_at(at + 1)


class _SpacedTable(_Table):
    """A row is a name and then a figure. Any cell may run on over several lines."""

    def _take(self, at: int, *, apart: bool) -> int:
        text = unmarked(self.lines[at])
        if not text or (_ends_a_table(text) and not is_known(text.split()[0])):
            return 0
        name, rest, taken = self._row_at(at)
        if not name and _is_title(text) and self._has_row_at(at + 1) and self._is_finished():
            name = text
        if name:
            self.rows.append((at, self.groups[0], name, [self._text_of(rest)]))
        elif self.rows and self._goes_on(text, apart=apart):
            self.rows[-1][3].append(text)
        else:
            return 0
        self.left |= dict.fromkeys(range(at, at + taken), "")
        return taken

    def _has_row_at(self, at: int) -> bool:
        return bool(self._row_at(at)[0])

    def _text_of(self, rest: str) -> str:
        group, cells = self.groups[0], []
        for at, kind in enumerate(group.kinds):
            if kind == kinds.NOTES or at == len(group.kinds) - 1:
                # The last cell takes the rest. If notes come first, that is all of them.
                cells.append(rest)
                break
            alone = kind == kinds.RANK and group.kinds[at + 1] not in _NUMERIC
            found, figure = rank_at(rest) if alone else None, _FIGURE.match(rest)
            end = found.end if found else figure.end() if figure else 0
            end = len(rest.partition(" ")[0]) if kind in ("", kinds.TYPE) else end
            cells.append(rest[:end].strip())
            rest = rest[end:].strip()
        text = group.text_of(cells)
        # Notes that wrap begin on the line below.
        return f"{text}." if text and not rest and kinds.NOTES in group.kinds else text

    def _is_finished(self) -> bool:
        return not self.rows or self.rows[-1][3][-1].endswith(".") or not self._has_notes

    @property
    def _has_notes(self) -> bool:
        return kinds.NOTES in self.groups[0].kinds

    def _goes_on(self, text: str, *, apart: bool) -> bool:
        label, colon, _ = text.partition(":")
        if _is_title(text) or (colon and _is_title(label)):
            return False
        return text[0].islower() or (self._has_notes and not apart)

    def _row_at(self, at: int) -> tuple[str, str, int]:
        """Its name, the rest of its line, and the lines that these take. No name if it is none."""
        above: list[str] = []
        for count, line in enumerate(self.lines[at : at + _NAME_LINES], 1):
            words = unmarked(line[:_LONGEST_ROW]).split()
            found = []
            for length in range(0 if above else 1, min(len(words), _NAME_WORDS + 1)):
                name, rest = " ".join(above + words[:length]), " ".join(words[length:])
                if not self._opens_a_row(name, rest):
                    continue
                if not (above and length) or above[-1] in _SMALL_WORDS or is_known(name):
                    found.append((name, rest, count))
            if found:
                return max(found, key=lambda row: self._figures_in(row[1]))
            above += words
            if not words or not _is_title(" ".join(above)):
                break
        first = unmarked(self.lines[at][:_LONGEST_HEADER]) if at < len(self.lines) else ""
        return first if _is_title(first) and is_known(first) else "", "", 1

    def _figures_in(self, rest: str) -> int:
        """How many of the first columns it fills. The 2 of `Mark 2 Blaster 4 30` fills but one."""
        count = 0
        for kind in self.groups[0].kinds:
            if kind not in (kinds.RANK, *_NUMERIC) or not (figure := _FIGURE.match(rest)):
                break
            count, rest = count + 1, rest[figure.end() :].lstrip()
        return count

    def _opens_a_row(self, name: str, rest: str) -> bool:
        if not _is_title(name) or name.split()[-1] in _SMALL_WORDS:
            return False
        figure = _FIGURE.match(rest)
        if self.groups[0].kinds[0] in ("", kinds.TYPE, kinds.NOTES):
            return (
                is_listed(name, "gear")
                and not rest[0].islower()
                and not is_known(f"{name} {rest.split()[0]}")
            )
        found = rank_at(rest)
        if rest[0].islower() or not (figure or found):
            return False
        after = rest[figure.end() if figure else found.end if found else 0 :].strip()
        # `Inflicts Good edged damage` and `Reaches 4 areas` are notes on the row above.
        verb = " " not in name and name.endswith("s")
        sentence = verb and (after[:1].islower() or "area" in rest[:9])
        return not (sentence and self._has_notes and self.rows) or is_listed(name, "gear")
