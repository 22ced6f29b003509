"""The lines under a heading such as Powers or Talents, or in such a column, as entries."""

import ast
import re
import warnings

from characters.importing.decoding import one_line
from characters.importing.powers import MAX_NAME_WORDS, read_power, split_power
from characters.importing.reading import Listed, Reading
from characters.importing.scores import NOTHING
from characters.importing.values import value_at
from rules.catalogs import CATALOGS, POWERS

BULLET = re.compile(r"(?:[-+*•·●▪◦‣] ?|\d{1,2}[.)] )(?=\S)")
_LITERAL_LENGTH = 5000
_PIECE = re.compile(r"(?:\([^()]{0,200}\)|[^,;*•])+")
_MARTIAL_ARTS = re.compile(
    r"\bmartial arts?(?: types?)?[ :(-]{1,3}([a-f]\b(?:(?:[ ,/&+]|and\b){1,6}[a-f]\b){0,6})\)?",
    re.IGNORECASE,
)
_ASIDE = re.compile(r"(?:(?:power )?stunts?|notes?|limitations?|range|damage)\b ?:", re.IGNORECASE)
_CAPITALIZED = re.compile(r"\b[A-Z]\w*(?: [A-Z]\w*){0,2}")
_PROSE = re.compile(r"(?i)\b(?:he|she|they|it|is|has|have|was|can)\b")
_RESISTANCES = re.compile(r"(?i)((?:resistance|invulnerability) to )(\w+) (?:and|&) (\w+)")
_DESCRIBED = re.compile(r"([^:,;(]{1,60}?)(?:: ?| - )(.+)")


def read_list(reading: Reading, catalog: str, lines: list[str]) -> None:
    lines = [line for line in lines if line and not NOTHING.fullmatch(line)]
    if catalog == "powers":
        _read_powers(reading, lines)
        return
    for line in lines:
        _read_names(reading, catalog, _unbulleted(line))


def read_cell(reading: Reading, catalog: str, text: str) -> None:
    lines = _literal(text) if text.startswith(("{", "[")) else None
    read_list(reading, catalog, list(map(one_line, text.split("\n") if lines is None else lines)))


def _literal(text: str) -> list[str] | None:
    """Rosters written by scripts hold `{'Flight': 'Am'}` or `['Guns', 'Law']`."""
    if len(text) > _LITERAL_LENGTH:
        return None
    try:
        with warnings.catch_warnings(action="ignore"):
            value = ast.literal_eval(text)
        if isinstance(value, dict):
            lines = [f"{name}: {rank}" if rank else str(name) for name, rank in value.items()]
        else:
            lines = [str(name) for name in (sorted(value) if isinstance(value, set) else value)]
    except (ValueError, SyntaxError, TypeError, MemoryError, RecursionError, OverflowError):
        return None
    return [line.encode(errors="replace").decode() for line in lines]


def _unbulleted(line: str) -> str:
    bullet = BULLET.match(line)
    return line[bullet.end() :] if bullet else line


def _pieces(line: str) -> list[str]:
    return [piece for found in _PIECE.findall(line) if (piece := found.strip(" ."))]


def _read_powers(reading: Reading, lines: list[str]) -> None:
    powers: list[tuple[str, list[str]]] = []
    in_aside = False
    for line in lines:
        text = _unbulleted(line)
        started = [] if _ASIDE.match(text) else _powers_in(text)
        if started and powers and _only_goes_on(started[0], text, powers[-1][1], aside=in_aside):
            started = []
        if started:
            powers += ((name, [said]) for name, said in started)
        elif powers:
            powers[-1][1].append(text)
        else:
            reading.unread.append(line)
        in_aside = not started and (in_aside or bool(_ASIDE.match(text)))
    for name, parts in powers:
        said = list(filter(None, parts))
        if len(said) > 1 and _is_only_a_rank(said[0]):
            said[0] += "."
        text = " ".join(said)
        reading.listed += (read_power(reading, each, text) for each in _each_hazard(name))


def _each_hazard(name: str) -> list[str]:
    """The catalog has Resistance to Fire and Cold as two powers."""
    both = _RESISTANCES.fullmatch(name)
    names = [both[1] + both[2], both[1] + both[3]] if both and not POWERS.find(name) else []
    return names if names and all(map(POWERS.find, names)) else [name]


def _only_goes_on(power: tuple[str, str], text: str, before: list[str], *, aside: bool) -> bool:
    """A wrapped sentence or a list of stunts can look like a name."""
    if POWERS.find(power[0]) and not aside:
        return False
    wrapped = text[0].islower() and len(before[-1].split()) > 3 and not before[-1].endswith(".")
    return ":" not in text and (aside or wrapped)


def _powers_in(text: str) -> list[tuple[str, str]]:
    """A line is several powers only if each of its pieces is plainly one."""
    several = []
    for piece in _pieces(text):
        power = split_power(piece)
        if power is None or not (POWERS.find(power[0]) or _is_only_a_rank(power[1])):
            break
        several.append(power)
    else:
        if len(several) > 1:
            return several
    parts = [split_power(part.strip()) for part in text.split(";")] if ";" in text else [None]
    if all(parts) and any(part and value_at(part[1]) for part in parts[1:]):
        return [part for part in parts if part]
    power = split_power(text)
    return [power] if power else []


def _is_only_a_rank(text: str) -> bool:
    found = value_at(text)
    return found is not None and found.end >= len(text)


def _each_style(match: re.Match[str]) -> str:
    letters = re.findall(r"\b[a-f]\b", match[1], re.IGNORECASE)
    return ", ".join(f"Martial Arts {letter.upper()}" for letter in letters)


def _read_names(reading: Reading, catalog: str, line: str) -> None:
    written = line
    if catalog == "talents":
        line = _MARTIAL_ARTS.sub(_each_style, line)
    described = _DESCRIBED.fullmatch(line)
    if described and len(described[1].split()) <= MAX_NAME_WORDS:
        reading.listed.append(Listed(catalog, described[1], note=described[2]))
        return
    names = [name for piece in _pieces(line) for name in _apart(catalog, piece)]
    short = [name for name in names if _is_short(name)]
    reading.listed += (Listed(catalog, name) for name in short)
    if len(short) < len(names):
        reading.unread.append(written)
        for sentence in (name for name in names if not _is_short(name)):
            _read_mentions(reading, catalog, sentence)


def _is_short(name: str) -> bool:
    words = name.split("(")[0]
    return len(words.split()) <= MAX_NAME_WORDS - 2 and not _PROSE.search(words)


def _read_mentions(reading: Reading, catalog: str, sentence: str) -> None:
    """`She has the Guns and Wrestling talents.` Only capitals tell a name from a word."""
    if catalog != "talents" or re.search(r"(?i)\b(?:no|not|never|lacks)\b", sentence):
        return
    for match in _CAPITALIZED.finditer(sentence):
        if CATALOGS[catalog].find(match[0]):
            reading.listed.append(Listed(catalog, match[0]))
            reading.warn(f"The talent {match[0]} was taken from a sentence.")


def _apart(catalog: str, piece: str) -> list[str]:
    """`Guns and Law` is two, but `Repair and Tinkering` is one."""
    piece = re.sub(r"(?i)^(?:and|&) ", "", piece)
    find = CATALOGS[catalog].find
    parts = re.split(r"(?i) (?:and|&) | ?/ ?", piece)
    return parts if len(parts) > 1 and not find(piece) and all(map(find, parts)) else [piece]
