"""A body's switches, as a page or the API shows them."""

from dataclasses import dataclass

from rules.harm.prices import charges_left
from rules.harm.toggles import is_on
from rules.harm.vitals import Body, State
from rules.hyper.exhaustive import would_burn_out
from rules.hyper.state import power_in
from rules.mechanics import Restriction, Toggle
from rules.ready import Ready
from rules.wording import counted

UNNAMED = "Active"
"""A new switch's state, until its owner names it. Its power's name then says more."""


@dataclass(frozen=True)
class SwitchLine:
    id: str
    item: str
    """The id of its power or gear."""
    power: str
    state: str
    label: str
    """The power's name, or the state's where the power does other things too."""
    on: bool
    note: str
    """Why it cannot be thrown, or what is left of it."""
    stuck: bool
    burns_out: bool


def switches_of(body: Body) -> list[SwitchLine]:
    return [_line(body, toggle) for toggle in body.profile.kit.toggles]


def _line(body: Body, toggle: Ready[Toggle]) -> SwitchLine:
    kit, on = body.profile.kit, is_on(body, toggle)
    uses = (use for use in kit.uses if not use.rule.stunt)
    items = [each.item for each in kit.toggles] + [use.item for use in uses]
    items += (weapon.item for weapon in body.profile.weapons)
    alone = items.count(toggle.item) == 1 or toggle.rule.state.name == UNNAMED
    left, power = charges_left(body, toggle.item), power_in(body.profile.build, toggle.item)
    always = kit.limit(toggle.item, Restriction.ALWAYS_ON) is not None
    return SwitchLine(
        id=toggle.id,
        item=toggle.item,
        power=toggle.source,
        state=toggle.rule.state.name,
        label=toggle.source if alone else toggle.rule.state.name,
        on=on,
        note="Always on" if always else "" if left is None else f"{counted(left, 'use')} left",
        stuck=always or (left == 0 and not on) or body.vitals.state is State.DEAD,
        burns_out=not on and power is not None and would_burn_out(body, power),
    )
