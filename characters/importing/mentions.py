"""Finds the ranks and figures in an entry's text, and tells what each one measures."""

import re
from collections.abc import Iterator
from enum import Enum, auto
from functools import lru_cache
from itertools import islice
from typing import NamedTuple

from characters.importing.harms import HARM_BY_WORD, Harms, harms_at
from characters.importing.values import RANK_NAME, SHORT, Found, Value, joined, tokens_at, value_at

_MOST, _MOST_TRIED = 12, 40
_LOOKED_BACK = 45
_I = re.IGNORECASE
_HARM = "|".join(sorted(HARM_BY_WORD, key=len, reverse=True))
_START = re.compile(
    rf"(?<![\w'+.])(?<![^\W\d]-(?=\d))(?<!\d[,/-](?=\d))(?:(?:hk|he|hypex)-|rv:? ?)?"
    rf"(?:{RANK_NAME}|\d)",
    _I,
)
_ENGLISH = frozenset(("in", "am", "go", "re", "x", "y", "z", "beyond", "mon", "inc", "po", "rem"))
_NOT_AFTER_A_RANK = re.compile(
    r" (?:the|an?|his|her|its|their|this|that|these|addition|order|which|case|some|any|all|one"
    r"|each|either|both|at)\b|-[a-z]",
    _I,
)
_ENDS = re.compile(r"$| ?[.,;:()\[\]/]| -")
_RANKED = r"(?:[ -](?:rank(?:ed)?|level|intensity|points?|pts\.?|strength|of)\b){0,3}"
_UNIT = re.compile(_RANKED, _I)
_SAID_BEFORE = re.compile(r"\b(?:rank(?: value| number)?|rv|intensity)(?: of| is|:)? \(?$", _I)
_MEASURED = re.compile(
    r"(?: [a-z]{2,12})??[ -](?:rank(?:ed)?|intensity|damage|protection|ability|level|speed|airspeed"
    rf"|vs|versus|against|resistance|armou?r|range|material|power|potency|strength|{_HARM})\b",
    _I,
)
_COUNTED = re.compile(
    rf" ?(?:points?|pts|dmg|damage|protection|armou?r|vs|versus|against|material|{_HARM})\b", _I
)
_LABELED = re.compile(
    r"\b(?:(?P<damage>damage|dmg|dam|(?-i:D))|(?P<range>range)"
    r"|(?P<material>material(?: strength)?|m\.?s\.?)|(?P<protection>protection|armou?r))"
    r"(?: rank)?(?: of| is| ?[:=])? ?$",
    _I,
)
_MADE_OF = re.compile(r"\b(?:made|built|forged|constructed) (?:out )?(?:of|from) (?:an? )?$", _I)
_RANGE = re.compile(r"(?: rank)? range\b(?!:| of| \d| $)", _I)
_MATERIAL = re.compile(rf"{_RANKED}[ -](?:materials?|m\.?s)\b(?! ?:| strength(?::| of))", _I)
_ABILITIES = "fighting|agility|strength|endurance|reason|intuition|psyche"
_ABILITY = re.compile(rf" (?:(?:{_ABILITIES})\b|feat\b|or (?:less|better|more|higher|lower))", _I)
_RAISED = re.compile(rf"\b(?:{_ABILITIES})(?: [a-z]{{2,9}})? (?:to|of|is|becomes) $", _I)
_DAMAGE = re.compile(r"(?:[ -][a-z]{2,12}){0,3}? (?:damage|dmg)\b(?! ?:)", _I)
_PROTECTS = re.compile(r"(?: body)? (?:protection|armou?r(?!.pierc)|resistance|defense)\b", _I)
_AGAINST = re.compile(r" ?\(?(?:only )?(?:vs|versus|against)\b", _I)
_FROM = re.compile(r" (?:vs|versus|against|from|to)\b", _I)
_HARMS_FIRST = re.compile(
    rf"(?:^|[,;.(] ?|\b(?:vs\.?|versus|against) )((?:{_HARM})(?:(?:/| and | & )(?:{_HARM})){{0,3}})"
    r"(?: attacks| damage)?(?: ?[:=-])? $",
    _I,
)
_DEFENDS = re.compile(
    r"\b(?:absorb|heal|take|taking|suffer|resist|ignor|reduc|stop|block|withstand|regain|recover"
    r"|regenerat|restor|protect|deflect|reflect|soak|shrug|sustain|immun)[a-z]{0,6}"
    r"(?: [a-z]{1,9}){0,3} $",
    _I,
)
OVERCOMES = r"\b(?:(?:ignor|penetrat|pierc|bypass|defeat|negat)[a-z]{1,3}|through)"
_OVERCOMES = re.compile(
    rf"(?:{OVERCOMES}(?: [a-z']{{1,9}}){{0,3}}|\b(?:against|vs\.?|versus|treats?)) $", _I
)
_ANOTHERS = re.compile(r"(?: [a-z]{2,9}){0,3}? (?:armou?r(?!.pierc)|force.?fields?|protection)", _I)
_DEALS = re.compile(
    r"\b(?:do|does|doing|inflict(?:s|ing)?|deal(?:s|ing)?|caus(?:e|es|ing)"
    r"|(?:hits?|strikes?|thrown) for)(?: up to)? $",
    _I,
)


