"""Where an entry's name ends: `Name: Rm`, `Name (30)`, `Name Rm edged`, `Remarkable Name`."""

import re
from itertools import islice, takewhile

from characters.importing.entries import read_entry
from characters.importing.harms import is_only_harms
from characters.importing.mentions import Role, mentions_in, rank_at
from characters.importing.naming import is_known, qualified, ward_in
from characters.importing.reading import Listed, Reading
from characters.importing.values import RANK_NAME, UNITS, Found
from rules.ranks import rank_of

MAX_NAME_WORDS = 7
_LONGEST_NAME, _LONGEST_LIST = 70, 150
_SEPARATOR = re.compile(r" ?[:=] ?| -+ ?|-{2} ?|- |\.{2,} ?")
_VALUE_START = re.compile(
    r"(?: (?:at|@) |[ -]|(?=[(\[]))"
    rf"(?=[(\[]?(?:(?:hk|he|hypex)-|rv:? ?|rank(?: value)?:? )?(?:{RANK_NAME}|\d))",
    re.IGNORECASE,
)
_ENDS = re.compile(r"$| ?[.,;:(\[-]")
_SERIES = re.compile(r"\b(?:mark|mk|model|type|version|no|number|series)\.?$", re.IGNORECASE)
_FIGURE = re.compile(
    r"\b(?:\d{1,4} areas?|(?:range|rng|damage|dmg|material|rank)(?: of|:)? \w)", re.IGNORECASE
)
_SMALL_WORDS = frozenset(("of", "to", "and", "the", "vs", "vs.", "from", "with", "&", "/", "or"))
_PRONOUN = re.compile(r"\b(?:he|she|it|they|his|her|can|is|has|may|this|when)\b", re.IGNORECASE)
_GOES_ON = re.compile(
    r"(?:also|gives|giving|provides|providing|grants|granting|allows|allowing|letting|doing"
    r"|inflicts|inflicting|dealing|causing|which|(?-i:that|at))(?: |$)"
    rf"|[\d,]{{1,6}}[ -](?:{UNITS})(?: away| long| range)?\.?$",
    re.IGNORECASE,
)
_COUNT = re.compile(
    r"(?P<name>[^:(\d]{2,60}?) ?(?:\((?P<bare>\d{1,2})\)|(?: |\()[x\u00d7] ?(?P<times>\d{1,3})\)?)"
    r"(?:\.?$|(?: ?:| -+|,) ?(?P<said>.*))"
)
_FEW, _MOST_CARRIED = 5, 24
_LEAST_BARE, _MOST_TRIED = 6, 4


def split_power(line: str, catalog: str = "powers") -> tuple[str, str] | None:
    """The name and what is said of it, or None for a line that only goes on from the last."""
    if (count := _COUNT.fullmatch(line)) and _is_a_count(count, catalog):
        return f"{count['name']} (\u00d7{count['bare'] or count['times']})", count["said"] or ""
    leading, harms = rank_at(line), ward_in(line)[1]
    if leading and leading.second:
        return None
    listed = is_listed(line, catalog) and not qualified(line)[1] and _is_name(line)
    if listed and not (harms.names and (leading or line[harms.end :].strip(" .:"))):
        return line.rstrip(":"), ""
    if leading and leading.value.rank and _is_only_a_name(line[leading.end :].strip(), catalog):
        return line[leading.end :].strip(), line[: leading.end]
    separator = _separator(line)
    if split := _at_a_value(line, catalog, separator):
        return split
    if separator and _is_name(name := line[: separator.start()]):
        return name, line[separator.end() :]
    name, _, rest = line.partition(". ")
    titled = name.istitle() and len(name.split()) < 4 and _is_name(name) and not leading
    if (
        rest
        and name[:1].isupper()
        and (is_listed(name, catalog) or (titled and mentions_in(rest[:200])))
    ):
        return name, rest
    name, rest = qualified(line)
    if rest and line.endswith(")") and _is_name(name) and states_a_figure(rest):
        return name, rest
    if _is_title(line) and not line.endswith(".") and not leading:
        return line, ""
    return _opening_a_sentence(line, catalog)


def _is_a_count(count: re.Match[str], catalog: str) -> bool:
    """`Pistols (2)` and `Shuriken x12` are so many. `Claws (10)` has that rank."""
    name = count["name"]
    if not _is_title(name) or _is_a_rank(name) or rank_at(name.rpartition(" ")[2]):
        return False
    if count["times"]:
        return True
    number, several = int(count["bare"]), name.lower().endswith("s")
    stated = mentions_in((count["said"] or "")[:200])
    own = next((m for m in stated if m.role in (Role.RANK, Role.DAMAGE, Role.HARMS)), None)
    if own and own.score != number and number <= _MOST_CARRIED:
        return several or catalog == "gear"
    if catalog != "gear" or is_known(name):
        return False
    return number <= _FEW or (several and number <= _MOST_CARRIED)


