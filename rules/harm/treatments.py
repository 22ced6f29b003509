"""Changes to a body made by hand, from a sheet or from the tracker."""

import msgspec

from rules.errors import RuleError
from rules.harm.conditions import Kind, impose, lift, state_meant
from rules.harm.events import HealthChanged, Pool, pool_in
from rules.harm.recovery import heal
from rules.harm.scene import Scene
from rules.harm.toggles import Flip, flip
from rules.harm.vitals import Body, State
from rules.harm.wounds import harm
from rules.hyper.switches import Position, Switch, throw


class Damage(msgspec.Struct, frozen=True, tag="damage"):
    """Taken as is, with no armor."""

    amount: int
    pool: Pool = Pool.HEALTH
    lethal: bool = False


class Heal(msgspec.Struct, frozen=True, tag="heal"):
    amount: int
    pool: Pool = Pool.HEALTH


class Impose(msgspec.Struct, frozen=True, tag="impose"):
    kind: Kind
    name: str = ""
    """A custom condition's name, or in a fight, the id of whoever has the hold."""
    shift: int = 0
    turns: int | None = None


class Lift(msgspec.Struct, frozen=True, tag="lift"):
    kind: Kind
    name: str = ""


Treatment = Damage | Heal | Impose | Lift | Switch | Flip


def needs_judge(treatment: Treatment, body: Body) -> bool:
    """Life and death are the Judge's call, and so is waiving the price of a rank conditional."""
    if isinstance(treatment, Switch):
        return treatment.to is Position.RESTORE
    if isinstance(treatment, Heal):
        return (
            pool_in(body.edition, treatment.pool) is Pool.HEALTH
            and body.vitals.state is State.DYING
        )
    if not isinstance(treatment, Impose | Lift):
        return False
    if (mark := state_meant(body, treatment.kind, treatment.name)) and mark.hostile:
        return True
    reserved = treatment.kind in (Kind.DEAD, Kind.SURGING, Kind.SPENT, Kind.DODGING)
    return reserved or body.vitals.state in (State.DYING, State.DEAD)


def treat(scene: Scene, body: Body, treatment: Treatment) -> None:
    match treatment:
        case Damage(amount, pool, lethal):
            if body.vitals.state is State.DEAD:
                raise RuleError(f"{body.who.name} is dead.")
            scene.events.append(HealthChanged(body.who, False, amount, pool_in(body.edition, pool)))
            harm(scene, body, amount, pool, lethal=lethal)
        case Heal(amount, pool):
            heal(scene, body, amount, pool)
        case Impose(kind, name, shift, turns):
            impose(scene, body, kind, name=name, shift=shift, turns=turns)
        case Lift(kind, name):
            lift(scene, body, kind, name=name)
        case Switch():
            throw(scene, body, treatment)
        case Flip():
            flip(scene, body, treatment)
