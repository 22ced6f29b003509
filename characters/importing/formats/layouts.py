"""Gives each line its labeled values, wherever the layout put the labels."""

import re
from collections.abc import Callable, Iterator
from itertools import islice, takewhile

from characters.importing.formats.lines import Line, Pair, pairs_at, unmarked
from characters.importing.labels import ABILITY_KEYS, HEALTH, KARMA, NAME, is_score, key_of
from characters.importing.values import Found, Token, joined, shape_of, tokens_at, value_at

_USUAL_ORDER = (*ABILITY_KEYS, "resources", "popularity")
_WITH_TOTALS = (*ABILITY_KEYS, HEALTH, KARMA, "resources", "popularity")
_SEVEN = len(ABILITY_KEYS)
_ACRONYM = re.compile(r"f\.?a\.?s\.?e\.?r\.?i\.?p\b[.:= ]*", re.IGNORECASE)
_ALL_SEVEN = re.compile("[ ./,-]{0,2}".join("faserip") + r"\.?", re.IGNORECASE)
_FIGHTING = re.compile(r"(?<=[ (])(?:f|ftg|fighting)(?![a-z'])", re.IGNORECASE)
_NOT_IN_A_HEADER = re.compile(r"[0-9(]|[a-z]{11}")
_LONGEST_ROW = 400
_LONGEST_NAME = 6

Step = tuple[list[Line], int] | None
"""The lines that stand in for those at an index, and the index of the next."""
Layout = Callable[[list[Line], int], Step]


def labeled(lines: list[Line]) -> Iterator[Line]:
    """Short lines are many and much alike, so each is worked out once."""
    index = 0
    layouts: dict[str, list[Layout]] = {}
    inline: dict[str, Line] = {}
    while index < len(lines):
        line, step = lines[index], None
        if line.raw not in layouts:
            layouts[line.raw] = _possible_layouts(line)
        for layout in layouts[line.raw]:
            if step := layout(lines, index):
                break
        if step:
            made, index = step
            yield from made
            continue
        index += 1
        if twin := inline.get(line.text):
            line.pairs, line.rest = twin.pairs, twin.rest
            yield line
        else:
            made = _inline(line)
            inline |= {line.text: line} if len(made) == 1 else {}
            yield from made


def _possible_layouts(line: Line) -> list[Layout]:
    """Those that could start at this line, whatever its neighbors are."""
    if not 0 < len(line.text) < _LONGEST_ROW:
        return []
    several = " " in line.text or "/" in line.text or _ACRONYM.fullmatch(line.text)
    possible: dict[Layout, object] = {
        _header_row: several and _header_keys(line),
        _labels_apart: ":" not in line.text.strip(" :.*#=-/") and _score_label(line),
        _bare: _ACRONYM.match(line.text) or tokens_at(line.text, most=1),
        _totals_beside: line.text[0] in "Ff" and line.text.count(" ") > 1,
    }
    return [layout for layout, fits in possible.items() if fits]


def _filled(lines: list[Line], start: int) -> Iterator[int]:
    return (index for index in range(start, len(lines)) if lines[index].text)


def _whole_value(text: str) -> Found | None:
    found = value_at(text)
    return found if found and not text[found.end :].strip(" .,;") else None


def _with(line: Line, keys: list[str], cells: list[str], doubt: str = "") -> Line:
    both = zip(keys, cells, strict=False)
    pairs = [Pair(key, cell, _whole_value(cell)) for key, cell in both if is_score(key)]
    return Line(line.number, line.text, line.raw, pairs, doubt=doubt)


def _inline(line: Line) -> list[Line]:
    """Labels on the line itself, perhaps after a name: `Thug: F Gd A Ty ...`."""
    line.pairs, line.rest = pairs_at(line.text)
    if len(line.pairs) > 1:
        return [line]
    for match in islice(_FIGHTING.finditer(line.text), 3):
        pairs, rest = pairs_at(line.text, match.start())
        if sum(pair.found is not None for pair in pairs) >= _SEVEN - 3:
            before = Line(line.number, line.text[: match.start()].rstrip(" (,;-"), line.raw)
            after = Line(line.number, line.text[match.start() :], line.raw, pairs, rest.strip(")"))
            return [before, after]
    return [line]


def _cells(line: Line) -> list[str]:
    raw = line.raw.strip(" ")
    if "|" in raw:
        return [unmarked(cell) for cell in raw.removeprefix("|").removesuffix("|").split("|")]
    return [unmarked(cell) for cell in raw.split("\t")] if "\t" in raw else []


