"""Reads ranks as people write them: `Ex`, `excellent`, `21`, `Ex (16)`, `20 Exc`, `Shift-X`."""

import re
import unicodedata

from rules.errors import RuleError
from rules.ranks import MAX_SCORE, Rank, rank_of

MAX_LENGTH = 40


def _pattern(spelling: str) -> str:
    return r"[\s.-]*".join(spelling.lower().split())


def _squeezed(text: str) -> str:
    return re.sub(r"[\s.-]", "", text.lower())


_BY_SPELLING = {_squeezed(spelling): rank for rank in Rank for spelling in rank.spellings}
_NAME = "(?P<name>{})".format(
    "|".join(_pattern(spelling) for rank in Rank for spelling in rank.spellings)
)
_NUMBER = r"(?P<number>[+-]?[0-9]+)"
_FORMS = tuple(
    re.compile(form)
    for form in (
        _NUMBER,
        rf"{_NAME}\.?",
        rf"{_NAME}[.-]?\s*[(\[]?\s*{_NUMBER}\s*[)\]]?",
        rf"{_NUMBER}\s*[(\[]?\s*{_NAME}\s*[)\]]?",
    )
)


def _read(text: str) -> tuple[Rank | None, int | None]:
    if len(text) > MAX_LENGTH:
        raise RuleError("That is too long to be a rank.")
    tidy = unicodedata.normalize("NFKC", text).strip().lower()
    tidy = re.sub(r"(?<=[0-9]),(?=[0-9]{3}\b)", "", re.sub("[−–]", "-", tidy))
    for form in _FORMS:
        if match := form.fullmatch(tidy):
            name, number = match.groupdict().get("name"), match.groupdict().get("number")
            return (
                _BY_SPELLING[_squeezed(name)] if name else None,
                int(number) if number else None,
            )
    raise RuleError(f"“{text.strip()}” is not a rank. Try a name such as Good, or a number.")


def parse_score(text: str, *, signed: bool = False) -> int:
    """The number that the text stands for. A name alone gives its standard number."""
    rank, number = _read(text)
    if rank is not None and not rank.numbers:
        raise RuleError(f"{rank.label} is only a column of the table. No score has that rank.")
    if number is None:
        assert rank is not None
        return rank.standard
    if number < 0 and not signed:
        raise RuleError("A rank number cannot be negative.")
    if abs(number) > MAX_SCORE:
        raise RuleError(f"The highest number is {MAX_SCORE:,}, which stands for Beyond.")
    # Sheets write a bad name as "Shift 0 (-20)", so a negative number outweighs the rank.
    if rank is not None and number >= 0 and number not in rank.numbers:
        raise RuleError(f"{number} is {rank_of(number).label}, not {rank.label}. Give one of them.")
    return number


def parse_rank(text: str) -> Rank:
    rank, number = _read(text)
    if rank is not None and number is None:
        return rank
    return rank_of(parse_score(text))
