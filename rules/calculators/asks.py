"""What a calculator asks for. Pages and the API both read their input through these."""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any, ClassVar

from rules.editions import Edition
from rules.errors import RuleError
from rules.harm.vitals import Body
from rules.mechanics import Mode
from rules.rank_tables import MATERIALS
from rules.rank_text import parse_score
from rules.ranks import LADDER, Rank, rank_of
from rules.stats import Stat

_AMOUNT = re.compile(r"[+-]?(\d{1,3}(,\d{3})+|\d*)(\.\d*)?(e[+-]?\d+)?", re.ASCII | re.IGNORECASE)
_NOT_A_NUMBER = "Enter a number, such as 12 or 2.5."
_SMALLEST = 0.001
_HUGE = 10**15

Filler = Callable[[Body, Edition], int | None]


@dataclass(frozen=True)
class Ask:
    name: str
    label: str
    default: str
    """Stands in for a blank, so that a calculator opens on a worked example."""
    control: ClassVar[str]

    def parse(self, text: str) -> Any:
        raise NotImplementedError

    def options(self) -> Mapping[str, str]:
        return {}

    def from_sheet(self, body: Body, edition: Edition) -> int | None:
        return None


@dataclass(frozen=True)
class Score(Ask):
    fill: Filler | None = None
    control = "score"

    def parse(self, text: str) -> int:
        return parse_score(text)

    def from_sheet(self, body: Body, edition: Edition) -> int | None:
        return self.fill(body, edition) if self.fill else None


@dataclass(frozen=True)
class Amount(Ask):
    positive: bool = False
    whole: bool = False
    most: int = _HUGE
    control = "amount"

    def parse(self, text: str) -> float:
        if not _AMOUNT.fullmatch(text):
            raise RuleError(_NOT_A_NUMBER)
        try:
            amount = float(text.replace(",", ""))
        except ValueError as error:
            raise RuleError(_NOT_A_NUMBER) from error
        if amount < 0:
            raise RuleError("This cannot be negative.")
        if self.positive and amount < _SMALLEST:
            raise RuleError(f"This must be at least {1 if self.whole else _SMALLEST}.")
        if amount > self.most:
            raise RuleError(
                "That is too large." if self.most == _HUGE else f"The most is {self.most:,}."
            )
        if self.whole and not amount.is_integer():
            raise RuleError("Enter a whole number.")
        return int(amount) if amount.is_integer() else amount


@dataclass(frozen=True)
class Choice(Ask):
    among: Mapping[str, str] = field(default_factory=dict)
    control = "choice"

    def parse(self, text: str) -> str:
        if text not in self.among:
            raise RuleError(f"Choose one of: {', '.join(self.among)}.")
        return text

    def options(self) -> Mapping[str, str]:
        return self.among


@dataclass(frozen=True)
class Material(Ask):
    """A material of table 5, or a rank."""

    control = "choice"

    def parse(self, text: str) -> Rank:
        if text.lower() in MATERIALS:
            return MATERIALS[text.lower()]
        try:
            return rank_of(parse_score(text))
        except RuleError as error:
            raise RuleError("Name a material, such as steel, or give its rank.") from error

    def options(self) -> Mapping[str, str]:
        named = {
            name: f"{name.capitalize()} ({MATERIALS[name].label})" for name in sorted(MATERIALS)
        }
        return named | {rank.label: f"Anything {rank.label}" for rank in LADDER[1:]}


def ability(name: str, label: str, stat: Stat, default: str = "Good") -> Score:
    return Score(name, label, default, lambda body, _: body.number(stat))


def mover(label: str, default: str, *modes: Mode) -> Score:
    """The rank of the best power that moves a character in one of these ways."""

    def fill(body: Body, edition: Edition) -> int | None:
        moves = body.profile.kit.movements
        return max((move.number for move in moves if move.rule.mode in modes), default=None)

    return Score("power", label, default, fill)
