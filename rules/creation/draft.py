"""What is saved of a character being rolled, and the lines that a page shows of it.

A draft holds only dice and answers, each under the key of its question. The character is worked
out from them afresh, so an earlier answer can be changed without giving anyone new dice.
"""

from enum import StrEnum
from typing import Any, Literal

import msgspec

from rules.creation.tables import Row, Table
from rules.editions import CORE, EDITIONS, Edition

TEXT_LENGTH = 60


class Step(StrEnum):
    ORIGIN = "origin"
    QUIRKS = "quirks"
    ABILITIES = "abilities"
    SPLITS = "splits"
    POWERS = "powers"
    TALENTS = "talents"
    CONTACTS = "contacts"
    IDENTITY = "identity"


Feature = Literal["halves", "quirks", "rank_conditionals"]
"""A field of `Edition` that some questions depend on."""

STEP_NEEDS: dict[Step, Feature] = {Step.QUIRKS: "quirks", Step.SPLITS: "halves"}


def has(edition: Edition, feature: Feature | None) -> bool:
    return feature is None or bool(getattr(edition, feature))


def steps_of(edition: Edition) -> tuple[Step, ...]:
    return tuple(step for step in Step if has(edition, STEP_NEEDS.get(step)))


class Reroll(msgspec.Struct, frozen=True):
    """A die that the player threw away."""

    key: str
    label: str
    die: int
    result: str

    @property
    def needs(self) -> Feature | None:
        return "quirks" if self.key.startswith(("bad-quirk", "good-quirk")) else None


class Draft(msgspec.Struct, frozen=True, kw_only=True):
    villain: bool = False
    origin: str = ""
    """Chosen in place of a roll."""
    lowest_numbers: bool = False
    rank_conditionals: bool = False
    rolls: dict[str, int] = {}
    real_dice: tuple[str, ...] = ()
    """The keys of the rolls that were typed in."""
    choices: dict[str, str] = {}
    rerolls: tuple[Reroll, ...] = ()
    edition_key: str = CORE.key
    """It decides what is asked and shown. Answers that were given under another still count."""

    @property
    def edition(self) -> Edition:
        return EDITIONS[self.edition_key]


def load_draft(document: dict[str, Any]) -> Draft:
    return msgspec.convert(document, Draft)


def dump_draft(draft: Draft) -> dict[str, Any]:
    document: dict[str, Any] = msgspec.json.decode(msgspec.json.encode(draft))
    return document


class RollLine(msgspec.Struct):
    key: str
    step: Step
    label: str
    table: Table
    die: int | None = None
    row: Row | None = None
    real: bool = False
    note: str = ""
    """What the result means, or why the rules have it rolled again."""
    needs: Feature | None = None

    @property
    def kind(self) -> str:
        return "roll"

    @property
    def answered(self) -> bool:
        return self.die is not None


class Option(msgspec.Struct, frozen=True):
    value: str
    label: str
    summary: str = ""


class Topic(StrEnum):
    """What a choice is about."""

    BAD_QUIRKS = "bad_quirks"
    GOOD_QUIRKS = "good_quirks"
    SPECIALTY = "specialty"
    RAISE = "raise"
    LOWER = "lower"
    SPLIT = "split"
    POWER = "power"
    LIMITATION = "limitation"
    HEAVY_ARMOR = "heavy_armor"
    SUIT = "suit"
    WEAKNESS = "weakness"
    EXTRA = "extra"
    TALENT = "talent"
    CONTACT = "contact"
    IDENTITY = "identity"
    REPUTATION = "reputation"
    NAME = "name"
    CIVILIAN_NAME = "civilian_name"


class ChoiceLine(msgspec.Struct):
    key: str
    step: Step
    label: str
    topic: Topic
    options: tuple[Option, ...]
    default: str | None = None
    """With one, the choice never holds the builder up."""
    free: bool = False
    """Any short text will do, and the options are only suggestions."""
    value: str | None = None
    needs: Feature | None = None

    @property
    def kind(self) -> str:
        return "choice"

    @property
    def answered(self) -> bool:
        return self.value is not None

    @property
    def answer(self) -> str:
        """The value as it reads."""
        labels = (option.label for option in self.options if option.value == self.value)
        return next(labels, self.value or "")

    def accepts(self, value: str) -> bool:
        if self.free:
            return bool(value) or self.default is not None
        return any(option.value == value for option in self.options)


Line = RollLine | ChoiceLine
