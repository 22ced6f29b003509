"""The lines under a heading such as Powers or Talents, or in such a column, as entries."""

import re
from dataclasses import dataclass
from functools import lru_cache

from characters.importing.armor import guards
from characters.importing.decoding import one_line
from characters.importing.entries import read_entry
from characters.importing.harms import is_only_harms
from characters.importing.labels import is_score, key_of
from characters.importing.limits import LIMITATION
from characters.importing.literals import EMPTY, literal_lines
from characters.importing.mentions import Role, mentions_in, rank_at
from characters.importing.naming import OTHER_CATALOG, is_known, likeness, ward_in
from characters.importing.powers import MAX_NAME_WORDS, is_listed, split_power, states_a_figure
from characters.importing.reading import Listed, Reading, quoted
from characters.importing.values import RANK_NAME, value_at
from rules.catalogs import CATALOGS, POWERS
from rules.searching import words_in

WRAPPED = 50
"""A line longer than this may have been broken to fit a page."""
BULLET = re.compile(r"(?:[-+*•·●▪◦‣] ?|\d{1,2}[.)] )(?=\S)")
_MOST_ENTRIES = 201
"""One more than a sheet's list holds, so that the excess is reported. The rest stay text."""
_LONGEST_NAMES = 5000
_PIECE = re.compile(r"(?:\([^()]{0,200}\)|[^,;*•])+")
_MARTIAL_ARTS = re.compile(
    r"\bmartial arts?(?: types?)?[ :(-]{1,3}([a-f]\b(?:(?:[ ,/&+]|and\b){1,6}[a-f]\b){0,6})\)?",
    re.IGNORECASE,
)
_SHORTEST_POWER, _LONGEST_LIST, _MOST_PIECES = 6, 2000, 60
_FIGURE_LABELS = (
    r"range|rng|damage|dmg|(?:power )?rank|material(?: strength)?|m\.?s|intensity|effects?"
    r"|duration|area of effect|shots|ammo|rate(?: of fire)?|cost|price"
)
_FIGURE_LABEL = re.compile(rf"(?:{_FIGURE_LABELS})\b(?! transfer| resistance)", re.IGNORECASE)
_LISTS_MORE = re.compile(rf"(?:(?:power )?stunts?|notes?|{LIMITATION}) ?:", re.IGNORECASE)
_ASIDE = re.compile(rf"{_LISTS_MORE.pattern}|(?:{_FIGURE_LABELS}) ?:", re.IGNORECASE)
_COLUMN_LABELS = re.compile(
    r"(?:(?:powers?|names?|items?|weapons?|ranks?|numbers?|values?|notes?|description|effects?"
    r"|range|damage|type|#)(?:[ ,;]{1,3}|$)){2,8}",
    re.IGNORECASE,
)
_STUNTS_FOLLOW = re.compile(r"stunts?:$", re.IGNORECASE)
_SENTENCE = re.compile(r"\. (?=[A-Z][\w -]{2,30}:)")
_AND = re.compile(r"^(?:and|&) ", re.IGNORECASE)
_AND_ANOTHER = re.compile(rf" and (?=(?i:{RANK_NAME}) [A-Z])")
_VEHICLE = re.compile(r"control\b", re.IGNORECASE)
_ANY_RANK = re.compile(rf"\b{RANK_NAME}|\d", re.IGNORECASE)
_CAPITALIZED = re.compile(r"\b[A-Z]\w*(?: [A-Z]\w*){0,2}")
_PROSE = re.compile(r"(?i)\b(?:he|she|they|it|is|has|have|was|can)\b")
_LIMITS_A_POWER = re.compile(r"(?i)(?:(?:can |works )?only|range|touch|does not|useless)\b")
_WIKI_BOLD = "'''"
_HAS_A_LABEL = re.compile(r"[^:,;]{1,80}?(?::| - ).")
_DANGLING = re.compile(r"\b(?:of|to|for|and|or|the|with|at|an?|by|from|against|vs\.?|his)$")
_DESCRIBED = re.compile(r"([^:,;(]{1,60}?)(?:: ?| - )(.+)")


