"""The action panel's controls and odds, as its templates draw them."""

from dataclasses import dataclass, field

from characters.faces import Face
from characters.hyper.selectors import Price
from characters.rolls.odds import Odds


@dataclass(frozen=True)
class Option:
    value: str
    label: str
    chosen: bool = False
    detail: str = ""
    face: Face | None = None
    side: str = ""
    count: int = 0
    """The size of the group that it stands for, while the rest are folded away."""

    @property
    def ids(self) -> str:
        """One option may stand for several of a crowd."""
        return self.value.replace(",", " ")


@dataclass(frozen=True)
class Picker:
    """One more thing that a move asks for. With no options, it is typed."""

    field: str
    """One of `ActForm.PER_MOVE`."""
    label: str
    options: tuple[Option, ...] = ()
    more: tuple[Option, ...] = ()
    """Folded away."""
    many: bool = False
    listed: bool = False
    """Too many for buttons."""
    settled: bool = False
    """There is one option, which its tile names."""

    @property
    def height(self) -> int:
        """In half rows of faces."""
        return 0 if self.settled else 2 if self.field == "target" and self.has_faces else 1

    @property
    def has_faces(self) -> bool:
        return any(option.face for option in (*self.options, *self.more))

    @property
    def chosen(self) -> tuple[str, ...]:
        return tuple(option.value for option in (*self.options, *self.more) if option.chosen)


@dataclass(frozen=True)
class Offer(Option):
    """A move's tile."""

    icon: str = ""
    source: str = ""
    """The id of the power or gear behind it."""
    pickers: tuple[Picker, ...] = ()
    aims_itself: bool = False
    """It has no use for the panel's row of foes."""
    rolled: bool = True
    barred: bool = False
    last: bool = False
    """Of those in view. It gives its place to one chosen from under More."""

    @property
    def height(self) -> int:
        return sum(picker.height for picker in self.pickers)

    @property
    def extra_row(self) -> bool:
        """It takes more room than the row of foes alone."""
        return self.height + 2 * (not self.aims_itself) > 2


@dataclass
class Preview:
    odds: Odds | None = None
    by_result: bool = False
    """The bands are named for results, and show their percentages."""
    notes: list[str] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)
    """The gravest first. Only that one is in view."""
    price: Price | None = None
    deed: str = "Roll"
    """What the main button says."""
    loot: list[Option] = field(default_factory=list)
    """What a grab or a borrowing could take from this target, where there is a choice."""
    gist: list[str] = field(default_factory=list)
    """The notes in a few words, where they can be put so."""
    may_move: bool = False
    """The actor can move toward a target who is too far away."""
    stays: bool = False
    hopeless: bool = False
    """There will be no roll to spend Karma on."""
    edges: list[Option] = field(default_factory=list)
    tactics: list[Option] = field(default_factory=list)

    @property
    def shifts_key(self) -> str:
        return " ".join(option.value for option in (*self.edges, *self.tactics))
