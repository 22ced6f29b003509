"""Columns that describe powers or gear, such as `Weapon | Damage | Range`, read by their labels."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from characters.importing.entries import read_entry
from characters.importing.harms import harms_at
from characters.importing.labels import key_of
from characters.importing.reading import Reading
from characters.importing.values import value_at

RANK, NUMBER, DAMAGE, TYPE, RANGE = "rank", "number", "damage", "type", "range"
MATERIAL, PROTECTION, NOTES = "material", "protection", "notes"

_SERIAL = r"(?:[ _#]{0,2}\d{1,2})?"
_POWER, _GEAR = "power|spell|attack", "weapon|item|equipment|gear|device|gadget"
NAME_LABEL = re.compile(
    rf"(?:(?:known )?(?:(?P<powers>{_POWER})|(?P<gear>{_GEAR}))s?(?:[ _]name)?|name){_SERIAL}",
    re.IGNORECASE,
)
FIGURE_LABEL = re.compile(
    rf"(?:(?:{_POWER}|{_GEAR}){_SERIAL}[ _]?)?"
    r"(?:(?P<number>(?:rank )?(?:number|value)|rv|no\.|#)|(?P<rank>rank|level|intensity)"
    r"|(?P<type>(?:damage )?type)|(?P<damage>damage|dmg\.?|dam\.?)"
    r"|(?P<range>(?:range|rng)(?: \(areas\)| in areas)?|areas)"
    r"|(?P<material>material(?: strength)?|m\.?s\.?)|(?P<protection>protection)"
    rf"|(?P<notes>notes?|description|effects?|details|comments?|special)){_SERIAL}",
    re.IGNORECASE,
)
MOST_ROWS = 500
"""More than a sheet holds. The rest stay text."""
_NOTHING = ("", "-", "--", "n/a", "none", "nan")


class Columns(NamedTuple):
    """A column of names, and those after it that describe them."""

    start: int
    catalog: str
    """Blank under a bare `Name`."""
    labels: list[str]
    kinds: list[str]
    """What each label stands for, or blank."""

    @property
    def end(self) -> int:
        return self.start + 1 + len(self.labels)

    def text_of(self, cells: list[str]) -> str:
        """The cells after a name, as a stat block would say them."""
        said: dict[str, str] = {}
        rest: list[str] = []
        for label, kind, cell in zip(self.labels, self.kinds, cells, strict=False):
            if cell.lower() in _NOTHING:
                continue
            if kind in ("", NOTES) or kind in said:
                rest.append(cell if kind == NOTES else f"{label}: {cell}")
            else:
                said[kind] = cell
        rank, number = said.pop(RANK, ""), said.pop(NUMBER, "")
        if DAMAGE in said and harms_at(said.get(TYPE, "")).names:
            said[DAMAGE] += f" {said.pop(TYPE)}"
        rest += [f"Type: {said.pop(TYPE)}"] if TYPE in said else []
        figures = (f"{kind.capitalize()}: {cell}" for kind, cell in said.items())
        opening = f"{rank} ({number})" if rank and number else rank or number
        parts = list(filter(None, (opening, *figures, *rest)))
        return " ".join([*(f"{part.rstrip('.')}." for part in parts[:-1]), *parts[-1:]])


def take_row(reading: Reading, catalog: str, name: str, text: str) -> None:
    if name.lower() in _NOTHING and not text:
        return
    if len(reading.listed) < MOST_ROWS:
        reading.listed += read_entry(reading, catalog, name, text.strip())
    else:
        reading.unread.append(f"{name}: {text}")


def _kind_of(label: str) -> str:
    match = FIGURE_LABEL.fullmatch(label)
    return (match and match.lastgroup) or ""


def columns_in(header: list[str], *, roster: bool = False) -> Iterator[Columns]:
    """In a roster, a column such as Notes is about the character, so it ends them."""
    labels = [label.strip(" :") for label in header]
    for start, label in enumerate(labels):
        named = NAME_LABEL.fullmatch(label)
        if not named or (roster and not named.lastgroup):
            continue
        kinds: list[str] = []
        for other in labels[start + 1 :]:
            kind = _kind_of(other)
            foreign = not other or key_of(other) or NAME_LABEL.fullmatch(other) or value_at(other)
            vague = kind in ("", NOTES) or (kind in (TYPE, NUMBER) and not kinds)
            if (foreign and not kind) or (roster and vague):
                break
            kinds.append(kind)
        if any(kinds) and 2 * sum(map(bool, kinds)) >= len(kinds) - 1:
            own = labels[start + 1 : start + 1 + len(kinds)]
            yield Columns(start, named.lastgroup or "", own, kinds)