def read_list(reading: Reading, catalog: str, lines: list[str]) -> None:
    lines = [line.replace(_WIKI_BOLD, "") for line in lines]
    lines = [line for line in lines if line and not EMPTY.fullmatch(_unbulleted(line))]
    if catalog in OTHER_CATALOG:
        _read_entries(reading, catalog, lines)
        return
    if catalog == "weaknesses":
        _warn_of_limited(reading, lines[:_MOST_PIECES])
    most = len(reading.listed) + _room(reading, catalog)
    for line in lines:
        if len(reading.listed) >= most or len(line) > _LONGEST_NAMES:
            reading.unread.append(line)
        else:
            _read_names(reading, catalog, _unbulleted(line))


def _warn_of_limited(reading: Reading, lines: list[str]) -> None:
    """A list of limitations reads as weaknesses, though it may be about the powers above it."""
    powers = [listed for listed in reading.listed if listed.catalog == "powers"]
    for line in map(_unbulleted, lines if powers else ()):
        words = f" {' '.join(words_in(line[:_LONGEST_LIST]))} "
        named = [power for power in powers if f" {' '.join(words_in(power.name))} " in words]
        for power in named or (powers[-1:] if _LIMITS_A_POWER.match(line) else ()):
            doubt = f"may be limited by a weakness, which was not applied to it: {quoted(line)}."
            power.doubts = [*power.doubts, doubt]
        if not named and is_plainly_a_power(line) and is_known(line.partition(":")[0]):
            reading.warn(f"{quoted(line)} looks like a power, but is listed as a weakness.")


def read_cell(reading: Reading, catalog: str, text: str) -> None:
    lines = literal_lines(text)
    if lines is None:
        read_list(reading, catalog, list(map(one_line, text.split("\n"))))
        return
    # Each item is whole, so none may be taken for the end of the sentence before it.
    items: list[list[str]] = []
    for line in map(one_line, lines):
        if items and (_ASIDE.match(line) or len(items) > _MOST_ENTRIES):
            items[-1].append(line)
        else:
            items.append([line])
    for item in items:
        read_list(reading, catalog, item)


def _unbulleted(line: str) -> str:
    bullet = BULLET.match(line)
    return line[bullet.end() :] if bullet else line


def _pieces(line: str) -> list[str]:
    return [piece for found in _PIECE.findall(line) if (piece := found.strip(" ."))]


def _read_entries(reading: Reading, catalog: str, lines: list[str]) -> None:
    """Powers or gear, whose text may run on over several lines."""
    entries: list[tuple[str, list[str]]] = []
    in_aside, stunts = False, _Stunts()
    after_stunts: set[int] = set()
    room = _room(reading, catalog)
    for at, line in enumerate(lines):
        if len(entries) >= room:
            reading.unread += lines[at:]
            break
        text = _unbulleted(line)
        if _COLUMN_LABELS.fullmatch(text):
            continue
        aside = bool(_ASIDE.match(text))
        started = [] if aside else _entries_in(text, catalog)
        if started and entries and _only_goes_on(started[0], text, entries[-1], aside=in_aside):
            started = []
        if entries and stunts.include(line, looks_like_a_power=bool(started)):
            started = []
            _close(entries[-1][1])
        if started:
            if stunts.may_go_on:
                after_stunts.add(len(entries))
            stunts = _Stunts(_bullet_of(line))
            entries += ((name, [said]) for name, said in started)
        elif entries and (catalog == "powers" or aside or _describes(text, entries[-1][1])):
            entries[-1][1].append(text)
        else:
            reading.unread.append(line)
        in_aside = not started and (bool(_LISTS_MORE.match(text)) or (in_aside and not aside))
        if _STUNTS_FOLLOW.search(text[-8:]):
            in_aside = stunts.awaited = True
    _add_entries(reading, catalog, entries, after_stunts)


def _add_entries(
    reading: Reading, catalog: str, entries: list[tuple[str, list[str]]], after_stunts: set[int]
) -> None:
    for at, (name, parts) in enumerate(entries):
        read = read_entry(reading, catalog, name, _joined(parts))
        if at in after_stunts:
            owner = entries[at - 1][0]
            read[0].doubts.append(f"and any after it may be stunts of {owner}, but stand alone.")
        reading.listed += read