def _row_values(text: str, count: int) -> list[str] | None:
    """`Ex Rm Ty`, `Ex 20 Rm 30 Ty 6` or `20/30/6`, as that many values."""
    text = re.sub(r"(?i)^(?:ranks?|numbers?|values?|rank numbers?):? ", "", text)
    text = re.sub(r",(?!000)", ", ", text).replace(",  ", ", ")
    tokens = tokens_at(text, most=2 * count + 1)
    if not tokens or text[tokens[-1].end :].strip(" .,;"):
        return None
    shape = shape_of(tokens).replace("/", "")
    for pattern in ("N9|N|9", "9N|N|9", "N|9"):
        groups = list(re.finditer(pattern, shape))
        if len(groups) == count and not any(_clashes(tokens[g.start() : g.end()]) for g in groups):
            break
    else:
        groups = list(re.finditer("..", shape)) if shape in ("N9" * count, "9N" * count) else []
    ends = [tokens[group.end() - 1].end for group in groups]
    return [text[a:b].strip(" ,;/") for a, b in zip([0, *ends], ends, strict=False)] or None


def seven_in(header: list[str]) -> int | None:
    """The index of a cell that heads all seven abilities."""
    cells = (at for at, cell in enumerate(header) if _SEVEN <= len(cell) < 30)
    return next((at for at in cells if _ALL_SEVEN.fullmatch(header[at].strip())), None)


def spread(cells: list[str], at: int | None) -> list[str]:
    """With a cell for each ability in place of the one that holds all seven."""
    if at is None or at >= len(cells):
        return cells
    text = " ".join(cells[at].split())
    seven = list(ABILITY_KEYS) if _ALL_SEVEN.fullmatch(text) else _row_values(text, _SEVEN)
    # With a value too few or too many, there is no telling which is whose.
    return [*cells[:at], *(seven or ["?" if text else ""] * _SEVEN), *cells[at + 1 :]]


def _clashes(tokens: list[Token]) -> bool:
    return joined(tokens).disputed


def _header_keys(line: Line) -> list[str]:
    if _ACRONYM.fullmatch(line.text):
        return list(ABILITY_KEYS)
    if not _cells(line) and _NOT_IN_A_HEADER.search(line.text):
        return []
    cells = spread(_cells(line), seven_in(_cells(line)))
    keys = [key_of(cell) or "" for cell in cells or re.split(r"[ ,;/]+", line.text)]
    named = set(keys)
    totals = len(keys) > 1 and all(map(is_score, keys)) and len(named) == len(keys)
    known = bool(_cells(line)) or all(keys[1:])
    return keys if totals or (known and named.issuperset(ABILITY_KEYS)) else []


def _row_under(header: Line, keys: list[str], line: Line) -> list[str] | None:
    cells = spread(_cells(line), seven_in(_cells(header)))
    if _cells(header) and abs(len(cells) - len(keys)) < 3 and len(cells) >= min(len(keys), _SEVEN):
        scores = [cell for key, cell in zip(keys, cells, strict=False) if is_score(key)]
        fits = not any(cells[len(keys) :]) and len(cells) >= len(keys)
        if fits and sum(_whole_value(cell) is not None for cell in scores) * 2 >= len(scores):
            return cells
    if keys[0] == NAME and all(map(is_score, keys[1:])):
        return _named_row(line.text, len(keys) - 1)
    return _row_values(line.text, len(keys)) if all(map(is_score, keys)) else None


def _named_row(text: str, count: int) -> list[str] | None:
    """Columns lined up with spaces: the name is whatever stands before the values."""
    words = text.split()
    for length in range(1, min(len(words), _LONGEST_NAME + 1)):
        if values := _row_values(" ".join(words[length:]), count):
            return [" ".join(words[:length]), *values]
    return None


def _header_row(lines: list[Line], index: int) -> Step:
    """`F A S E R I P` over a row of ranks, a row of numbers, or both."""
    header = lines[index]
    keys = _header_keys(header)
    rows: list[tuple[Line, list[str]]] = []
    end = index + 1
    for at in _filled(lines, index + 1):
        cells = _row_under(header, keys, lines[at])
        if cells is None:
            break
        end = at + 1
        if rows and _complements(keys, rows[-1][1], cells):
            pairs = zip(keys, rows[-1][1], cells, strict=False)
            rows[-1] = (rows[-1][0], [_merged(key, a, b) for key, a, b in pairs])
        else:
            rows.append((lines[at], cells))
    if not rows:
        return _unaligned(lines, index, keys)
    made = []
    for line, cells in rows:
        if NAME in keys and (name := cells[keys.index(NAME)]):
            made.append(Line(line.number, f"Name: {name}"))
        made.append(_with(line, keys, cells))
    return made, end


def _merged(key: str, above: str, below: str) -> str:
    return f"{above} {below}".strip() if is_score(key) and above != below else above


def _complements(keys: list[str], above: list[str], below: list[str]) -> bool:
    def shapes(cells: list[str]) -> set[str]:
        both = zip(keys, cells, strict=False)
        return {shape_of(tokens_at(cell)) for key, cell in both if key in ABILITY_KEYS}

    other_name = NAME in keys and below[keys.index(NAME)]
    return not other_name and (shapes(above), shapes(below)) in (({"N"}, {"9"}), ({"9"}, {"N"}))


