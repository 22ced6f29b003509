"""Switching a power on or off for oneself, from a sheet or from the tracker."""

import msgspec

from rules.errors import RuleError
from rules.feats import prepare
from rules.harm.events import Fizzled
from rules.harm.prices import pay, used_up
from rules.harm.scene import Scene
from rules.harm.states import set_toggle
from rules.harm.vitals import Body, State
from rules.hyper.exhaustive import check_use, exert, is_exhausting, strained
from rules.hyper.state import power_in
from rules.mechanics import Restriction, Toggle
from rules.ready import Ready
from rules.tries import Rolled


class Flip(msgspec.Struct, frozen=True, tag="flip", omit_defaults=True):
    power: str
    """A toggle's id, or the name of its state or of its power."""
    on: bool
    burn_out: bool = False
    """Confirms the use that burns a hyperexhaustive power out."""


def find_toggle(body: Body, key: str) -> Ready[Toggle] | None:
    wanted = key.casefold()
    for toggle in body.profile.kit.toggles:
        if key in (toggle.id, toggle.item):
            return toggle
        if wanted in (toggle.source.casefold(), toggle.rule.state.name.casefold()):
            return toggle
    return None


def is_on(body: Body, toggle: Ready[Toggle]) -> bool:
    return toggle.id in body.profile.kit.switched_on


def active_toggles(body: Body) -> list[Ready[Toggle]]:
    return [toggle for toggle in body.profile.kit.toggles if is_on(body, toggle)]


def flip(scene: Scene, body: Body, wish: Flip) -> None:
    name, toggle = body.who.name, find_toggle(body, wish.power)
    if toggle is None:
        raise RuleError(f"{name} has no such power to switch just now.", field="power")
    if body.vitals.state is State.DEAD:
        raise RuleError(f"{name} is dead.")
    if is_on(body, toggle) is wish.on:
        raise RuleError(f"{toggle.source} is already {'on' if wish.on else 'off'}.", field="on")
    if body.profile.kit.limit(toggle.item, Restriction.ALWAYS_ON):
        raise RuleError(f"{toggle.source} is always on.", field="on")
    if not wish.on or _comes_on(scene, body, toggle, wish):
        for rival in active_toggles(body) if wish.on and toggle.rule.group else ():
            if rival.rule.group == toggle.rule.group:
                set_toggle(scene, body, rival, False)
        set_toggle(scene, body, toggle, wish.on)


def _comes_on(scene: Scene, body: Body, toggle: Ready[Toggle], wish: Flip) -> bool:
    if toggle.rule.state.kept_up and not body.able:
        raise RuleError(f"{body.who.name} is in no state to keep {toggle.source} up.")
    if reason := used_up(body, toggle.item, toggle.source, scene.options):
        raise RuleError(reason, field="power")
    if not pay(scene, body, toggle.item):
        scene.events.append(Fizzled(body.who, toggle.source))
        return False
    power = power_in(body.profile.build, toggle.item)
    if power is None or not is_exhausting(power):
        return True
    check_use(body, power, scene.edition, burn_out=wish.burn_out)
    roll = scene.roll(
        "power", strained(prepare(power.rank, edition=scene.edition), body, power, scene.edition)
    )
    scene.events.append(Rolled(body.who, None, power.name, "", roll.success, roll))
    exert(scene, body, power)
    return roll.success
