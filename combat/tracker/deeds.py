"""What the main button says."""

from combat.order_view import name_for, names_for
from combat.tracker.scene_offers import errand_for
from rules.attack_forms import AttackForm
from rules.combat.actions import Act
from rules.combat.blow import WIDE
from rules.combat.freeing import state_chosen
from rules.combat.initiative import count_chosen
from rules.combat.moves import (
    BREAK_FREE,
    FEAT,
    RESISTED,
    SCENE_MOVES,
    WIELDING,
    Move,
    SceneMove,
    Special,
    move_for,
    own_ways_out,
    sheet_moves,
)
from rules.combat.restraints import karma_price
from rules.combat.scene.vehicles import MANEUVERS
from rules.combat.state import Fight, Fighter
from rules.harm.marks import Mark
from rules.mechanics import Tag
from rules.tries import trait_of

_DEEDS: dict[str, str] = {
    Special.EVADE: "Evade this turn",
    Special.BLOCK: "Block this turn",
    Special.FLEE: "Flee the fight",
    Special.RELOAD: "Reload",
    SceneMove.GET_OUT: "Get out",
    SceneMove.SWERVE: "Shake them off",
}
_VERBS: dict[str, str] = {
    Special.AID: "Help",
    Special.FREE_ANOTHER: "Free",
    Special.SQUEEZE: "Squeeze",
    SceneMove.RESCUE: "Rescue",
    SceneMove.HOSTAGE: "Seize",
    SceneMove.GUARD: "Step in front of",
    SceneMove.COVER: "Take cover behind",
    SceneMove.LIFT: "Hold up",
    SceneMove.BOARD: "Get in",
    AttackForm.BLUNT: "Strike",
    AttackForm.EDGED: "Slash",
    AttackForm.SHOOTING: "Shoot",
    AttackForm.ENERGY: "Blast",
    AttackForm.FORCE: "Blast",
    AttackForm.EDGED_THROW: "Throw at",
    AttackForm.BLUNT_THROW: "Throw at",
    AttackForm.CHARGE: "Charge",
    AttackForm.GRAPPLE: "Grapple",
    AttackForm.GRAB: "Grab from",
    AttackForm.ESCAPE: "Escape from",
}


def remedy_for(mark: Mark) -> str:
    return (mark.state and mark.state.remedy) or BREAK_FREE.name


def deed_of(fight: Fight, act: Act, *, public: bool, moving: bool = False) -> str:
    """`Blast Bilgewater`, `Move in and punch Thug 2`, or for a group, `Roll all: shoot Rivet`."""
    actor = fight.fighter(act.actors[0])
    move = move_for(actor, act)
    deed = _deed(fight, actor, act, move, public=public)
    if not move.learning and (price := karma_price(actor, move)):
        deed += f" for {price} Karma"
    opening = ("Roll all: " if len(act.actors) > 1 else "") + ("move in and " if moving else "")
    deed = opening + deed[0].lower() + deed[1:] if opening else deed
    return deed[0].upper() + deed[1:]


def _deed(fight: Fight, actor: Fighter, act: Act, move: Move, *, public: bool) -> str:
    if move.learning:
        return f"Try it for {karma_price(actor, move)} Karma"
    if move is BREAK_FREE:
        marks = own_ways_out(actor)
        return remedy_for(state_chosen(marks, act)) if marks else move.name
    if move.id == Special.EXTRA_ATTACKS:
        return f"Try for {count_chosen(actor, act.choice)} attacks"
    if move.id in _DEEDS:
        return _DEEDS[move.id]
    if move is FEAT:
        trait = trait_of(actor, act.trait)
        return f"Roll {fight.edition.full_name(trait.stat) if trait.stat else trait.power_name}"
    whom = whom_of(fight, act, actor, move, public=public)
    if move.id in SCENE_MOVES:
        return _in_the_scene(fight, act, move, whom)
    verb = _verb(move)
    if verb and whom and not _shares_its_verb(actor, move):
        return f"{verb} {whom}"
    name = "the power" if move.id == RESISTED.id else move.name
    return f"Use {name} {'at' if act.places else 'on'} {whom}" if whom else f"Use {name}"


def _in_the_scene(fight: Fight, act: Act, move: Move, whom: str) -> str:
    if move.id == SceneMove.DRIVE:
        how = next((text for key, text in MANEUVERS.items() if key == act.choice), "Drive on")
        return f"{how} to {whom}" if whom else how
    if move.id == SceneMove.RAM:
        return f"Ram {whom}"
    if move.id in WIELDING:
        return f"{'Throw' if move.id == SceneMove.HURL else 'Swing'} {move.name} at {whom}"
    if move.id in _VERBS:
        return f"{_VERBS[move.id]} {whom}"
    return errand_for(fight.props[act.prop]) if whom and act.prop else move.name


def _verb(move: Move) -> str:
    weapon = move.weapon
    if weapon is None or move.use or move.threat or move.spread in WIDE:
        return _VERBS.get(move.id, "")
    return move.name if Tag.UNARMED in weapon.tags and "." not in move.id else _VERBS[weapon.form]


def _shares_its_verb(actor: Fighter, move: Move) -> bool:
    """With another power, so that only its name tells them apart."""
    others = (m for m in sheet_moves(actor) if m.is_power and m.item != move.item and not m.stunt)
    return move.is_power and _verb(move) in map(_verb, others)


def whom_of(fight: Fight, act: Act, actor: Fighter, move: Move, *, public: bool) -> str:
    keys = act.targets
    if move.weapon and move.weapon.form is AttackForm.ESCAPE:
        keys = (actor.hold.by,) if actor.hold else ()
    elif move.id == Special.SQUEEZE:
        keys = tuple(victim.id for victim in fight.held_by(actor)[:1])
    elif act.places:
        return ", ".join(act.places)
    elif prop := fight.props.get(act.prop):
        return "" if prop.hidden else prop.name
    targets = [fight.fighters[key] for key in keys if key in fight.fighters and key != actor.id]
    if len({each.group or each.id for each in targets}) == 1 and not move.is_attack:
        return str(names_for(targets, public=public))
    if len(targets) > 1:
        return f"{len(targets)} targets"
    return name_for(targets[0], public=public) if targets else ""