class Role(Enum):
    RANK = auto()
    DAMAGE = auto()
    PROTECTION = auto()
    HARMS = auto()
    """`Rm energy` is damage on a blast, and protection on armor."""
    RANGE = auto()
    MATERIAL = auto()
    ABILITY = auto()


class Mention(NamedTuple):
    found: Found
    start: int
    role: Role = Role.RANK
    harms: Harms = Harms((), 0)
    certain: bool = False
    """It opens the text or is called the rank, so nothing was inferred."""
    dealt: bool = False
    """A verb says that the entry deals it."""

    @property
    def score(self) -> int | None:
        return self.found.value.score

    @property
    def end(self) -> int:
        return max(self.found.end, self.harms.end)


def rank_at(text: str, start: int = 0) -> Found | None:
    """As `value_at`, but in `Rm, 4 arms` the 4 is not the rank's number."""
    found = value_at(text, start)
    if found is None or found.value.rank is None or found.value.number is None:
        return found
    first = tokens_at(text, start, most=1)[0]
    apart = text[first.end : first.end + 2] in (", ", "; ", " -")
    counts = text[found.end : found.end + 2].strip().isalpha() and text[found.end - 1].isdigit()
    if apart and counts and found.value.number != found.value.rank.standard:
        return Found(first.value, first.end, conditional=found.conditional)
    return found


def slashed_at(text: str, start: int) -> tuple[list[Value], int]:
    """`RV 20 / RV 6 / RV 2`, and where it ends."""
    groups: list[list[int]] = []
    tokens = tokens_at(text, start, most=12)
    for at, token in enumerate(tokens):
        if token.slashed or not groups:
            groups.append([])
        groups[-1].append(at)
    values = [joined([tokens[at] for at in group]) for group in groups]
    return values, tokens[-1].end if tokens else start


def mentions_in(text: str) -> list[Mention]:
    return list((_short_mentions_in if len(text) <= SHORT else _mentions_in)(text))


def _mentions_in(text: str) -> list[Mention]:
    values = list(islice(_values(text), _MOST))
    mentions: list[Mention] = []
    for at, (start, found) in enumerate(values):
        after = mentions[-1].end if mentions else 0
        before = text[max(start - _LOOKED_BACK, min(after, start)) : start]
        until = values[at + 1][0] if at + 1 < len(values) else len(text)
        mention = _measuring(text[:until], Mention(found, start), before, last=until == len(text))
        called = _SAID_BEFORE.search(before) or text.startswith(" rank", found.end)
        certain = start == 0 or called or text[start : start + 2] == "RV"
        mentions.append(mention._replace(certain=bool(certain)))
    return mentions


_short_mentions_in = lru_cache(maxsize=4096)(_mentions_in)


def _values(text: str) -> Iterator[tuple[int, Found]]:
    end = 0
    opening = rank_at(text)
    if opening and _is_meant(text, 0, opening):
        end = _end_of(text, 0, opening)
        yield 0, opening
    for match in islice(_START.finditer(text, max(end, 1)), _MOST_TRIED):
        start = match.start()
        if start >= end and (found := rank_at(text, start)) and _is_meant(text, start, found):
            end = _end_of(text, start, found)
            yield start, found


def _end_of(text: str, start: int, found: Found) -> int:
    return max(slashed_at(text, start)[1], found.end) if found.second else found.end


