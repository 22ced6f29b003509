"""Health and conditions as a page or the API shows them."""

from collections.abc import Iterable
from dataclasses import dataclass
from math import ceil

from rules.combat.state import DODGING
from rules.harm.conditions import Condition, Kind
from rules.harm.vitals import HOUR, SPENT, TURN
from rules.mechanics import WayOut
from rules.wording import columns_text, counted, signed

_LABELS = {
    Kind.IMPAIRED: "Endurance lost",
    Kind.SPENT: f"Spent {columns_text(SPENT)}",
    Kind.HELD: "Held",
    Kind.PARTIAL_HOLD: "Partly held",
    Kind.BREATHLESS: "Holding breath",
    Kind.DODGING: f"Dodging {columns_text(DODGING)}",
    Kind.FIELD_DOWN: "Force field down",
    Kind.CARRIED_OFF: "Carried off",
}
WAYS_OUT = {
    WayOut.RESIST: "An action brings a new roll to resist",
    WayOut.ESCAPE: "Escape, or an ally can break it",
    WayOut.ACTION: "An action ends it",
    WayOut.AID: "An ally’s aid or a healing power ends it",
}
_LIFTING = {
    Kind.DYING: "Stabilize",
    Kind.UNCONSCIOUS: "Wake up",
    Kind.DEAD: "Not dead after all",
    Kind.IMPAIRED: "Regain a rank",
    Kind.FALLING: "Caught",
    Kind.BREATHLESS: "Reaches air",
    Kind.SURGING: "End with no comedown",
}


@dataclass(frozen=True)
class Gauge:
    current: int
    max: int

    @property
    def percent(self) -> int:
        return ceil(100 * self.current / self.max) if self.max else 0


@dataclass(frozen=True)
class Chip:
    kind: Kind
    name: str
    label: str
    implied: bool = False
    """Another chip says it already: the dying are unconscious."""
    awaits_judge: bool = False
    source: str = ""
    """Who put a state there, where the reader may know."""
    ending: str = ""
    """How a state ends, beyond any time in the label."""
    way_out: str = ""

    @property
    def detail(self) -> str:
        return " · ".join(
            filter(None, [self.source and f"From {self.source}", self.ending, self.way_out])
        )

    @property
    def lifting(self) -> str:
        return _LIFTING.get(self.kind, "End it")


def chips_of(
    conditions: Iterable[Condition], *, now: int, turn: int = 0, veiled: bool = False
) -> list[Chip]:
    """In a running fight, `turn` lets a chip name the turn on which it ends."""
    chips: list[Chip] = []
    for condition in conditions:
        kind = condition.kind
        dying = any(chip.kind is Kind.DYING for chip in chips)
        chips.append(
            Chip(
                kind,
                condition.name if kind is Kind.CUSTOM or condition.mark else "",
                _label(condition, veiled) + _duration(condition.until, now, turn),
                implied=dying and kind in (Kind.UNCONSCIOUS, Kind.IMPAIRED),
                awaits_judge=kind is Kind.DYING and condition.count == 0,
                source=condition.source,
                ending=_ending(condition),
                way_out=_way_out(condition),
            )
        )
    return chips


def _ending(condition: Condition) -> str:
    """That someone keeps it up would give an unseen source away."""
    mark = condition.mark
    if mark is None or mark.state is None:
        return ""
    if mark.area:
        return f"While in {mark.area}"
    if mark.kept_up and condition.source:
        return "While kept up"
    lasts_the_fight = mark.fight and mark.until is None and not mark.state.lasts.outlives_a_fight
    return "Ends with the fight" if lasts_the_fight else ""


def _way_out(condition: Condition) -> str:
    mark = condition.mark
    if mark is None or mark.state is None:
        return ""
    return mark.state.remedy or WAYS_OUT.get(mark.way_out, "")


def _label(condition: Condition, veiled: bool) -> str:
    if condition.mark or condition.kind is Kind.CUSTOM:
        return condition.name + (f" {signed(condition.shift)} CS" if condition.shift else "")
    label = _LABELS.get(condition.kind, condition.kind.capitalize())
    match condition.kind:
        case Kind.HELD | Kind.PARTIAL_HOLD if condition.name:
            return f"{label} by {condition.name}"
        case Kind.SURGING if not veiled:
            return f"{label}: {condition.name}"
        case Kind.DYING if condition.count == 0:
            return "At death’s door"
        case Kind.DYING if condition.count and not veiled:
            return f"Dying · {counted(condition.count, 'turn')} left"
        case Kind.FALLING:
            return f"{label} · {counted(condition.count or 0, 'story', 'stories')} up"
        case Kind.BREATHLESS if not veiled:
            return f"{label} · {counted(condition.count or 0, 'turn')} of air"
        case Kind.IMPAIRED if condition.count:
            return f"{label}: {counted(condition.count, 'rank')}"
    return label


def _duration(until: int | None, now: int, turn: int) -> str:
    if until is None:
        return ""
    left = max(until - now, 0)
    if left > HOUR / 2:
        return f" for {counted(round(left / HOUR), 'hour')}"
    turns = ceil(left / TURN)
    return f" until turn {turn + turns}" if turn else f" for {counted(max(turns, 1), 'turn')}"
