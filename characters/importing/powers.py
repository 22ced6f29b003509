"""Powers as people list them: `Name: Rm`, `Name (30)`, or with the rank inside a sentence."""

import re

from characters.importing.reading import Listed, Reading, quoted
from characters.importing.values import RANK_NAME, Found, Value, value_at
from rules.catalogs import POWERS
from rules.ranks import rank_of

MAX_NAME_WORDS = 7
_SEARCHED_LENGTH = 2000
_NAMED = re.compile(r"(.{1,70}?)(?: ?[:=] ?| -+ ?|-{2} ?|- |\.{2,} ?)(.*)", re.DOTALL)
_RANK_START = re.compile(rf"(?<![\w'])(?<!\w-)(?:(?:hk|he|hypex)-)?{RANK_NAME}", re.IGNORECASE)
_VALUE_START = re.compile(rf"[ -](?=[(\[]?(?:(?:hk|he|hypex)-)?(?:{RANK_NAME}|\d))", re.IGNORECASE)
_MEASURED = re.compile(
    r"[ -](?:rank|intensity|damage|protection|ability|level|speed|air ?speed|vs\b|versus|against"
    r"|physical|energy|force|blunt|edged|resistance|body armor|armor)",
    re.IGNORECASE,
)
_SOMETHING_ELSE = re.compile(
    r" (?:range|material|or (?:less|better|more|higher|lower)"
    r"|(?:fighting|agility|strength|endurance|reason|intuition|psyche)\b)",
    re.IGNORECASE,
)
_ENDS = re.compile(r"$| ?[.,;:(\[-]")
_PHYSICAL = re.compile(r"[^,;]{0,30}?\bphysical", re.IGNORECASE)
_ENERGY = re.compile(r"[^,;]{0,30}?\benergy", re.IGNORECASE)
_SMALL_WORDS = frozenset(("of", "to", "and", "the", "vs", "vs.", "from", "with", "&", "/"))
_PRONOUN = re.compile(r"\b(?:he|she|it|they|his|her|can|is|has|may|this|when)\b", re.IGNORECASE)


def split_power(line: str) -> tuple[str, str] | None:
    """The name and what is said of it, or None for a line that only goes on from the last."""
    if _is_name(line) and POWERS.find(line):
        return line, ""
    for match in _VALUE_START.finditer(line, 0, 80):
        name, rest = line[: match.start()].strip(" ,-"), line[match.end() :]
        found = value_at(rest)
        ends = found and (_ENDS.match(rest, found.end) or POWERS.find(name))
        if ends and not re.search(r"[:=]| -", name) and _is_title(name):
            return name, rest
    if (named := _NAMED.fullmatch(line)) and _is_name(named[1]):
        return named[1], named[2]
    name, _, rest = line.partition(". ")
    if rest and len(name) <= 70 and POWERS.find(name) and name[0].isupper():
        return name, rest
    leading = value_at(line)
    if leading and leading.value.rank and POWERS.find(line[leading.end :]):
        return line[leading.end :].strip(), line[: leading.end]
    return (line, "") if _is_title(line) and not line.endswith(".") and not leading else None


def _is_name(text: str) -> bool:
    short = len(text) <= 70 and 0 < len(text.split()) <= MAX_NAME_WORDS
    return short and any(map(str.isalpha, text)) and not _PRONOUN.search(text)


def _is_title(text: str) -> bool:
    if not _is_name(text):
        return False
    words = [word for word in text.split() if word not in _SMALL_WORDS]
    return len(words) < 3 or not any(w[0].islower() for w in words) or bool(POWERS.find(text))


def read_power(reading: Reading, name: str, text: str) -> Listed:
    power = Listed("powers", name, note=text)
    found = value_at(text)
    if found and _stands_first(text, found):
        power.note = text[found.end :].lstrip(" .,;:-")
        if found.doubt:
            reading.warn(f"{name} is {quoted(text[: found.end])}: {found.doubt}.")
    else:
        found = None
    mentions = _mentions(text[:_SEARCHED_LENGTH])
    if by_class := _by_damage_class(text, mentions):
        found, power.note = by_class, text
    elif found is None:
        found = _only_mention(reading, name, mentions)
    if found is not None:
        _take_rank(reading, power, found)
    return power


def _take_rank(reading: Reading, power: Listed, found: Found) -> None:
    power.number = found.value.score
    power.against_energy = found.second.score if found.second else None
    if found.conditional:
        power.given["conditional"] = found.conditional.value
    if found.value.disputed:
        reading.warn(f"The rank and the number of {power.name} disagree. Neither was taken.")


def _stands_first(text: str, found: Found) -> bool:
    """`In` may open a sentence, and `3` may be a number of areas."""
    if _SOMETHING_ELSE.match(text, found.end) and found.value.number is None:
        return False
    sure = found.value.rank is not None and found.value.number is not None
    after = text[found.end : found.end + 3]
    ends = _ENDS.match(after) and not re.match(r"-\w", after)
    new_sentence = found.value.number is None and re.match(" [A-Z][a-z]", after)
    measured = _MEASURED.match(text, found.end)
    return bool((sure and not found.value.disputed) or ends or new_sentence or measured)


def _mentions(text: str) -> list[Found]:
    """Ranks in prose. A plain word counts only where it is written or used as a rank."""
    mentions: list[Found] = []
    for match in _RANK_START.finditer(text):
        found = value_at(text, match.start())
        if found is None or (mentions and match.start() < mentions[-1].end):
            continue
        word = match[0]
        numbered = found.value.number is not None and not found.value.disputed
        measured = _MEASURED.match(text, found.end) and word not in ("in", "am", "go")
        english = word.lower() in ("in", "am", "go", "re", "x", "y", "z", "beyond")
        capital = word[0].isupper() and not english and not text.endswith(". ", 0, match.start())
        rare = word.lower() in ("monstrous", "unearthly")
        if (numbered or measured or capital or rare) and not _SOMETHING_ELSE.match(text, found.end):
            mentions.append(found)
    return mentions


def _by_damage_class(text: str, mentions: list[Found]) -> Found | None:
    """`Remarkable against physical attacks and Good against energy`"""
    if len(mentions) != 2:
        return None
    first, second = mentions
    if _PHYSICAL.match(text[: second.end], first.end) and _ENERGY.match(text, second.end):
        return first._replace(second=second.value)
    if _ENERGY.match(text[: second.end], first.end) and _PHYSICAL.match(text, second.end):
        return second._replace(second=first.value)
    return None


def _only_mention(reading: Reading, name: str, mentions: list[Found]) -> Found | None:
    ranks = dict.fromkeys(_label(mention.value) for mention in mentions)
    if len(ranks) > 1:
        reading.warn(f"The text of {name} names several ranks: {', '.join(ranks)}.")
    elif ranks:
        reading.warn(f"The rank of {name}, {next(iter(ranks))}, was taken from its text.")
        return mentions[0]
    return None


def _label(value: Value) -> str:
    return (rank_of(abs(value.stated)) if value.rank is None else value.rank).label
