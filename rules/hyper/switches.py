"""What a player or the Judge does to a rank conditional by hand."""

from enum import StrEnum

import msgspec

from rules.errors import RuleError
from rules.harm.scene import Scene
from rules.harm.vitals import Body
from rules.hyper import exhaustive, kinetic
from rules.hyper.state import power_in
from rules.stats import Stat


class Position(StrEnum):
    ON = "on"
    OFF = "off"
    RESTORE = "restore"


class Switch(msgspec.Struct, frozen=True, tag="switch"):
    trait: str
    """A stat, or a power's id."""
    to: Position


def throw(scene: Scene, body: Body, switch: Switch) -> None:
    if switch.to is Position.ON:
        kinetic.switch_on(scene, body, switch.trait)
    elif switch.to is Position.OFF:
        kinetic.switch_off(scene, body, switch.trait)
    elif switch.trait == Stat.ENDURANCE:
        exhaustive.restore_endurance(scene, body)
    elif power := power_in(body.usual.build, switch.trait):
        exhaustive.restore(scene, body, power)
    else:
        raise RuleError(f"{body.who.name} has no such power.", field="trait")
