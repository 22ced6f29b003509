"""The penalty for trying something that takes a talent the character lacks."""

from enum import StrEnum

from rules.build import Build
from rules.catalogs import TALENTS
from rules.catalogs.entries import TalentEntry
from rules.editions import CORE, Edition
from rules.feats import Shift


class Training(StrEnum):
    TRAINED = "trained"
    SIMILAR = "similar"
    UNSKILLED = "unskilled"


_FAMILIES = {"Weapon": "arms", "Scientific": "science", "Technical": "science", "Mystic": "magic"}


def training_shift(training: Training, edition: Edition = CORE) -> Shift:
    if training is Training.UNSKILLED:
        return Shift(edition.unskilled_shift, "no talent for it")
    if training is Training.SIMILAR:
        return Shift(edition.similar_skill_shift, "only a similar talent")
    return Shift(0)


def training_in(build: Build, talent: str) -> Training:
    """A suggestion for the roll panel. What counts as similar is the Judge's call."""
    needed = TALENTS.find(talent)
    if needed is None:
        known = any(held.name.casefold() == talent.casefold() for held in build.talents)
        return Training.TRAINED if known else Training.UNSKILLED
    entries = list(filter(None, (TALENTS.find(held.name) for held in build.talents)))
    entries += [TALENTS[name] for entry in entries for name in entry.includes]
    if needed in entries:
        return Training.TRAINED
    return Training.SIMILAR if _family(needed) in map(_family, entries) else Training.UNSKILLED


def _family(entry: TalentEntry) -> str:
    """The pilots are one family too: their names begin alike."""
    return _FAMILIES.get(entry.category, entry.name.partition(" / ")[0])
