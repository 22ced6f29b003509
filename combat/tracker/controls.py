"""The action panel's controls and odds, as its templates draw them."""

from dataclasses import dataclass, field

from characters.hyper.selectors import Price
from characters.rolls.odds import Odds


@dataclass(frozen=True)
class Option:
    value: str
    label: str
    chosen: bool = False


@dataclass(frozen=True)
class Picker:
    """One more thing that a move asks for. With no options, it is typed."""

    field: str
    """One of `ActForm.PER_MOVE`."""
    label: str
    options: tuple[Option, ...] = ()
    more: tuple[Option, ...] = ()
    """Folded away with the rarer moves."""
    many: bool = False
    listed: bool = False
    """Too many for buttons."""

    @property
    def chosen(self) -> tuple[str, ...]:
        return tuple(option.value for option in (*self.options, *self.more) if option.chosen)


@dataclass(frozen=True)
class Offer(Option):
    """A move's button. One with a detail is drawn as a tile."""

    detail: str = ""
    pickers: tuple[Picker, ...] = ()
    aims_itself: bool = False
    """It has no use for the panel's row of foes."""
    rolled: bool = True
    barred: bool = False


@dataclass
class Preview:
    odds: Odds | None = None
    by_result: bool = False
    """The bands are named for results, and show their percentages."""
    notes: list[str] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)
    price: Price | None = None
    deed: str = "Roll"
    """What the main button says."""
    loot: list[Option] = field(default_factory=list)
    """What a grab or a borrowing could take from this target, where there is a choice."""