def _unaligned(lines: list[Line], index: int, keys: list[str]) -> Step:
    """With a value too few or too many, there is no telling which is whose."""
    at = next(_filled(lines, index + 1), None)
    if at is None or not tokens_at(lines[at].text) or not set(keys).issuperset(ABILITY_KEYS):
        return None
    line = lines[at]
    words = line.text.split()
    if len(words) == len(keys) and all(len(word) > 1 or not word.isalpha() for word in words):
        shapes = {shape_of(tokens_at(word)) for word in words} - {""}
        if len(shapes) == 1:
            return [_with(line, keys, words)], at + 1
    made = _with(line, keys, [""] * len(keys))
    made.doubt = f"The values on line {line.number} do not line up with the labels above them."
    made.rest = line.text
    return [made], at + 1


def _score_label(line: Line) -> str:
    key = key_of(line.text)
    return key if key and is_score(key) else ""


def _value_lines(lines: list[Line], start: int, most: int) -> list[int]:
    following = islice(_filled(lines, start), most)
    return list(takewhile(lambda at: _whole_value(lines[at].text), following))


def _labels_apart(lines: list[Line], index: int) -> Step:
    """A table copied from a web page: each label on a line, and the values on later ones."""
    if any(line.text == lines[index].text for line in lines[index + 1 : index + 3]):
        return None
    following = islice(_filled(lines, index), len(_WITH_TOTALS))
    labels = list(takewhile(lambda at: _score_label(lines[at]), following))
    keys = [_score_label(lines[at]) for at in labels]
    if 1 < len(keys) < _SEVEN - 3:
        return None
    values = _value_lines(lines, labels[-1] + 1, 2 * len(keys))
    texts = [lines[at].text for at in values]
    if len(keys) == 1 and len(values) == 2:
        texts = [" ".join(texts)]
    if len(texts) != len(keys):
        # The rest of the column must not be taken for a shorter one, with its labels shifted.
        return ([lines[at] for at in labels + values], values[-1] + 1) if values else None
    return [_with(lines[index], keys, texts)], values[-1] + 1


def _bare(lines: list[Line], index: int) -> Step:
    """Values with no labels at all, down a column or along a line."""
    line = lines[index]
    if acronym := _ACRONYM.match(line.text):
        cells = _row_values(line.text[acronym.end() :], _SEVEN)
        return ([_with(line, list(ABILITY_KEYS), cells)], index + 1) if cells else None
    column = _value_lines(lines, index, len(lines))
    texts, end = [lines[at].text for at in column], column[-1] + 1 if column else index + 1
    if not column and len(line.text) > _SEVEN and re.search("[a-zA-Z]", line.text):
        texts = _row_values(line.text, _SEVEN) or _row_values(line.text, len(_USUAL_ORDER)) or []
    keys = _assumed_keys(texts)
    if not keys:
        return (lines[index:end], end) if column else None
    then = "".join(f", {key.capitalize()}" for key in keys[_SEVEN:])
    doubt = f"The values have no labels, so they were taken in this order: FASERIP{then}."
    return [_with(line, keys, texts, doubt)], end


def _totals_beside(lines: list[Line], index: int) -> Step:
    """`Fighting Ex 20 96 24`, under a header that ends in Health and Karma."""
    line = lines[index]
    if not 0 < index < len(lines) - 1:
        return None
    (label, _, own), below = line.text.partition(" "), lines[index + 1].text.partition(" ")[2]
    if key_of(label) != ABILITY_KEYS[0]:
        return None
    tokens, usual = tokens_at(own, most=12), shape_of(tokens_at(below))
    extra = shape_of(tokens).removeprefix(usual)
    if not usual or set(extra) != {"9"} or own[tokens[-1].end :]:
        return None
    keys = [key_of(word) or "" for word in lines[index - 1].text.split()[-len(extra) :]]
    if len(keys) < len(extra) or not set(keys).issubset(_WITH_TOTALS[_SEVEN:]):
        return None
    ends = [token.end for token in tokens[-len(extra) - 1 :]]
    cells = [own[a:b].strip() for a, b in zip([0, *ends], ends, strict=False)]
    return [_with(line, [ABILITY_KEYS[0], *keys], cells)], index + 1


def _assumed_keys(texts: list[str]) -> list[str]:
    if len(texts) not in (_SEVEN, len(_USUAL_ORDER), len(_WITH_TOTALS)):
        return []
    numbers = [found.value.stated if (found := value_at(text)) else 0 for text in texts]
    if numbers[_SEVEN : _SEVEN + 2] == [sum(numbers[:4]), sum(numbers[4:_SEVEN])]:
        return list(_WITH_TOTALS[: len(texts)])
    return list(_USUAL_ORDER[: len(texts)]) if len(texts) <= len(_USUAL_ORDER) else []
