"""Puts a labeled value on a reading, whichever format it came from."""

import re

from characters.importing.labels import HEALTH, KARMA, SAVINGS
from characters.importing.reading import Reading, quoted
from characters.importing.values import BRACKETS_LEFT_OUT, Found, value_at
from characters.karma.limits import MAX_KARMA
from rules.build import Conditional
from rules.editions import CORE
from rules.ranks import MAX_SCORE
from rules.stats import ABILITIES, PHYSICAL, Stat

NOTHING = re.compile(r"(?:none|nil|n/?a|-+)(?![\w-])(?! ?\d)\.?", re.IGNORECASE)
_IN_THOUSANDS = r"-?[1-9](?:\.(?!000)[0-9]{3}|[0-9]{0,2}(?:(?:[ '][0-9]{3})+|(?:\.[0-9]{3}){2}))"
_A_COLUMN = 3
_TOTALS = (HEALTH, KARMA, SAVINGS)
_MOST = {HEALTH: MAX_SCORE * len(PHYSICAL), KARMA: MAX_KARMA, SAVINGS: MAX_KARMA}
_ZERO_IF_NOTHING = (KARMA, SAVINGS, Stat.RESOURCES, Stat.POPULARITY)


def title_of(key: str) -> str:
    return key.replace("_", " ").capitalize() if key in _TOTALS else CORE.full_name(Stat(key))


def take_cell(reading: Reading, key: str, text: str) -> None:
    """For a field that should hold this value and no more."""
    if not text:
        return
    text = _as_a_plain_number(text)
    found = value_at(text)
    if found and text[found.end :].strip(" .,;*"):
        reading.unread.append(f"{title_of(key)}: {text}")
        remark = re.match(r" ?[(\[]| [^\W\d]", text[found.end :])
        found = found._replace(doubt="the remark was left out") if remark else None
    take_score(reading, key, text, found)


def _as_a_plain_number(text: str) -> str:
    """Undoes a spreadsheet's formats. Scores are whole, so `1.096` can only mean 1,096."""
    if negative := re.fullmatch(r"\(([0-9]+)\)|([0-9]+)-", text):
        return f"-{negative[1] or negative[2]}"
    if re.fullmatch(_IN_THOUSANDS, text):
        return re.sub(r"[. ']", "", text)
    if re.fullmatch(r"-?[0-9](?:\.[0-9]{1,15})?[eE]\+?0?[0-6]", text):
        return str(float(text))
    return text


def take_score(reading: Reading, key: str, text: str, found: Found | None) -> None:
    """`text` is the value as it was written."""
    said = f"{title_of(key)} is {quoted(text)}"
    if found is None:
        if key in _ZERO_IF_NOTHING and NOTHING.match(text):
            reading.warn(f"{said}, which was taken as 0.")
            _store(reading, key, 0)
        else:
            reading.warn(f"{said}, which could not be read as one rank or number.")
        return
    if found.doubt:
        reading.warn(f"{said}: {found.doubt}.")
    value, signed = found.value, key not in _TOTALS and _is_popularity(key)
    if abs(value.stated) > _MOST.get(key, MAX_SCORE) or (value.stated < 0 and not signed):
        reading.warn(f"{said}, which is out of range.")
        return
    if value.disputed and key in ABILITIES:
        assert value.rank is not None
        reading.disputed[Stat(key)] = (value.stated, value.rank.standard)
    elif value.disputed and key not in _TOTALS and not signed:
        reading.warn(f"{said}, where the rank and the number disagree. Neither was taken.")
    else:
        if value.disputed and value.stated >= 0:
            reading.warn(f"{said}, where the rank and the number disagree. The number was taken.")
        _store(reading, key, value.stated)
    _take_extras(reading, key, said, found)


def settle_brackets(reading: Reading) -> None:
    """One rank in brackets is a remark. A column of them is another form."""
    bracketed, reading.bracketed = reading.bracketed, {}
    if len(bracketed) < _A_COLUMN or all(reading.scores.get(s) == n for s, n in bracketed.items()):
        return
    titles = tuple(f"{title_of(stat)} is" for stat in bracketed)
    reading.warnings = [
        warning
        for warning in reading.warnings
        if not (warning.startswith(titles) and warning.endswith(f"{BRACKETS_LEFT_OUT}."))
    ]
    reading.add_form("Second form", bracketed)
    reading.warn("Ranks in brackets were taken as a second form.")


def _is_popularity(key: str) -> bool:
    return Stat(key).primary is Stat.POPULARITY


def _store(reading: Reading, key: str, number: int) -> None:
    if key in _TOTALS:
        setattr(reading, key, number)
    else:
        reading.scores[Stat(key)] = number


def _take_extras(reading: Reading, key: str, said: str, found: Found) -> None:
    if found.conditional is Conditional.HYPERKINETIC and key not in _TOTALS:
        reading.hyperkinetic[Stat(key)] = ""
    elif found.conditional:
        reading.warn(f"{said}. Only a power can be {found.conditional} here, so it is not marked.")
    if key in ABILITIES and found.bracketed and found.bracketed.score is not None:
        reading.bracketed[Stat(key)] = found.bracketed.score
    if found.second is None:
        return
    if key in ABILITIES and found.second.score is not None:
        reading.second_form[Stat(key)] = found.second.score
    elif key == Stat.POPULARITY and abs(found.second.stated) <= MAX_SCORE:
        reading.scores[Stat.SECONDARY_IDENTITY] = found.second.stated
        reading.warn(f"{said}. The second was taken as the other identity’s.")
    else:
        reading.warn(f"{said}. The first was taken.")
