"""A body's conditions, as chips to show, and set or lifted by hand."""

from collections.abc import Iterator
from enum import StrEnum

import msgspec

from rules.errors import RuleError
from rules.harm.events import StateChanged, Turnabout
from rules.harm.recovery import stabilize, wake
from rules.harm.scene import Scene
from rules.harm.states import bear, end_state
from rules.harm.vitals import Body, Mark, State
from rules.harm.wounds import knock_out, start_dying, stun
from rules.hyper.kinetic import calm, rank_now
from rules.hyper.state import power_in
from rules.mechanics import Flag, Has, Lasts
from rules.mechanics import State as Bundle
from rules.ranks import Rank
from rules.stats import Stat

MAX_MARKS = 20


class Kind(StrEnum):
    STUNNED = "stunned"
    UNCONSCIOUS = "unconscious"
    DYING = "dying"
    DEAD = "dead"
    IMPAIRED = "impaired"
    CUSTOM = "custom"
    SURGING = "surging"
    SPENT = "spent"
    CONTROLLED = "controlled"
    POWERLESS = "powerless"
    # The rest exist only in a fight.
    HELD = "held"
    PARTIAL_HOLD = "partial_hold"
    FIELD_DOWN = "field_down"
    DODGING = "dodging"
    FALLING = "falling"
    BREATHLESS = "holding_breath"
    SURRENDERED = "surrendered"
    FLED = "fled"
    RESTRAINED = "restrained"
    RESCUED = "rescued"
    CARRIED_OFF = "carried_off"


class Condition(msgspec.Struct, frozen=True):
    kind: Kind
    name: str = ""
    """A custom condition's name, who has the hold, or what surges and how high."""
    until: int | None = None
    shift: int = 0
    count: int | None = None
    """Ranks lost, stories to fall, or turns of air or life. At 0, the dying wait on the Judge."""
    mark: Mark | None = None
    """The state that it is, if it is one."""
    source: str = ""
    """Who put the state there, where the reader may know."""


_KINDS_OF_STATE = {
    Flag.CONTROLLED: Kind.CONTROLLED,
    Flag.HELD: Kind.HELD,
    Flag.POWERLESS: Kind.POWERLESS,
}
_POWERLESS = Mark(
    "Powerless",
    state=Bundle("Powerless", (Has(Flag.POWERLESS),), lasts=Lasts.UNTIL_ENDED),
    hostile=True,
)


def _as_condition(mark: Mark) -> Condition:
    kind = next((kind for flag, kind in _KINDS_OF_STATE.items() if mark.has(flag)), Kind.CUSTOM)
    source = mark.source.public().name if mark.source and not mark.source.hidden else ""
    return Condition(kind, mark.name, mark.until, mark.shift, mark=mark, source=source)


def state_meant(body: Body, kind: Kind, name: str) -> Mark | None:
    """By its name, or with none, by its kind."""
    if kind is not Kind.CUSTOM and kind not in _KINDS_OF_STATE.values():
        return None
    if name:
        return body.mark_named(name)
    alike = (c.mark for c in map(_as_condition, body.marks) if c.kind is kind is not Kind.CUSTOM)
    return next(alike, None)


def conditions_of(body: Body) -> Iterator[Condition]:
    vitals = body.vitals
    if vitals.state is State.DEAD:
        yield Condition(Kind.DEAD)
        return
    if vitals.state is State.DYING:
        left = 0 if vitals.death_due else body.rank(Stat.ENDURANCE) + 1 + vitals.holding_on
        yield Condition(Kind.DYING, count=left)
    if not body.conscious:
        yield Condition(Kind.UNCONSCIOUS, until=None if body.mind_shut_down else vitals.wakes_at)
    if vitals.stunned_until is not None:
        yield Condition(Kind.STUNNED, until=vitals.stunned_until)
    if vitals.endurance_lost:
        yield Condition(Kind.IMPAIRED, count=vitals.endurance_lost)
    yield from map(_as_condition, vitals.marks)
    if vitals.hyper:
        yield from _hyperkinetic_conditions(body)


