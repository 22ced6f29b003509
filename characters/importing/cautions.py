"""Which of a reading's warnings are about which value, so that correcting it settles them.

A warning about a score or an entry opens with its name.
"""

import re
from collections.abc import Callable

from characters.importing.effects import Spot, every_spot_in, spots_in
from characters.importing.reading import Reading
from characters.importing.scores import title_of
from characters.importing.settling import DIE_ROLLS, UNDECIDED

_OF_AN_ENTRY = re.compile(r"The (?:rank|text|rank and the number) of ")
_OF_A_RANK = re.compile(r"\branks?\b| is “| will deal ")


def by_entry(reading: Reading) -> dict[str, list[str]]:
    """Warnings by the key of the entry's name. The longest name that fits has it."""
    names = {spot.name: spot.key for spot in every_spot_in(reading)} if reading.warnings else {}
    found: dict[str, list[str]] = {}
    for warning in reading.warnings:
        rest = _OF_AN_ENTRY.sub("", warning, count=1)
        fitting = [n for n in names if rest.startswith((f"{n} ", f"{n},", f"{n}:", f"{n}’"))]
        if fitting:
            found.setdefault(names[max(fitting, key=len)], []).append(warning)
    return found


def standing(reading: Reading) -> list[str]:
    """Its warnings, less those about entries that are left out."""
    own = by_entry(reading) if reading.left_out else {}
    kept = {spot.key for spot in spots_in(reading)} if own else set()
    moot = {warning for key in own.keys() - kept for warning in own[key]}
    return [warning for warning in reading.warnings if warning not in moot]


def settle_entry(spot: Spot, *, rank: bool, effect: bool) -> None:
    own = by_entry(spot.reading).get(spot.key, ())
    for warning in own:
        of_rank = bool(_OF_A_RANK.search(warning))
        if (rank and of_rank) or (effect and (" will " in warning or not of_rank)):
            spot.reading.warnings.remove(warning)


def settle_score(reading: Reading, key: str) -> None:
    openings = (f"{title_of(key)} is ", f"{title_of(key)} was ")
    _drop(reading, lambda warning: warning.startswith(openings))
    if not any(UNDECIDED in warning for warning in reading.warnings):
        _drop(reading, lambda warning: warning == DIE_ROLLS)


def settle_sum(reading: Reading, total: str) -> None:
    """What was decided by a sum is no longer borne out by it."""
    reason = re.compile(rf"{title_of(total)} adds up with (\d+), so that was taken\.")
    reading.warnings = [reason.sub(r"\1 was taken.", warning) for warning in reading.warnings]


def settle_name(reading: Reading) -> None:
    _drop(reading, lambda warning: " was taken as the name" in warning)


def _drop(reading: Reading, settled: Callable[[str], bool]) -> None:
    reading.warnings = [warning for warning in reading.warnings if not settled(warning)]