def _bullet_of(line: str) -> str:
    bullet = BULLET.match(line)
    return "" if bullet is None else "1" if line[0].isdigit() else line[0]


@dataclass
class _Stunts:
    """The lines after `Power stunts:`, which can look just like powers."""

    owners_bullet: str = ""
    awaited: bool = False
    bullet: str | None = None
    may_go_on: bool = False
    """No bullet sets the first stunt apart, so it may as well be the next power."""

    def include(self, line: str, *, looks_like_a_power: bool) -> bool:
        bullet = _bullet_of(line)
        if not self.awaited:
            return bool(bullet) and bullet == self.bullet != self.owners_bullet
        self.awaited = False
        self.bullet = bullet
        self.may_go_on = looks_like_a_power and bullet in ("", self.owners_bullet)
        return not self.may_go_on


def _close(parts: list[str]) -> None:
    if parts[-1] and not parts[-1].endswith((".", ":", ",", ";")):
        parts[-1] += "."


def _room(reading: Reading, catalog: str) -> int:
    return _MOST_ENTRIES - sum(listed.catalog == catalog for listed in reading.listed)


def _joined(parts: list[str]) -> str:
    """A line that holds a figure alone is a sentence of its own."""
    said = list(filter(None, parts))
    for at in range(min(len(said) - 1, _MOST_PIECES)):
        closed = _is_only_a_rank(said[at]) or _ASIDE.match(said[at + 1])
        slashed = "/" in said[at + 1] and rank_at(said[at + 1])
        if (closed or slashed) and not said[at].endswith((".", ":", ",", ";")):
            said[at] += "."
    return " ".join(said)


def _describes(text: str, before: list[str]) -> bool:
    """Under gear, a sentence may as well be about something new."""
    return any(before) or states_a_figure(text)


def _is_what_it_stops(name: str, owner: str, said: str) -> bool:
    """`Energy: Gd`, after a power that protects. `Telepathy: Gd` is seldom that."""
    if not is_only_harms(name):
        return False
    like = POWERS.find(likeness("powers", owner).entry)
    awaited = not said or said.endswith(":") or ward_in(owner)[0] != ""
    named = bool(ward_in(owner)[1].names)
    protects = like is not None and guards(like.mechanics) and not named
    return protects and (not is_known(name) or (awaited and is_known(owner)))


def _only_goes_on(
    entry: tuple[str, str], text: str, last: tuple[str, list[str]], *, aside: bool
) -> bool:
    """A wrapped sentence or a list of stunts can look like a name."""
    name, said = entry
    before = last[1]
    if said and _is_what_it_stops(name, last[0], before[0]):
        return True
    if ":" not in text and _ends_the_sentence(entry, text, before[-1]):
        return True
    unfinished = len(before[-1].split()) > 3 and not before[-1].endswith(".")
    wrapped = unfinished and (text[0].islower() or text.startswith(f"{name}. "))
    if said == text:
        again = likeness("powers", name).entry == likeness("powers", last[0]).entry
        return aside or again or (unfinished and len(before[-1]) > WRAPPED)
    if is_known(name) and (not aside or rank_at(said)):
        return wrapped and not said
    return ":" not in text and (aside or wrapped)


def _ends_the_sentence(entry: tuple[str, str], text: str, before: str) -> bool:
    """`before` breaks off, however short it is."""
    if _DANGLING.search(before[-9:]):
        return True
    if entry[1] or not before or before.endswith("."):
        return False
    if is_only_harms(text) and not is_known(text):
        return True
    broken = before.endswith(",") or ". " in before or text.endswith(".")
    return text[0].islower() and broken and not _is_only_a_rank(before)


