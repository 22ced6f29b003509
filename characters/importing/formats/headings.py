"""Headings in a stat block, and the search for its name among the lines above the abilities."""

import re
from functools import lru_cache

from characters.importing.formats.lines import Line
from characters.importing.labels import LISTS, NAME, is_score, key_of
from characters.importing.lists import BULLET, is_plainly_a_power
from characters.importing.reading import Reading, quoted
from characters.importing.values import SHORT
from rules.catalogs import CATALOGS

OTHER, STATS = "other", "stats"
"""Headings over text that has no place on a sheet, and over the abilities."""

_STATS = re.compile(
    r"(?:(?:primary|secondary|variable|basic) )?(?:abilities|statistics|stats|attributes)"
    r"|(?:(?:ability|abilities|stat|attribute|rank|number|value|roll|initial|current|first|#)"
    r"\b[ ,;]*){2,}",
    re.IGNORECASE,
)
_OTHER = re.compile(
    r"personality|appearance|description|role.?playing(?: notes)?|tactics|quotes?|vehicles?"
    r"|occupation|legal status|place of birth|marital status|known relatives|height|weight"
    r"|base of operations|(?:past |present )?group affiliations?|(?:other |former )?aliases"
    r"|eyes|hair|age|sex|gender|player|campaign|first appearance|source|enemies|allies|motivation"
    r"|stunts learned|alias|a\.?k\.?a\.?|alignment|initiative",
    re.IGNORECASE,
)
_ADDRESS = re.compile(r"https?:|www\.|\.(?:com|net|org)\b|©|»|\bpage \d", re.IGNORECASE)
_BANNER = re.compile(
    r"\b(?:wiki|home|database|menu|log ?in|sign in|search|rpg|role.?playing|faserip|sheets?"
    r"|heroes|villains|characters|npcs|roster|index|archives?|vault|compendium|forever|site"
    r"|page|welcome|skip to|posted|copyright|write.?ups?|campaign)\b",
    re.IGNORECASE,
)
_BARE_LABEL = re.compile(
    r"(?P<name>(?i:(?:(?:real|hero|character|code) ?)?name)) "
    r"(?!(?i:rank|number|type|notes?|power|range|damage|value|f|fighting)\b)(?=[A-Z])"
    r"|(?i:age|height|weight) (?=\d)"
)
_ALIAS = re.compile(r"(?:alias|a\.?k\.?a\.?) ?: ?(?!none|n/a|unknown)([^,;:]{2,60})", re.IGNORECASE)
_LOOKED_BACK = 40


def heading_of(text: str) -> tuple[str, str] | None:
    """The heading's key, and what follows it on the line."""
    return (_short_heading_of if len(text) <= SHORT else _heading_of)(text)


def _heading_of(text: str) -> tuple[str, str] | None:
    label, colon, rest = text.partition(":")
    if not colon and text[:1].islower() and text.endswith("."):
        return None  # The end of a wrapped sentence, such as `attacks.`
    if not colon and len(text) < 70 and (bare := _BARE_LABEL.match(text)):
        return (bare["name"] and key_of(bare["name"])) or OTHER, text[bare.end() :]
    if len(label) > 40 and " - " in label[:40]:
        label, _, rest = text.partition(" - ")
    if len(label) > 60:
        return None
    key, label = key_of(label), label.strip(" -=*[]")
    if key is None and (split := re.match(r"([\w ]{4,20}?)(?: - |[,;])(.*)", text)):
        key, rest = key_of(split[1]), split[2]
        key = key if key in (*LISTS, NAME) else None
    if key in LISTS and rest.strip().isdecimal():
        return OTHER, rest.strip()
    if key and not is_score(key):
        return key, rest.strip(" ,;")
    if _STATS.fullmatch(label):
        return STATS, rest.strip()
    return (OTHER, rest.strip()) if _OTHER.fullmatch(label) else None


_short_heading_of = lru_cache(maxsize=4096)(_heading_of)


def is_address(text: str) -> bool:
    """A web address, a page number or a copyright line."""
    return len(text) < 200 and ":" not in text.replace("://", "") and bool(_ADDRESS.search(text))


def could_be_name(line: Line) -> bool:
    text = line.text.removesuffix(":")
    if not 0 < len(text) <= 70 or ":" in text or len(text.split("(")[0].split()) > 6:
        return False
    if (line.pairs and not line.pairs[0].weak) or _ADDRESS.search(text) or heading_of(text):
        return False
    sentence = text.endswith((".", "!", "?", ",")) and len(text.split()) > 3
    marked = BULLET.match(text) and not text[0].isdigit()
    return any(map(str.isalpha, text)) and not (sentence or marked)


def _is_tagline(line: Line) -> bool:
    words = line.text.split()
    prose = sum(word.islower() for word in words) > 1 and not line.text.islower()
    opening = words[0].lower() in ("the", "a", "an", "aka") and len(words) > 2
    return prose or opening or line.text.startswith(('"', "'", "(")) or " of " in line.text.lower()


def _is_banner(line: Line) -> bool:
    return bool(_BANNER.search(line.text)) or "|" in line.raw.strip(" |")


