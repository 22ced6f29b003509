"""What a reader makes of one character, with all that it is unsure of."""

from collections.abc import Iterable
from typing import Any

import msgspec

from campaigns.jobs.progress import report
from characters.importing.figures import UNSTATED, Figures, Stop
from characters.importing.progress import StuntRecord
from rules.attack_forms import DamageClass
from rules.errors import RuleError
from rules.stats import ABILITIES, Stat

MAX_MEGABYTES = 5
MAX_BYTES = MAX_MEGABYTES * 1024 * 1024
MAX_CHARACTERS = 5000
MAX_ENTRIES = 60_000
MAX_WARNINGS = 60
_QUOTED_LENGTH = 60

Fields = dict[str, Any]
"""An entry on a sheet, as the API writes it. A power's number is None until someone gives it."""


class UnreadableError(RuleError):
    def __init__(self, message: str) -> None:
        super().__init__(message, field="file")


class Listed(msgspec.Struct):
    """A power, talent or the like as the source has it, before the catalogs are asked."""

    catalog: str
    name: str
    number: int | None = None
    note: str = ""
    against_energy: int | None = None
    """The second of two ranks, which only armor has a use for."""
    acts_as: str = ""
    """The catalog entry whose effect the source says that it has."""
    given: Fields = {}
    figures: Figures = UNSTATED
    hint: int | None = None
    """A rank that its text gives to something else, such as its range, where it has none."""
    dealt: bool = False
    """Its text says in so many words that it deals damage."""
    protects: bool = False
    """Its text says in so many words that it stops damage."""
    slashed: list[int] = []
    """Several ranks between slashes."""
    limit: str = ""
    """Words that narrow what it stops, and that could not be followed."""
    limitations: list[str] = []
    """Each clause that its text calls a limitation."""
    spared: tuple[DamageClass, ...] = ()
    """What its text says that it does not stop."""
    text_stops: tuple[Stop, ...] = ()
    """The stops as its text gave them. Any others come from a source's own fields, and are sure."""
    loose: bool = False
    """What it stops is named apart from its rank, so that may not be all that it stops."""
    doubts: list[str] = []
    """Warnings, each to follow the name that it ends up with."""


class Match(msgspec.Struct):
    """How a power or a piece of gear from someone else's sheet came by its mechanics."""

    catalog: str
    index: int
    like: str = ""
    """The catalog entry that it works as."""
    guess: bool = False
    number: int | None = None
    figures: Figures = UNSTATED
    cleared: int | None = None
    """The rank that it had before its box was emptied, which its figures may still be."""


class Reading(msgspec.Struct, kw_only=True):
    place: str = ""
    """Where it starts: `line 12`, or `row 3`."""
    source: str = ""
    name: str = ""
    scores: dict[Stat, int] = {}
    disputed: dict[Stat, tuple[int, int]] = {}
    """Where a rank and a number disagree: the number, then the rank's standard one."""
    health: int | None = None
    karma: int | None = None
    """As printed. None leaves it, like Health, to the sum."""
    advancement_pool: int = 0
    stunts: list[StuntRecord] = []
    hyperkinetic: dict[Stat, str] = {}
    facts: Fields = {}
    """Kind, origin, story and the like, by their names in the API."""
    listed: list[Listed] = []
    items: dict[str, list[Fields]] = {}
    """By catalog, and `forms`."""
    matches: list[Match] = []
    left_out: list[tuple[str, int]] = []
    """The catalog and index of each entry that is not to be imported. It keeps its place, so that
    a page drawn before still means the same entries."""
    second_form: dict[Stat, int] = {}
    bracketed: dict[Stat, int] = {}
    """Ranks in brackets after the abilities, until the reader has seen how many there are."""
    unread: list[str] = []
    warnings: list[str] = []

    def warn(self, text: str) -> None:
        if len(self.warnings) < MAX_WARNINGS and text not in self.warnings:
            self.warnings.append(text)

    def add(self, key: str, fields: Fields) -> None:
        self.items.setdefault(key, []).append(fields)

    def kept(self, key: str) -> list[Fields]:
        entries = enumerate(self.items.get(key, ()))
        return [entry for at, entry in entries if (key, at) not in self.left_out]

    def match_of(self, catalog: str, index: int) -> Match | None:
        return next((m for m in self.matches if m.index == index and m.catalog == catalog), None)

    def add_stunt(self, fields: object, source: str) -> None:
        try:
            self.stunts.append(msgspec.convert(fields, StuntRecord))
        except msgspec.ValidationError:
            self.unread.append(source)

    def add_form(self, name: str, scores: dict[Stat, int]) -> None:
        own = {stat.value: n for stat, n in scores.items() if n != self.scores.get(stat)}
        self.add("forms", {"name": name, "abilities": own, "keeps_powers": True})

    @property
    def missing(self) -> list[str]:
        """What must be given before it can be saved."""
        abilities = [stat.value for stat in ABILITIES if stat not in self.scores]
        return abilities if self.name else ["name", *abilities]


def collected(readings: Iterable[Reading]) -> list[Reading]:
    """Stops reading as soon as there are too many."""
    found: list[Reading] = []
    entries = 0
    for reading in readings:
        report("Reading", len(found))
        entries += len(reading.listed)
        if entries > MAX_ENTRIES:
            raise UnreadableError(
                f"One import holds {MAX_ENTRIES:,} powers, talents and the like at most. "
                f"Split this one before {reading.place}."
            )
        if len(found) == MAX_CHARACTERS:
            raise UnreadableError(
                f"One import holds {MAX_CHARACTERS:,} characters at most. "
                f"Split this one before {reading.place}."
            )
        found.append(reading)
    return found


def require_version(stated: object, known: int) -> None:
    text = str(stated).strip().removesuffix(".0")
    if not (text.isascii() and text.isdecimal() and len(text) < 10):
        raise UnreadableError(f"The format’s version should be a number, not {quoted(text)}.")
    if int(text) > known:
        raise UnreadableError(
            f"This was exported by a newer uhweb, in version {text} of the format. "
            f"This one reads up to version {known}. Upgrade to import it."
        )


def as_stored(value: object) -> Any:
    """As JSON gives it back, which is how an entry's fields hold their mechanics."""
    return msgspec.json.decode(msgspec.json.encode(value))


def quoted(text: str) -> str:
    short = " ".join(text[: _QUOTED_LENGTH * 2].split())
    return f"“{short[:_QUOTED_LENGTH]}…”" if len(short) > _QUOTED_LENGTH else f"“{short}”"
