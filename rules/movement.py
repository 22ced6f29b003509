"""How fast and how far powers and vehicles move a character."""

import msgspec

from rules.datafiles import read_csv
from rules.mechanics import Mode
from rules.ranks import RANK_BY_LABEL, rank_of
from rules.wording import counted

# The book prints 210 areas for Shift Z flight, though its 3,750 mph would make 250.
SPEEDS = {RANK_BY_LABEL[row["rank"]]: row for row in read_csv("speeds.csv")}
FEET_IN_AN_AREA = 132
FEET_IN_A_MILE = 5280


class Speed(msgspec.Struct, frozen=True):
    source: str
    mode: Mode
    areas: int | None
    """The areas crossed in a turn. None is farther than any map."""
    text: str


def safe_drop(number: int) -> int:
    """The feet that a leaper can jump down unhurt."""
    return number * 3 // 2


def speed_of(mode: Mode, number: int, source: str = "") -> Speed:
    row = SPEEDS[rank_of(number)]
    if mode is Mode.TELEPORT:
        return Speed(source, mode, None if number else 0, row["teleport"])
    if mode is Mode.LEAP:
        text = f"{counted(number, 'foot', 'feet')} up or across, {safe_drop(number):,} down"
        return Speed(source, mode, number // FEET_IN_AN_AREA, text)
    table = "flight" if mode in (Mode.FLY, Mode.GLIDE) else "ground"
    if not row[f"{table}_areas"]:
        return Speed(source, mode, None, row[f"{table}_mph"])
    areas = int(row[f"{table}_areas"])
    if mode in (Mode.CLIMB, Mode.LEVITATE):
        return Speed(source, mode, 0, f"{counted(areas, 'story', 'stories')} a turn")
    if mode is Mode.DIG:
        return Speed(source, mode, areas // 2, f"{counted(areas / 2, 'area')} a turn")
    mph = int(row[f"{table}_mph"])
    return Speed(source, mode, areas, f"{counted(areas, 'area')} a turn ({mph:,} mph)")
