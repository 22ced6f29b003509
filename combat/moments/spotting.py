"""Which events are big moments. They come already cut down to what their reader may see."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from functools import singledispatch

from rules.attack_forms import DamageClass, Effect
from rules.combat.events import Attacked, Resisted, Squeezed, Stage, StageReached, TurnRolled
from rules.combat.power_events import PowerRolled, Struggled, StuntTried, Used
from rules.combat.props import ChaseEnd
from rules.combat.scene import events as scene
from rules.combat.scene.events import Attempted, Chased, Crashed, RanOut, Rescued, Smashed, Steered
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
    doer: Who | None = None
    """Who is pictured opposite the target."""


def highlights(events: Iterable[Event]) -> Iterator[Highlight]:
    effort = None
    for event in events:
        if isinstance(event, TurnRolled | StageReached):
            effort = None  # What a new turn brings is nobody's doing.
        if begun := effort_in(event):
            effort = begun
            if begun.red:
                yield Highlight("red", event, begun.target, begun, begun.doer)
        if found := outcome_in(event):
            if effort and not found.doer and _caused(effort, found):
                found = replace(found, effort=effort, doer=effort.doer)
            yield found


def _caused(effort: Effort, found: Highlight) -> bool:
    victim = found.target
    if victim is None:
        return False
    if effort.target:
        return effort.target.id == victim.id
    return effort.doer.id != victim.id and isinstance(found.event, Checked | StateChanged)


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


@effort_in.register
def _rescue(event: Rescued) -> Effort:
    return Effort(event, event.who, event.saved[0], "feat")


@effort_in.register
def _attempt(event: Attempted) -> Effort:
    return Effort(event, event.who, event.prop, "feat", event.success and _is_red(event.roll))


@effort_in.register
def _driving(event: Steered) -> Effort | None:
    red = event.success and _is_red(event.roll)
    return Effort(event, event.driver, event.vehicle, "driving", red) if event.driver else None


@singledispatch
def outcome_in(event: Event) -> Highlight | None:
    return None


@outcome_in.register
def _check(event: Checked) -> Highlight | None:
    if event.outcome is Outcome.GRAND_SLAMMED:
        return Highlight("grand_slam", event, event.who)
    out = event.check is Check.ZERO_HEALTH or event.outcome in _OUT
    return Highlight("knockout", event, event.who) if out else None


@outcome_in.register
def _turnabout(event: StateChanged) -> Highlight | None:
    return Highlight("knockout", event, event.who) if event.change in _FELLED else None


@outcome_in.register
def _end(event: StageReached) -> Highlight | None:
    return Highlight(VICTORY, event) if event.stage is Stage.FINISHED else None


@outcome_in.register
def _saved(event: Rescued) -> Highlight | None:
    return Highlight("rescue", event, event.saved[0]) if event.success else None


@outcome_in.register
def _time_up(event: RanOut) -> Highlight:
    return Highlight("time_up", event, event.countdown)


@outcome_in.register
def _achieved(event: Attempted) -> Highlight | None:
    if event.successes and event.successes[0] >= event.successes[1]:
        return Highlight("in_time", event, event.prop)
    smashed = event.success and event.effort is scene.Effort.BREAK
    return Highlight("smash", event, event.prop) if smashed else None


@outcome_in.register
def _through(event: Smashed) -> Highlight | None:
    return Highlight("smash", event, event.thing, doer=event.who) if event.through else None


@outcome_in.register
def _crash(event: Crashed) -> Highlight:
    return Highlight("crash", event, event.obstacle, doer=event.vehicle)


@outcome_in.register
def _chase(event: Chased) -> Highlight | None:
    if event.end is None:
        return None
    kind = "caught" if event.end is ChaseEnd.CAUGHT else "getaway"
    return Highlight(kind, event, event.quarry, doer=event.pursuer)
