"""What the main button says."""

from combat.order_view import name_for
from rules.attack_forms import AttackForm
from rules.combat.actions import Act
from rules.combat.blow import WIDE
from rules.combat.freeing import state_chosen
from rules.combat.moves import BREAK_FREE, FEAT, RESISTED, Move, Special, move_for, own_ways_out
from rules.combat.restraints import karma_price
from rules.combat.state import Fight, Fighter
from rules.harm.marks import Mark
from rules.mechanics import Tag
from rules.tries import trait_of

_DEEDS: dict[str, str] = {
    Special.EVADE: "Evade this turn",
    Special.BLOCK: "Block this turn",
    Special.FLEE: "Flee the fight",
    Special.RELOAD: "Reload",
}
_VERBS: dict[str, str] = {
    Special.AID: "Help",
    Special.FREE_ANOTHER: "Free",
    Special.SQUEEZE: "Squeeze",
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
    deed = _deed(fight, actor, act, move_for(actor, act), public=public)
    opening = ("Roll all: " if len(act.actors) > 1 else "") + ("move in and " if moving else "")
    deed = opening + deed[0].lower() + deed[1:] if opening else deed
    return deed[0].upper() + deed[1:]


def _deed(fight: Fight, actor: Fighter, act: Act, move: Move, *, public: bool) -> str:
    if move.learning:
        return f"Try it for {karma_price(actor, move)} Karma"
    if move is BREAK_FREE:
        marks = own_ways_out(actor)
        return remedy_for(state_chosen(marks, act)) if marks else move.name
    if move.id in _DEEDS:
        return _DEEDS[move.id]
    if move is FEAT:
        trait = trait_of(actor, act.trait)
        return f"Roll {fight.edition.full_name(trait.stat) if trait.stat else trait.power_name}"
    whom = whom_of(fight, act, actor, move, public=public)
    verb = _verb(move)
    if verb and whom:
        return f"{verb} {whom}"
    name = "the power" if move.id == RESISTED.id else move.name
    return f"Use {name} {'at' if act.places else 'on'} {whom}" if whom else f"Use {name}"


def _verb(move: Move) -> str:
    weapon = move.weapon
    if weapon is None or move.use or move.threat or move.spread in WIDE:
        return _VERBS.get(move.id, "")
    return move.name if Tag.UNARMED in weapon.tags and "." not in move.id else _VERBS[weapon.form]


def whom_of(fight: Fight, act: Act, actor: Fighter, move: Move, *, public: bool) -> str:
    keys = act.targets
    if move.weapon and move.weapon.form is AttackForm.ESCAPE:
        keys = (actor.hold.by,) if actor.hold else ()
    elif move.id == Special.SQUEEZE:
        keys = tuple(victim.id for victim in fight.held_by(actor)[:1])
    elif act.places:
        return ", ".join(act.places)
    targets = [fight.fighters[key] for key in keys if key in fight.fighters and key != actor.id]
    if len(targets) > 1:
        return f"{len(targets)} targets"
    return name_for(targets[0], public=public) if targets else ""
