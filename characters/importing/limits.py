"""What an entry's text takes away from it: `except energy`, `Limitation: range of 1 area`."""

import re
from collections.abc import Iterator

from characters.importing.distances import areas_in, is_by_touch
from characters.importing.harms import Harms, harms_at
from rules.attack_forms import DamageClass

_I = re.IGNORECASE
LIMITATION = r"limitations?(?: ?(?:/|&|and) ?enhancements?)?|enhancements?"
ONLY = r"only(?: (?:works?|functions|protects|applies|effective|useful|stops|blocks))?"
_LABELED = re.compile(
    rf"\b(?:{LIMITATION}) ?: ?(.{{1,600}}?)(?=$|\n|\. [A-Z][\w /]{{2,30}}:|\. RV \d)", _I
)
_BETWEEN_CLAUSES = re.compile(r"(?<!\bvs)[.;] |(?<=\)), |,? and (?=only|can|must|needs)", _I)
_EARNED = re.compile(r" ?\([+-]\d ?[rc]s\)", _I)
_ONLY = re.compile(rf"\b{ONLY}(?= )", _I)
_EXCEPT = re.compile(
    r"(?:,? but |, |\b)(?:(?:it|this) )?"
    r"(?:(?:does not|doesn't|will not|won't|cannot) (?:protect|work|apply|stop|block|help)"
    r"|(?:is )?(?:useless|ineffective)|(?:(?:gives|offers|provides|has) )?no (?:protection|effect)"
    r"|except(?: for)?|not(?! only)|none)(?= )",
    _I,
)
_HINTS_AT_AN_EXCEPTION = re.compile(r"\bno|n't|cannot|useless|ineffective|except", _I)
_ENDS = re.compile(r"$|[.;)]| \([+-]\d")
_ONLY_A_RANGE = re.compile(r"(?:[a-z']{1,9}:? ){0,5}[\d,]{0,6}[ -]?[a-z']{1,8}(?: only| away)?", _I)
_ABOUT_RANGE = re.compile(r"\b(?:range|reach|touch|contact|within|away)", _I)


def limitations_in(text: str) -> list[str]:
    """Each clause after a `Limitation:`, without the ranks that it earned."""
    clauses = (c for match in _LABELED.finditer(text) for c in _BETWEEN_CLAUSES.split(match[1]))
    tidy = (_EARNED.sub("", clause).strip(" .") for clause in clauses)
    return [clause for clause in tidy if clause.lower() not in ("", "none", "n/a", "-")]


def range_set_by(clause: str) -> int | None:
    if not (_ABOUT_RANGE.search(clause) and _ONLY_A_RANGE.fullmatch(clause)):
        return None
    return 0 if is_by_touch(clause) else areas_in(clause)


def only_against(clause: str) -> Harms:
    """Where the clause says no more than that."""
    match = _ONLY.search(clause, 0, 30)
    harms = harms_at(clause, match.end()) if match else Harms((), 0)
    return harms if harms.end == len(clause) else Harms((), 0)


def without_exceptions(text: str) -> tuple[str, tuple[DamageClass, ...]]:
    """Blanks out `except energy` and the like, and gives the classes that they name.

    No armor can leave out a hazard, so `useless against fire` stays, to be warned of.
    """
    spared: list[DamageClass] = []
    for start, harms in list(_exceptions(text)) if _HINTS_AT_AN_EXCEPTION.search(text) else ():
        spared += harms.stop().against
        text = text[:start] + ".".ljust(harms.end - start) + text[harms.end :]
    return text, tuple(dict.fromkeys(spared))


def _exceptions(text: str) -> Iterator[tuple[int, Harms]]:
    for match in _EXCEPT.finditer(text):
        harms = harms_at(text, match.end())
        sentence = text[max(match.start() - 80, 0) : match.start()].rpartition(". ")[2]
        # `Useless except against energy` means the opposite.
        plain = not _HINTS_AT_AN_EXCEPTION.search(sentence) and _ENDS.match(text, harms.end)
        if plain and harms.names and not harms.stop().hazards:
            yield match.start(), harms