def _is_meant(text: str, start: int, found: Found) -> bool:
    """A plain word or a number counts only where it is written or used as a rank."""
    value, end = found.value, found.end
    written, before = text[start:end].strip("([ )]*"), text[max(start - _LOOKED_BACK, 0) : start]
    if start and _ANOTHERS.match(text, end) and _OVERCOMES.search(before):
        return False
    if value.rank is not None and (value.number is not None or found.second):
        return start == 0 or not value.disputed or written[0].isupper()
    if written[:2].lower() == "rv" or _SAID_BEFORE.search(before):
        return value.rank is None or written.lower() not in _ENGLISH or written[0].isupper()
    ends = _ENDS.match(text, end)
    if value.rank is None:
        if before.endswith(("-", "minus ", "less ", "plus ", "by ")):
            return False
        labeled = _LABELED.search(before) or _DEALS.search(before) or _HARMS_FIRST.search(before)
        return bool(_COUNTED.match(text, end) or labeled or (start == 0 and ends) or found.second)
    return _is_a_rank(text, written, before, end)


def _is_a_rank(text: str, word: str, before: str, end: int) -> bool:
    ends, measured = _ENDS.match(text, end), _MEASURED.match(text, end)
    if word.lower() not in _ENGLISH:
        opens_a_sentence = before.endswith(". ") and len(word) > 3 and not ends
        capital = word[0].isupper() and not opens_a_sentence
        alone = not before and (ends or len(word) < 4)
        hyphened = text[end : end + 1] == "-" and text[end + 1 : end + 2].isalpha()
        adjective = hyphened or (not before and text.startswith(" at ", end))
        rare = word.lower() in ("monstrous", "unearthly", "ex", "rm", "gd")
        return bool(measured or alone or ((capital or rare) and not adjective))
    if not before and ends:
        return True
    if word[0].islower() or _NOT_AFTER_A_RANK.match(text, end):
        return False
    mid_sentence = before and not before.endswith(". ") and len(word) > 1
    code = word == "Am" or (word in ("IN", "AM") and not text.isupper())
    new_sentence = not before and re.match(" [A-Z][a-z]", text[end : end + 3])
    return bool(measured or mid_sentence or code or new_sentence)


def _measuring(text: str, mention: Mention, before: str, *, last: bool) -> Mention:
    """`text` stops where the next one starts."""
    end = mention.found.end
    label = _LABELED.search(before)
    labeled = label.lastgroup if label else None
    if labeled == "range" or _RANGE.match(text, end):
        return mention._replace(role=Role.RANGE)
    if labeled == "material" or _MATERIAL.match(text, end) or _MADE_OF.search(before):
        return mention._replace(role=Role.MATERIAL)
    unit = _UNIT.match(text, end)
    assert unit is not None
    protects = _PROTECTS.match(text, unit.end())
    harms = _harms_of(text, protects.end() if protects else unit.end(), before, last=last)
    dealt = bool(_DEALS.search(before))
    mention = mention._replace(harms=harms, dealt=dealt)
    defends = not dealt and _DEFENDS.search(before)
    armor = labeled == "protection" or (protects and "resist" not in protects[0].lower())
    opposed = protects or _AGAINST.match(text, unit.end())
    from_something = _FROM.match(text, protects.end() if protects else end)
    if (opposed and harms.names) or (armor and not from_something):
        return mention._replace(role=Role.PROTECTION)
    if labeled == "damage" or dealt or _DAMAGE.match(text, unit.end()):
        return mention._replace(role=Role.HARMS if defends else Role.DAMAGE)
    if harms.names:
        return mention._replace(role=Role.HARMS)
    if _ABILITY.match(text, end) or _RAISED.search(before):
        return mention._replace(role=Role.ABILITY)
    return mention


def _harms_of(text: str, start: int, before: str, *, last: bool) -> Harms:
    """They follow their rank (`Rm physical`), unless they label it (`Physical: Rm`)."""
    if first := _HARMS_FIRST.search(before):
        after = harms_at(text, start)
        if not after.names or not last or text.startswith((",", ";"), start):
            return Harms(harms_at(first[1]).names, 0)
    if text.startswith(",", start) and not last:
        return Harms((), 0)
    thrown = re.match(r" (?:thrown|throwing)", text[start : start + 9], _I)
    return harms_at(text, start + thrown.end() if thrown else start)
