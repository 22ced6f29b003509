"""What every calculator is: some questions, and an answer with its working."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from typing import Any

from rules.calculators.asks import Ask
from rules.descriptions import score_text
from rules.editions import CORE, Edition
from rules.errors import RuleError
from rules.feats import Feat, Need, Shift, prepare
from rules.harm.vitals import Body
from rules.mechanics import Mode
from rules.phrasing import applies, phrased, sourced, untagged
from rules.ranks import Rank, rank_of
from rules.stats import Stat


@dataclass(frozen=True)
class Call:
    """A roll that an answer calls for."""

    purpose: str
    stat: Stat
    feat: Feat
    or_power: Mode | None = None
    """A power that moves this way may be rolled instead."""

    @property
    def shift(self) -> int:
        return sum(shift.columns for shift in self.feat.shifts)


def call(
    purpose: str,
    stat: Stat,
    score: int,
    against: Rank | Need,
    *shifts: Shift,
    or_power: Mode | None = None,
    edition: Edition = CORE,
) -> Call:
    stat, rank = edition.rolled(stat), rank_of(score)
    if isinstance(against, Rank):
        return Call(purpose, stat, prepare(rank, shifts, intensity=against, edition=edition))
    return Call(purpose, stat, prepare(rank, shifts, need=against, edition=edition), or_power)


@dataclass(frozen=True)
class Answer:
    headline: str
    working: list[str]
    figures: dict[str, object] = field(default_factory=dict)
    """The same result for programs."""
    calls: tuple[Call, ...] = ()


@dataclass(frozen=True)
class Outcome:
    values: dict[str, Any]
    errors: dict[str, str]
    answer: Answer | None = None


@dataclass(frozen=True)
class Calculator:
    key: str
    title: str
    summary: str
    source: str
    asks: tuple[Ask, ...]
    solve: Callable[..., Answer]
    all_asks: tuple[Ask, ...] = ()
    """Those of every edition, with their labels tagged as in `rules.phrasing`."""
    states: tuple[str, ...] = ()
    """The fields of `Edition` that decide its source."""
    marks: tuple[str, ...] = ()

    def asks_in(self, edition: Edition) -> tuple[Ask, ...]:
        return tuple(
            replace(ask, label=phrased(untagged(ask.label), edition))
            for ask in self.all_asks or self.asks
            if applies(ask.label, edition)
        )

    def in_edition(self, edition: Edition) -> "Calculator":
        source, marks = sourced(self.source, edition, *self.states)
        return replace(self, asks=self.asks_in(edition), source=source, marks=marks)

    def work_out(self, typed: Mapping[str, str], edition: Edition) -> Outcome:
        outcome = Outcome({}, {})
        for ask in self.asks_in(edition):
            try:
                outcome.values[ask.name] = ask.parse(typed.get(ask.name, "").strip() or ask.default)
            except RuleError as error:
                outcome.errors[ask.name] = str(error)
        if outcome.errors:
            return outcome
        try:
            return replace(outcome, answer=self.solve(edition, **outcome.values))
        except RuleError as error:
            return replace(outcome, errors={error.field or self.asks[0].name: str(error)})

    def from_sheet(self, body: Body, edition: Edition) -> dict[str, str]:
        found = {ask.name: ask.from_sheet(body, edition) for ask in self.asks_in(edition)}
        return {name: score_text(n, edition=edition) for name, n in found.items() if n is not None}


def calculator(
    key: str,
    title: str,
    summary: str,
    *asks: Ask,
    source: str = "book",
    states: tuple[str, ...] = (),
) -> Callable[[Callable[..., Answer]], Calculator]:
    return lambda solve: Calculator(
        key, title, summary, source, (), solve, asks, states
    ).in_edition(CORE)


def verdict(need: Need) -> str:
    return f"Needs {need}" if need.color else need.capitalize()
