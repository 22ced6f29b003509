"""What a limitation charges for using a power or a piece of gear."""

from rules.harm.scene import Scene
from rules.harm.vitals import Body
from rules.loans import DAY
from rules.mechanics import Restriction
from rules.options import Options

_UNRELIABLE_UP_TO = 5


def charges_left(body: Body, item: str) -> int | None:
    """None for something that does not run out."""
    limit = body.profile.kit.limit(item, Restriction.CHARGES)
    return max(limit.uses - charges_spent(body, item), 0) if limit else None


def charges_spent(body: Body, item: str) -> int:
    return body.tally(f"charges:{item}")


def refill(body: Body, item: str) -> None:
    body.count(f"charges:{item}", -charges_spent(body, item))


def shots_left(body: Body, item: str, options: Options) -> int | None:
    limit = body.profile.kit.limit(item, Restriction.SHOTS) if options.count_ammunition else None
    return max(limit.uses - body.tally(f"shots:{item}"), 0) if limit else None


def used_up(body: Body, item: str, name: str, options: Options) -> str:
    """Why it cannot be paid for, or ""."""
    if charges_left(body, item) == 0:
        return f"{name} has no uses left."
    if shots_left(body, item, options) == 0:
        return f"{name} is empty. Reloading takes a turn."
    return ""


def pay(scene: Scene, body: Body, item: str) -> bool:
    """Whether it then works."""
    kit = body.profile.kit
    if limit := kit.limit(item, Restriction.CHARGES):
        body.count(f"charges:{item}", 1, scene.now + limit.days * DAY if limit.days else None)
    if shots_left(body, item, scene.options) is not None:
        body.count(f"shots:{item}", for_the_fight=True)
    unreliable = kit.limit(item, Restriction.UNRELIABLE)
    return not unreliable or scene.d10("reliability") > _UNRELIABLE_UP_TO


def reload_all(body: Body) -> None:
    tallies = body.vitals.tallies
    body.vitals.tallies = tuple(t for t in tallies if not t.key.startswith("shots:"))


def has_fired(body: Body) -> bool:
    return any(tally.key.startswith("shots:") for tally in body.vitals.tallies)