def _entries_in(text: str, catalog: str) -> list[tuple[str, str]]:
    """A line is several entries only if each of its pieces is plainly one."""
    whole = split_power(text, catalog)
    one_thing = whole and (_lists_harms(whole) or _VEHICLE.match(whole[1]))
    if len(text) <= _LONGEST_LIST and not one_thing:
        for pieces in (
            _pieces(_AND_ANOTHER.sub(", ", text)),
            text.split(";"),
            _SENTENCE.split(text),
        ):
            if 1 < len(pieces) <= _MOST_PIECES and (several := _each(pieces, catalog)):
                return several
    if whole is None and catalog == "gear" and _is_short(text := text.strip(" .")):
        return [] if states_a_figure(text) else [(text, "")]
    if whole and catalog == "gear" and not whole[1]:
        return [(name, "") for name in _apart(catalog, whole[0])]
    return [whole] if whole else []


def _lists_harms(entry: tuple[str, str]) -> bool:
    """The commas of `Resistance to Cold, Fire and Disease` are inside one name."""
    harms = ward_in(entry[0])[1]
    return len(harms.names) > 1 and "," in entry[0][: harms.end] and not entry[0][harms.end :]


def _each(pieces: list[str], catalog: str) -> list[tuple[str, str]]:
    entries: list[tuple[str, str]] = []
    for piece in filter(None, (_AND.sub("", piece.strip(" .")) for piece in pieces)):
        entry = split_power(piece, catalog)
        if entries and _is_more_about_it(piece, entry, entries[-1]):
            name, said = entries[-1]
            entries[-1] = (name, f"{said}, {piece}".lstrip(", "))
            continue
        entry = entry or ((piece, "") if catalog == "gear" and _is_short(piece) else None)
        if entry is None or not _stands_alone(entry, pieces[0] if entries else "", catalog):
            return []
        entries.append(entry)
    return entries if len(entries) > 1 else []


def _is_more_about_it(piece: str, entry: tuple[str, str] | None, last: tuple[str, str]) -> bool:
    """`5 areas`, `range 3` or `Energy Gd`, after a comma."""
    if entry is None:
        return len(piece.split()) <= MAX_NAME_WORDS and states_a_figure(piece)
    return bool(_FIGURE_LABEL.match(piece) or (entry[1] and _is_what_it_stops(entry[0], *last)))


def _stands_alone(entry: tuple[str, str], first: str, catalog: str) -> bool:
    """After `Name: ...`, a bare word is more likely part of the description."""
    name, said = entry
    if said.startswith(name):
        return False
    if said:
        titled = name[0].isupper() and not name.rpartition(" ")[2].islower()
        described = first[:1].isupper() and _HAS_A_LABEL.match(first)
        in_keeping = titled or not (described or _PROSE.search(first))
        ranked = rank_at(said) is not None and in_keeping and not is_score(key_of(name))
        return ranked or (is_listed(name, catalog) and name[0].isupper()) or not first
    if _HAS_A_LABEL.match(first):
        return name[0].isupper() and is_listed(name, catalog) and not is_only_harms(name)
    return catalog == "gear" or is_known(name) or (name.istitle() and not is_only_harms(name))


def _is_only_a_rank(text: str) -> bool:
    found = value_at(text)
    return found is not None and found.end >= len(text)


def is_plainly_a_power(line: str) -> bool:
    """For a line under no heading: a known name with a rank, or any name with a rank's name."""
    return _SHORTEST_POWER <= len(line) <= _LONGEST_LIST and _is_plainly_a_power(line)


@lru_cache(maxsize=256)
def _is_plainly_a_power(line: str) -> bool:
    if not _ANY_RANK.search(line):
        return False
    entry = split_power(_unbulleted(line))
    if entry is None or not entry[1]:
        return False
    name, said = entry
    if is_known(name):
        return bool(mentions_in(said[:200]))
    opening = next(iter(mentions_in(said[:200])), None)
    if opening is None or opening.start or opening.found.value.rank is None or len(name) < 3:
        return False
    return opening.role is not Role.RANK or likeness("powers", name).entry != ""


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
    piece = _AND.sub("", piece)
    find = CATALOGS[catalog].find
    parts = re.split(r"(?i) (?:and|&) | ?/ ?", piece)
    return parts if len(parts) > 1 and not find(piece) and all(map(find, parts)) else [piece]
