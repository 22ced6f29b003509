"""Which events are big moments. They come already cut down to what their reader may see."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import singledispatch

from rules.attack_forms import DamageClass, Effect
from rules.combat.events import Attacked, Resisted, Squeezed, Stage, StageReached
from rules.combat.power_events import PowerRolled, Struggled, StuntTried, Used
from rules.events import Event, Seen, Who
from rules.harm.events import Check, Checked, Outcome, StateChanged, Turnabout
from rules.stats import Stat
from rules.table import Color
from rules.tries import Rolled

VICTORY = "victory"

_OUT = (Outcome.KNOCKED_OUT, Outcome.WRECKED)
_FELLED = (Turnabout.OUT_OF_THE_FIGHT, Turnabout.KNOCKED_OUT, Turnabout.MIND_SHUT_DOWN)


@dataclass(frozen=True)
class Effort:
    """Someone tries something. What befalls its target next is put down to it."""

    event: Event
    doer: Who
    target: Who | None
    harm: str
    """A key of `harms` in sounds.toml."""
    red: bool = False


@dataclass(frozen=True)
class Highlight:
    kind: str
    """A key of `kinds` in sounds.toml."""
    event: Event
    target: Who | None = None
    effort: Effort | None = None


def highlights(events: Iterable[Event]) -> Iterator[Highlight]:
    effort = None
    for event in events:
        if begun := effort_in(event):
            effort = begun
            if begun.red:
                yield Highlight("red", event, begun.target, begun)
        if found := outcome_in(event):
            kind, target = found
            yield Highlight(kind, event, target, effort if _caused(effort, target) else None)


def _caused(effort: Effort | None, victim: Who | None) -> bool:
    if effort is None or victim is None:
        return False
    return effort.target.id == victim.id if effort.target else effort.doer.id != victim.id


def _is_red(roll: Seen | None) -> bool:
    return roll is not None and roll.color is Color.RED


@singledispatch
def effort_in(event: Event) -> Effort | None:
    return None


@effort_in.register
def _attack(event: Attacked) -> Effort:
    harm = "hold" if event.form.row.wrestling else event.deals or event.form.row.deals
    landed = event.effect is not Effect.MISS and not event.futile
    return Effort(event, event.attacker, event.target, harm, landed and event.color is Color.RED)


@effort_in.register
def _squeeze(event: Squeezed) -> Effort:
    return Effort(event, event.holder, event.victim, "hold", event.hurt and _is_red(event.roll))


@effort_in.register
def _affliction(event: Resisted) -> Effort | None:
    if event.source.id == event.target.id:
        return None
    harm = DamageClass.KARMIC if event.stat is Stat.WILLPOWER else DamageClass.STUN
    return Effort(event, event.source, event.target, harm)


@effort_in.register
def _use(event: Used) -> Effort:
    return Effort(event, event.who, event.targets[0] if len(event.targets) == 1 else None, "plain")


@effort_in.register
def _power(event: PowerRolled) -> Effort:
    return Effort(event, event.who, event.target, "feat", event.success and _is_red(event.roll))


@effort_in.register
def _feat(event: Rolled | StuntTried) -> Effort:
    return Effort(event, event.who, None, "feat", bool(event.success) and _is_red(event.roll))


@effort_in.register
def _struggle(event: Struggled) -> Effort:
    doer, freed = event.helper or event.who, event.who if event.helper else None
    return Effort(event, doer, freed, "feat", event.success and _is_red(event.roll))


@singledispatch
def outcome_in(event: Event) -> tuple[str, Who | None] | None:
    """The kind of moment that it is, and whom it befell."""
    return None


@outcome_in.register
def _check(event: Checked) -> tuple[str, Who] | None:
    if event.outcome is Outcome.GRAND_SLAMMED:
        return "grand_slam", event.who
    out = event.check is Check.ZERO_HEALTH or event.outcome in _OUT
    return ("knockout", event.who) if out else None


@outcome_in.register
def _turnabout(event: StateChanged) -> tuple[str, Who] | None:
    return ("knockout", event.who) if event.change in _FELLED else None


@outcome_in.register
def _end(event: StageReached) -> tuple[str, None] | None:
    return (VICTORY, None) if event.stage is Stage.FINISHED else None
