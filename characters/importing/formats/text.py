"""Stat blocks as they are found on web pages, in PDFs and in people's own files."""

import re
from collections import deque
from collections.abc import Iterator

from characters.importing.decoding import plain
from characters.importing.facts import PROSE, take_fact
from characters.importing.formats.blocks import Block, Run, blocks_of, is_ability
from characters.importing.formats.columns import take_row
from characters.importing.formats.entry_tables import TableEntry, lift_tables
from characters.importing.formats.headings import OTHER, STATS, find_name, heading_of, is_address
from characters.importing.formats.layouts import labeled
from characters.importing.formats.lines import Line, Pair, lines_of, pairs_at
from characters.importing.labels import LISTS
from characters.importing.lists import BULLET, WRAPPED, is_plainly_a_power, read_list
from characters.importing.naming import is_known
from characters.importing.reading import Reading, quoted
from characters.importing.scores import settle_brackets, take_score, title_of
from characters.importing.values import value_at
from rules.stats import ABILITIES, Stat

MOST_UNREAD = 2000
"""After so many lines that are not understood, the rest of a stat block is not searched."""
_NEXT_LIST = re.compile(r"[ .;]{1,3}(?=(?:powers|talents|contacts|equipment|gear):)", re.IGNORECASE)
_TOTAL = re.compile(r"\b(?:health|karma|resources|popularity) ?[:=]", re.IGNORECASE)
_ALSO_A_POWER = re.compile(r"(?:gadgets|devices|spells|weaponry) ?: ?\S", re.IGNORECASE)
_POWERS_OWN = re.compile(r"(?i)(?:notes?|limitations?(?: ?(?:/|&|and) ?enhancements?)?) ?: ?\S")


def read_text(text: str, first: int = 1) -> Iterator[Reading]:
    """`first` is the number of the text's first line."""
    source, bare = text.split("\n"), plain(text).split("\n")
    tabled = deque(entry._replace(line=entry.line + first) for entry in lift_tables(bare))
    lines = list(labeled(lines_of("\n".join(bare), first)))
    starts_with_lists = cut_short = False
    for block in blocks_of(lines):
        top = lines[block.start].number if block.start else first
        end = lines[block.end].number if block.end < len(lines) else first + len(source)
        reading = _BlockReader(lines, block, tabled).read(end)
        reading.place = f"line {next(x.number for x in lines[block.start : block.end] if x.text)}"
        reading.source = (
            "\n".join(source[top - first : max(end, top + 1) - first]).strip("\n").rstrip()
        )
        if block.start == 0 and block.end < len(lines):
            above = (heading_of(line.text) for line in lines[: block.run.first])
            starts_with_lists = any(heading and heading[0] in LISTS for heading in above)
        if starts_with_lists:
            reading.warn("Lists come before the abilities here. Check whose each list is.")
        if cut_short:
            reading.warn("The stat block before this one breaks off. The two may be mixed up.")
        cut_short = block.run.abilities.isdisjoint(ABILITIES[-2:])
        yield reading


def _goes_on(text: str, before: str) -> bool:
    """Under no heading, a line belongs to the power above only if it plainly does."""
    wrapped = len(before) > WRAPPED and not before.endswith(".") and ":" not in text
    return wrapped or is_known(text.lstrip("-*• ")) or bool("/" in text and value_at(text))


