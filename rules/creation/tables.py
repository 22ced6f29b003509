"""The d100 tables and the origins of the dice method."""

from collections.abc import Iterable
from typing import Any

import msgspec

from rules.catalogs import QUIRKS, WEAKNESSES
from rules.catalogs.entries import QuirkEntry, WeaknessEntry
from rules.datafiles import read_toml
from rules.errors import RuleError
from rules.stats import Stat


class Row(msgspec.Struct, frozen=True):
    low: int
    high: int
    label: str
    value: Any = None

    @property
    def span(self) -> str:
        """Its rolls as the books print them, with 100 as `00`."""
        return "–".join(f"{die % 100:02}" for die in sorted({self.low, self.high}))


class Table(msgspec.Struct, frozen=True):
    key: str
    title: str
    rows: tuple[Row, ...]

    def row_of(self, die: int) -> Row:
        for row in self.rows:
            if row.low <= die <= row.high:
                return row
        raise RuleError("A d100 shows 1 to 100.", field="die")


class Origin(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    name: str
    summary: str
    column: int
    """Which column of random ranks its abilities are rolled on."""
    powered: bool = True
    ability_ranks: dict[Stat, int] = {}
    raises_any_ability: bool = False
    more_powers: int = 0
    resources: str = "Typical"
    rolls_resources: bool = True
    resources_ranks: int = 0
    popularity: int = 10
    most_contacts: int | None = None
    equipment: bool = False
    """Its powers are items. It needs a backer, and a scientific or professional talent."""
    mutant: bool = False
    alien: bool = False


def _stated(key: str, title: str, rows: list[list[Any]]) -> Table:
    lows = (1, *(row[0] + 1 for row in rows))
    return Table(key, title, tuple(Row(low, *row) for low, row in zip(lows, rows, strict=False)))


def _rows_of(entries: Iterable[QuirkEntry | WeaknessEntry]) -> tuple[Row, ...]:
    return tuple(Row(*entry.rolls, entry.name, entry) for entry in entries)


_DATA = read_toml("creation.toml")

TABLES = {key: _stated(key, **table) for key, table in _DATA["tables"].items()}
TABLES["weakness"] = Table("weakness", "Weakness", (Row(1, 50, "None"), *_rows_of(WEAKNESSES)))

QUIRK_TABLES = {
    (category, good): Table(
        f"{category.lower()}_{side}_quirks",
        f"{category} quirks, {side}",
        _rows_of(entry for entry in QUIRKS.in_category(category) if entry.good is good),
    )
    for category in QUIRKS.categories
    for good, side in ((True, "good"), (False, "bad"))
}

ORIGINS = {
    name: msgspec.convert(fields | {"name": name}, Origin)
    for name, fields in _DATA["origins"].items()
}

OPPOSITE_QUIRKS: dict[str, str] = _DATA["opposite_quirks"] | {
    second: first for first, second in _DATA["opposite_quirks"].items()
}

STARTING_GEAR: dict[str, str] = _DATA["starting_gear"]

EQUIPMENT_TALENTS = ("Professional", "Scientific", "Technical")
"""A hero whose powers are equipment needs a talent from one of these categories."""