def _belongs_above(line: Line) -> bool:
    """Whether it is part of a list, or one of the totals."""
    heading = heading_of(line.text)
    listed = heading is not None and heading[0] in (*LISTS, "biography", "private_notes")
    return listed or bool(line.pairs and not line.pairs[0].weak)


def header_start(gap: list[Line]) -> int:
    """Of the lines between two sets of abilities, the first that belongs to the later set."""
    start = _name_start(gap)
    blanks = [at for at in range(max(start - _LOOKED_BACK, 0), start) if not gap[at].text]
    for blank in reversed(blanks):
        above = [line for line in gap[blank:start] if line.text]
        joined = bool(gap[start - 1].text) and len(above) < 3 and start < len(gap)
        if not all(_is_page_furniture(x) or (joined and _is_loose(x)) for x in above):
            break
        start = blank + 1
    return start


def _is_page_furniture(line: Line) -> bool:
    return is_address(line.text) or (could_be_name(line) and _is_banner(line))


def _is_loose(line: Line) -> bool:
    return could_be_name(line) and not any(c.find(line.text) for c in CATALOGS.values())


def _name_start(gap: list[Line]) -> int:
    for index in reversed(range(len(gap))):
        heading = heading_of(gap[index].text)
        if heading and heading[0] == NAME:
            return index
    start = _paragraphs_start(gap)
    if start is None:
        start = _last_name(gap)
    titles = [i for i, line in enumerate(gap) if line.is_heading and could_be_name(line)]
    if titles:
        level = min(len(gap[i].raw) - len(gap[i].raw.lstrip("#")) for i in titles)
        top = [i for i in titles if not gap[i].raw.startswith("#" * (level + 1))][-1]
        return min(top, start)
    return start


def _paragraphs_start(gap: list[Line]) -> int | None:
    """Goes back a paragraph at a time, until one opens with a likely name."""
    start, end = None, len(gap)
    for index in reversed(range(max(len(gap) - _LOOKED_BACK, 0), len(gap))):
        if gap[index].text:
            continue
        paragraph, end = gap[index + 1 : end], index
        if not paragraph:
            continue
        first = paragraph[0]
        if _belongs_above(first) or _is_entry(first):
            break
        names = [line for line in paragraph[:3] if could_be_name(line)]
        if names and not any(map(_belongs_above, paragraph[: paragraph.index(names[0])])):
            start = index + 1
            if not all(map(_is_tagline, names)):
                break
        elif start is not None:
            break
    return start


def _is_entry(line: Line) -> bool:
    """A talent on a line of its own looks like a name. In capitals, it is taken for one."""
    if BULLET.match(line.text):
        return not line.text[0].isdigit()
    if not heading_of(line.text) and is_plainly_a_power(line.text):
        return True
    several = "," in line.text and CATALOGS["talents"].find(line.text.split(",")[0])
    return bool(several or line.text.lower().startswith("martial arts"))


def _last_name(gap: list[Line]) -> int:
    for index in reversed(range(len(gap))):
        line, heading = gap[index], heading_of(gap[index].text)
        if could_be_name(line) and not _is_entry(line):
            above = gap[index - 1] if index else line
            return index - 1 if _is_tagline(line) and index and could_be_name(above) else index
        if line.text and not (heading and heading[0] in (OTHER, STATS, "civilian_name", "origin")):
            break
    return len(gap)


def find_name(reading: Reading, header: list[Line], body: list[Line]) -> Line | None:
    """The line that names the character, unless one is labeled Name."""
    above: list[Line] = []
    for line in header:
        heading = heading_of(line.text)
        if heading and heading[0] == NAME and heading[1]:
            return None
        if not (above and heading_of(above[-1].text)) or not _belongs_above(above[-1]):
            above.append(line)
    names = [line for line in above[-_LOOKED_BACK:] if could_be_name(line)]
    aliases = (_ALIAS.fullmatch(line.text) for line in header[-_LOOKED_BACK:])
    alias = next((match[1] for match in aliases if match), "")
    if not names:
        reading.name = alias
        return None
    later = " ".join(line.text for line in body[:200]).casefold()

    def likelihood(line: Line) -> tuple[bool, ...]:
        recurs = len(line.text) > 2 and line.text.casefold() in later
        plain = not _is_tagline(line)
        return (not _is_banner(line), line.is_heading, recurs, line.text.isupper(), plain)

    best = max(names, key=likelihood)
    if alias and alias.casefold() != best.text.casefold() and not any(likelihood(best)[1:4]):
        # A line that stands apart from the sheet may be the title of a whole page of them.
        after = header[header.index(best) + 1 :]
        if _is_banner(best) or (after and not after[0].text):
            reading.name = alias
            reading.warn(
                f"The alias {quoted(alias)} was taken as the name, not {quoted(best.text)}."
            )
            return None
    reading.name = re.sub(r"^\d{1,4}[.)] ", "", best.text).strip(" :=*-")
    if others := [line for line in names if line.text.casefold() != best.text.casefold()]:
        others.sort(key=likelihood, reverse=True)
        reading.warn(f"{quoted(best.text)} was taken as the name, not {quoted(others[0].text)}.")
    elif _is_banner(best):
        reading.warn(f"{quoted(best.text)} was taken as the name, but may be a page’s title.")
    return best