def _hyperkinetic_conditions(body: Body) -> Iterator[Condition]:
    for surge in body.surges:
        power = power_in(body.usual.build, surge.trait)
        name = power.name if power else Stat(surge.trait).primary.capitalize()
        yield Condition(Kind.SURGING, f"{name} {rank_now(body, surge.trait).label}", surge.ends_at)
    if body.hyper.spent_until is not None:
        yield Condition(Kind.SPENT, until=body.hyper.spent_until)


def health_word(body: Body) -> str:
    """All that players learn of a foe's Health."""
    if body.health == 0:
        return "Down"
    if body.vitals.damage == 0:
        return "Unhurt"
    share = body.health / body.profile.health
    return "Scratched" if share > 0.75 else "Hurt" if share > 0.35 else "Badly hurt"


def add_mark(scene: Scene, body: Body, name: str, shift: int, turns: int | None) -> None:
    others = tuple(mark for mark in body.vitals.marks if mark.name != name)
    if not name:
        raise RuleError("Give the condition a name.", field="name")
    if len(others) >= MAX_MARKS:
        raise RuleError(f"{MAX_MARKS} conditions at once is the most.", field="name")
    until = None if turns is None else scene.after(turns)
    body.marks = (*others, Mark(name, shift, until))
    scene.events.append(StateChanged(body.who, Turnabout.MARKED, turns, name))


def impose(
    scene: Scene,
    body: Body,
    kind: Kind,
    *,
    name: str = "",
    shift: int = 0,
    turns: int | None = None,
) -> None:
    vitals = body.vitals
    if vitals.state is State.DEAD:
        raise RuleError(f"{body.who.name} is dead.")
    match kind:
        case Kind.CUSTOM:
            add_mark(scene, body, name, shift, turns)
            return
        case Kind.POWERLESS:
            until = None if turns is None else scene.after(turns)
            bear(scene, body, msgspec.structs.replace(_POWERLESS, until=until))
            return
        case Kind.STUNNED:
            turns = 1 if turns is None else turns
            vitals.stunned_until = None
            stun(scene, body, turns)
            change = Turnabout.STUNNED
        case Kind.UNCONSCIOUS:
            knock_out(body, None if turns is None else scene.after(turns))
            change = Turnabout.KNOCKED_OUT
        case Kind.DYING:
            start_dying(body)
            change, turns = Turnabout.DYING, None
        case Kind.IMPAIRED:
            if body.rank(Stat.ENDURANCE) is Rank.SHIFT_0:
                raise RuleError(f"{body.who.name} has no Endurance left to lose.")
            vitals.endurance_lost += 1
            change, turns = Turnabout.ENDURANCE_LOST, None
        case Kind.DEAD:
            knock_out(body, None)
            vitals.state, vitals.stunned_until = State.DEAD, None
            # A copy is known by its state, and has yet to vanish.
            body.marks = tuple(mark for mark in body.marks if mark.has(Flag.CONJURED))
            change, turns = Turnabout.DIED, None
        case _:
            raise RuleError("That condition cannot be set by hand here.", field="kind")
    scene.events.append(StateChanged(body.who, change, turns))


def lift(scene: Scene, body: Body, kind: Kind, *, name: str = "") -> None:
    vitals = body.vitals
    if kind in (Kind.SURGING, Kind.SPENT):
        calm(scene, body)
        return
    if mark := state_meant(body, kind, name):
        end_state(scene, body, mark)
        return
    if not any(c.kind is kind and c.name == name for c in conditions_of(body)):
        raise RuleError(f"{body.who.name} no longer has that condition.")
    match kind:
        case Kind.STUNNED:
            vitals.stunned_until = None
            scene.events.append(StateChanged(body.who, Turnabout.RECOVERED))
        case Kind.UNCONSCIOUS:
            if body.mind_shut_down:
                vitals.mental_damage = max(body.profile.mental_health - 1, 0)
            vitals.damage -= body.excess_damage
            vitals.endurance_lost -= bool(vitals.endurance_lost and body.deathless)
            wake(scene, body)
        case Kind.DYING:
            stabilize(scene, body)
        case Kind.DEAD:
            knock_out(body, None)
            scene.events.append(StateChanged(body.who, Turnabout.SPARED))
        case _:
            vitals.endurance_lost -= 1
            scene.events.append(StateChanged(body.who, Turnabout.ENDURANCE_REGAINED))
