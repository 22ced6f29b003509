"""The moves that bystanders and props open, by name. `scene.deeds` offers and plays them."""

from enum import StrEnum

import msgspec

from rules.attack_forms import AttackForm
from rules.combat.props import Wielded
from rules.mechanics import Spread, Tag
from rules.ranks import rank_of
from rules.weapons import Weapon, form_tags, improvised


class SceneMove(StrEnum):
    RESCUE = "rescue"
    HOSTAGE = "hostage"
    GUARD = "guard"
    HURL = "hurl"
    SWING = "swing"
    COVER = "cover"
    LIFT = "lift"
    END_HAZARD = "end_hazard"
    TASK = "task"
    BOARD = "board"
    GET_OUT = "get_out"
    DRIVE = "drive"
    RAM = "ram"
    SWERVE = "swerve"


WIELDING: dict[str, AttackForm] = {
    SceneMove.HURL: AttackForm.BLUNT_THROW,
    SceneMove.SWING: AttackForm.BLUNT,
    SceneMove.RAM: AttackForm.CHARGE,
}
SCENE_MOVE_NAMES = {
    SceneMove.RESCUE: "Rescue",
    SceneMove.HOSTAGE: "Take a hostage",
    SceneMove.GUARD: "Step in front",
    SceneMove.HURL: "Throw a thing",
    SceneMove.SWING: "Swing a thing",
    SceneMove.COVER: "Take cover",
    SceneMove.LIFT: "Lift as a shield",
    SceneMove.END_HAZARD: "End a hazard",
    SceneMove.TASK: "Stop the countdown",
    SceneMove.BOARD: "Get in",
    SceneMove.GET_OUT: "Get out",
    SceneMove.DRIVE: "Drive",
    SceneMove.RAM: "Ram",
    SceneMove.SWERVE: "Shake them off",
}


def weapon_from(key: str, wielded: Wielded) -> Weapon:
    form, ramming = WIELDING[key], key == SceneMove.RAM
    source = Tag.CHARGE if ramming else Tag.POWER if wielded.by_power else Tag.IMPROVISED_WEAPON
    return msgspec.structs.replace(
        improvised(form, wielded.damage),
        name=wielded.name,
        tags=form_tags(form) | {source},
        range=wielded.range if form.row.ranged or wielded.by_power else None,
        spread=Spread.AREA if wielded.big else Spread.ONE,
        column=rank_of(wielded.damage) if ramming else None,
    )