def _opening_a_sentence(line: str, catalog: str) -> tuple[str, str] | None:
    """`Body Armor gives her Good protection.`"""
    words = list(takewhile(lambda word: word[0].isupper(), line[:_LONGEST_NAME].split()[:4]))
    name = " ".join(words)
    if not words or is_only_harms(name) or not is_listed(name, catalog):
        return None
    return (name, line) if mentions_in(line[len(name) : 200]) else None


def _is_only_a_name(text: str, catalog: str) -> bool:
    return is_listed(text, catalog) and ":" not in text and not qualified(text)[1]


def is_listed(name: str, catalog: str) -> bool:
    """Gear is often named for a power. A power is less often named for gear."""
    return is_known(name) or (catalog == "gear" and is_known(name, "gear"))


def states_a_figure(text: str) -> bool:
    return bool(_FIGURE.search(text, 0, 200) or mentions_in(text[:200]))


def _separator(line: str) -> re.Match[str] | None:
    """The first that is not inside brackets."""
    for match in _SEPARATOR.finditer(line, 1, _LONGEST_LIST):
        if line.count("(", 0, match.start()) <= line.count(")", 0, match.start()):
            return match
    return None


def _at_a_value(line: str, catalog: str, separator: re.Match[str] | None) -> tuple[str, str] | None:
    end = separator.start() if separator else _LONGEST_LIST
    for match in islice(_VALUE_START.finditer(line, 1, end), _MOST_TRIED):
        name, rest = line[: match.start()].strip(" ,-"), line[match.end() :]
        unfinished = name.count("(") > name.count(")") or name.rpartition(" ")[2] in _SMALL_WORDS
        if unfinished or not _is_title(name) or _is_a_rank(name):
            continue
        rest = re.sub(r"(?i)^rank:? (?!value)", "", rest)
        found = rank_at(rest[: len(rest) - len(line) + end] if separator else rest)
        if found and _is_its_rank(name, match[0], rest, found, catalog):
            closed = rest.startswith("(") and rest.endswith(")") and found.end < len(rest)
            inside = closed and rest[found.end - 1] != ")"
            return name, rest[1:-1] if inside else rest
    return None


def _is_a_rank(name: str) -> bool:
    found = rank_at(name)
    return found is not None and found.end == len(name) and not found.doubt


def _is_its_rank(name: str, gap: str, rest: str, found: Found, catalog: str) -> bool:
    """The 60 of `M-60` and the 2 of `Mark 2` are parts of names."""
    known, ends = is_listed(name, catalog), _ENDS.match(rest, found.end)
    if ends and found.value.rank is not None:
        return True
    opening = next(iter(mentions_in(rest[:200])), None)
    measured = opening and opening.start == 0 and opening.role is not Role.RANK
    if found.value.rank is not None:
        sure = found.value.number is not None and not found.value.disputed
        return bool(sure or (opening and opening.start == 0 and (known or measured)))
    if rest[0] in "([" or not rest[0].isdigit():
        return bool(ends or measured) and (catalog == "powers" or bool(measured))
    number = found.value.stated
    if _SERIES.search(name) or (gap == "-" and not known):
        return False
    if measured:
        return True
    later = mentions_in(rest[found.end : found.end + 200].lstrip(" :-"))
    usual = number >= _LEAST_BARE and number in (rank_of(number).standard, *_lowest(number))
    return bool(ends) and catalog == "powers" and (known or usual) and (usual or not later)


def _lowest(number: int) -> range:
    return rank_of(number).numbers[:1]


def _is_name(text: str) -> bool:
    if len(text) > _LONGEST_LIST or not any(map(str.isalpha, text)) or _GOES_ON.match(text):
        return False
    bare = qualified(text)[0]
    short = len(bare) <= _LONGEST_NAME and len(bare.split()) <= MAX_NAME_WORDS
    return (short or bool(ward_in(text)[1].names)) and not _PRONOUN.search(bare)


def _is_title(text: str) -> bool:
    if not _is_name(text):
        return False
    words = [word for word in qualified(text)[0].split() if word not in _SMALL_WORDS]
    return len(words) < 3 or not any(w[0].islower() for w in words) or is_known(text)


def read_power(reading: Reading, name: str, text: str) -> Listed:
    """One power, even where its name lists several."""
    first, *others = read_entry(reading, "powers", name, text)
    if others:
        first.name = name
    return first
