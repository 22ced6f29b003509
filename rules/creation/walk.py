"""One pass through the dice method, taking each die and answer from a draft."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from functools import cache

from rules.catalogs import CATALOGS, Entry
from rules.creation.draft import (
    ChoiceLine,
    Draft,
    Feature,
    Line,
    Option,
    RollLine,
    Step,
    Topic,
    has,
)
from rules.creation.sheet import Sheet
from rules.creation.tables import Origin, Row, Table

_NO_OR_YES = (Option("no", "No"), Option("yes", "Yes"))

Roller = Callable[[RollLine], int | None]
Chooser = Callable[[ChoiceLine, Sheet], str | None]


class UnansweredError(Exception):
    """Ends a pass at the first question that has no answer yet."""


class Walk:
    """`roller` and `chooser` are asked for what the draft lacks, and may decline with None."""

    def __init__(self, draft: Draft, roller: Roller | None, chooser: Chooser | None) -> None:
        self.draft = draft
        self.sheet = Sheet(draft.lowest_numbers)
        self.step = Step.ORIGIN
        self.lines: list[Line] = []
        self.rolls = dict(draft.rolls)
        self.choices = dict(draft.choices)
        self.edition = draft.edition
        self._roller, self._chooser = roller, chooser
        self._needs: Feature | None = None

    @contextmanager
    def needing(self, feature: Feature | None) -> Iterator[None]:
        """Where the edition lacks the feature, nothing is asked: only earlier answers are read."""
        before = self._roller, self._chooser, self._needs
        self._needs = feature or self._needs
        lacking = not has(self.edition, feature)
        if lacking:
            self._roller = self._chooser = None
        try:
            yield
        except UnansweredError:
            if not lacking:
                raise
        finally:
            self._roller, self._chooser, self._needs = before

    @property
    def origin(self) -> Origin:
        assert self.sheet.origin is not None
        return self.sheet.origin

    def roll(self, key: str, label: str, table: Table) -> Row:
        line = RollLine(key, self.step, label, table, needs=self._needs)
        self.lines.append(line)
        die = self.rolls.get(key) or (self._roller(line) if self._roller else None)
        if die is None:
            raise UnansweredError
        line.row = row = table.row_of(die)
        line.die = self.rolls[key] = die
        line.real = key in self.draft.real_dice
        return row

    def note(self, text: str) -> None:
        """Explains the roll just made."""
        line = self.lines[-1]
        assert isinstance(line, RollLine)
        line.note = text

    def choose(
        self,
        key: str,
        label: str,
        topic: Topic,
        options: Iterable[Option],
        *,
        default: str | None = None,
        free: bool = False,
    ) -> str:
        line = ChoiceLine(key, self.step, label, topic, tuple(options), default, free)
        line.needs = self._needs
        self.lines.append(line)
        value = self.choices.get(key)
        # An answer that an earlier change has ruled out is asked for again.
        if value is None or not line.accepts(value):
            value = self._chooser(line, self.sheet) if self._chooser else None
            if value is not None:
                self.choices[key] = value
        line.value = default if value is None else value
        if line.value is None:
            raise UnansweredError
        return line.value

    def agrees(self, key: str, label: str, topic: Topic) -> bool:
        return self.choose(key, label, topic, _NO_OR_YES, default="no") == "yes"

    def specialty(self, key: str, entry: Entry, suggestions: Iterable[str] | None = None) -> str:
        if not entry.specialty:
            return ""
        return self.choose(
            f"{key}.{entry.name.lower().replace(' ', '-')}",
            f"{entry.name}: which {entry.specialty}?",
            Topic.SPECIALTY,
            plain_options(entry.examples if suggestions is None else suggestions),
            free=True,
        )


def plain_options(texts: Iterable[str]) -> tuple[Option, ...]:
    return tuple(Option(text, text) for text in texts)


@cache
def catalog_options(catalog: str, *categories: str) -> tuple[tuple[Option, int], ...]:
    """The entries of these categories (or of all), each with the slots that it takes."""
    found = []
    for entry in CATALOGS[catalog]:
        if not categories or entry.category in categories:
            slots = getattr(entry, "slots", getattr(entry, "cost", 1))
            label = entry.name if slots == 1 else f"{entry.name} ({slots} slots)"
            found.append((Option(entry.name, label, entry.summary), slots))
    return tuple(found)