class _BlockReader:
    def __init__(self, lines: list[Line], block: Block, tabled: deque[TableEntry]) -> None:
        self.lines, self.block, self.reading = lines, block, Reading()
        self.section, self.gathered = "", list[str]()
        self.tabled = tabled
        """The rows of tables that no block has taken yet."""
        self.taken: set[str] = set()
        self.unheaded = False
        """The open section is of powers that had no heading."""
        self.may_be_powers = False
        """The abilities are behind, and the last heading was not one such as Personality."""

    def read(self, end: int) -> Reading:
        """`end` is the number of the line after the block."""
        lines, block, reading = self.lines, self.block, self.reading
        header, body = lines[block.start : block.run.first], lines[block.run.first : block.end]
        name_line = find_name(reading, header, body)
        of_forms = {at for _, run in block.forms for at in self._with_totals(run)}
        form_abilities = {at for _, run in block.forms for at in run.members}
        for index in range(block.start, block.end):
            line = lines[index]
            self._take_rows(line.number)
            if index > block.run.last and len(reading.unread) > MOST_UNREAD and not self.section:
                reading.unread += (x.text for x in lines[index : block.end] if x.text)
                break
            if index in block.run.members:
                self._open("")
                self._take_pairs(line)
                self.may_be_powers = True
            elif index in of_forms:
                if index not in form_abilities:
                    reading.unread.append(line.text)
            elif line is not name_line and not self._repeats_name(line):
                self._take_line(line)
        self._take_rows(end)
        self._open("")
        settle_brackets(reading)
        for name, run in block.forms:
            self._take_form(name, run)
        return reading

    def _take_rows(self, before: int) -> None:
        while self.tabled and self.tabled[0].line < before:
            _, catalog, name, text = self.tabled.popleft()
            if self.section in LISTS and self.gathered:
                self._open("" if self.unheaded else self.section)
            take_row(self.reading, catalog, name, text)

    def _repeats_name(self, line: Line) -> bool:
        return bool(line.text) and line.text.casefold() == self.reading.name.casefold()

    def _with_totals(self, run: Run) -> Iterator[int]:
        """A form's own Health and Karma must not be taken for the character's."""
        yield from run.members
        for index in range(run.last + 1, self.block.end):
            line = self.lines[index]
            if line.text and (not line.pairs or any(map(is_ability, line.pairs))):
                return
            if line.text:
                yield index

    def _take_form(self, name: str, run: Run) -> None:
        pairs = (pair for at in sorted(run.members) for pair in self.lines[at].pairs)
        read = {Stat(p.key): p.found.value.score for p in pairs if p.found and p.key in ABILITIES}
        self.reading.add_form(name, {stat: n for stat, n in read.items() if n is not None})
        self.reading.warn(
            f"The abilities at line {self.lines[run.first].number} were taken as another form, "
            f"{quoted(name)}, with the same powers. If they are someone else’s, put a blank line "
            "and a name above them."
        )
        if unread := [stat for stat in run.abilities if read.get(Stat(stat)) is None]:
            names = ", ".join(stat.capitalize() for stat in ABILITIES if stat in unread)
            self.reading.warn(f"In {quoted(name)}, {names} could not be read, and is unchanged.")

    def _take_pair(self, line: Line, pair: Pair) -> None:
        if pair.key in self.taken:
            self.reading.warn(
                f"Line {line.number} gives {title_of(pair.key)} again. The first stands."
            )
            self.reading.unread.append(f"{title_of(pair.key)}: {pair.text}")
        elif pair.text:
            self.taken.add(pair.key)
            take_score(self.reading, pair.key, pair.text, pair.found)

    def _take_pairs(self, line: Line) -> None:
        if line.doubt:
            self.reading.warn(line.doubt)
        for pair in line.pairs:
            self._take_pair(line, pair)
        rest = line.rest
        if (total := _TOTAL.search(rest)) and (more := pairs_at(rest, total.start()))[0]:
            for pair in more[0]:
                self._take_pair(line, pair)
            rest = f"{rest[: total.start()]} {more[1]}".strip()
        heading = heading_of(rest.lstrip(". "))
        if heading and heading[0] in LISTS:
            self._take_heading(*heading, rest)
        elif rest:
            self.reading.unread.append(line.text)
            if is_ability(line.pairs[-1]) and line.pairs[-1].found:
                self.reading.warn(
                    "Other text runs on after the abilities, perhaps a second column."
                )

    def _take_line(self, line: Line) -> None:
        listed = self.section in LISTS and BULLET.match(line.text)
        aside = (
            self.section in ("powers", "gear") and self.gathered and _POWERS_OWN.match(line.text)
        )
        named = self.section == "powers" and _ALSO_A_POWER.match(line.text)
        heading = None if listed or aside or named else heading_of(line.text)
        if heading:
            self._take_heading(*heading, line.text)
        elif self._is_totals(line):
            self._open("")
            self._take_pairs(line)
        elif self.unheaded or not self.section:
            self._take_unheaded(line.text)
        elif self.section in PROSE or not is_address(line.text):
            self.gathered.append(line.text)
        elif line.text:
            self.reading.unread.append(line.text)
        if (
            line.pairs
            and not heading
            and any(is_ability(p) and p.found and not p.weak for p in line.pairs)
        ):
            self.reading.warn(f"Line {line.number} looks like an ability, but was not used as one.")

    def _take_unheaded(self, text: str) -> None:
        if self.may_be_powers and text and is_plainly_a_power(text):
            self.section, self.unheaded = "powers", True
            self.gathered.append(text)
        elif self.unheaded and self.gathered[-1] and text and _goes_on(text, self.gathered[-1]):
            self.gathered.append(text)
        elif text:
            self._open("")
            self.reading.unread.append(text)
        elif self.unheaded:
            self.gathered.append("")

    def _is_totals(self, line: Line) -> bool:
        if not line.pairs or any(map(is_ability, line.pairs)):
            return False
        first = line.pairs[0]
        if self.section and not self.unheaded and (first.key in self.taken or first.weak):
            return False
        return not first.weak or not line.rest

    def _take_heading(self, key: str, rest: str, text: str) -> None:
        self.may_be_powers = self.may_be_powers and (key != OTHER or bool(rest))
        if key in (*LISTS, *PROSE):
            self._open(key)
            first, *others = _NEXT_LIST.split(rest) if key in LISTS else [rest]
            self.gathered += [first] if first else []
            for other in others:
                label, _, entries = other.partition(":")
                self._open((heading_of(label) or (key, ""))[0])
                self.gathered.append(entries.strip())
            return
        self._open("")
        taken = key not in (OTHER, STATS) and rest and take_fact(self.reading, key, rest)
        if not taken and (rest or key != STATS):
            self.reading.unread.append(text)

    def _open(self, section: str) -> None:
        if self.section in LISTS:
            read_list(self.reading, self.section, self.gathered)
        elif self.section and any(self.gathered):
            prose = "\n".join(self.gathered).strip()
            if not take_fact(self.reading, self.section, prose):
                self.reading.unread.append(prose)
        self.section, self.gathered, self.unheaded = section, [], False
