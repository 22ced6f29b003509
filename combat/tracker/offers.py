"""A move's button: its name, and a few words on what it does."""

from combat.tracker.aiming import Aiming, aims_itself
from combat.tracker.controls import Offer
from rules.combat.actions import Act
from rules.combat.allowing import UNTARGETED, hindrance
from rules.combat.freeing import state_chosen
from rules.combat.moves import AID, BREAK_FREE, FEAT, Move, Special, move_for, own_ways_out
from rules.combat.restraints import karma_price
from rules.combat.state import Fight, Fighter
from rules.harm.marks import Mark
from rules.harm.prices import charges_left, shots_left
from rules.mechanics import Aim, Ask, Bring, Spread
from rules.ranks import rank_of

_SPREADS = {
    Spread.BURST: "up to three",
    Spread.AREA: "an area",
    Spread.AROUND: "all around",
    Spread.CHOSEN: "several",
}
_AIMS = {Aim.SELF: "on self", Aim.FRIEND: "a friend", Aim.SELF_OR_FRIEND: "self or friend"}
_BARE_HANDS = ("punch", "kick")
_DEEDS: dict[str, str] = {
    Special.AID: "Help them",
    Special.EVADE: "Evade this turn",
    Special.BLOCK: "Block this turn",
    Special.FREE_ANOTHER: "Free them",
    Special.FLEE: "Flee the fight",
    Special.RELOAD: "Reload",
}


def deed_of(actor: Fighter, act: Act) -> str:
    """What the main button says."""
    move, group = move_for(actor, act), len(act.actors) > 1
    if move.learning:
        return f"Try it for {karma_price(actor, move)} Karma"
    if move is BREAK_FREE and (marks := own_ways_out(actor)):
        return _remedy(state_chosen(marks, act))
    if move.id in _DEEDS:
        return _DEEDS[move.id]
    if move.use and not move.weapon and not (move.is_attack and _is_rolled(move)):
        return f"Use {move.name}"
    return "Roll all" if group else "Roll"


def _remedy(mark: Mark) -> str:
    return (mark.state and mark.state.remedy) or BREAK_FREE.name


def offer_for(aiming: Aiming, move: Move, *, chosen: bool, own: bool) -> Offer:
    fight, actor = aiming.fight, aiming.actor
    name = move.name
    if move.id == Special.BREAK_FREE and len(marks := own_ways_out(actor)) == 1:
        name = _remedy(marks[0])
    if move.id in _BARE_HANDS and move.weapon:
        name, own = f"{name} {move.weapon.damage}", False
    return Offer(
        value=move.id,
        label=name,
        chosen=chosen,
        detail=_detail(fight, actor, move) if own else "",
        pickers=aiming.pickers(move),
        aims_itself=aims_itself(move),
        rolled=_is_rolled(move),
        barred=bool(hindrance(fight, actor, move)),
    )


def _is_rolled(move: Move) -> bool:
    """Whether a shift, or Karma, could change anything."""
    if move.use:
        return bool(move.weapon or move.threat or move.use.rule.roll or move.learning)
    return move is not AID and (move.id not in UNTARGETED or move.id in (FEAT.id, "break_free"))


def _detail(fight: Fight, actor: Fighter, move: Move) -> str:
    if move.hurts and move.weapon:
        what = f"{move.weapon.damage} {move.weapon.deals}"
    elif source := move.use or move.threat:
        what = rank_of(source.number).label if source.number else ""
    else:
        what = rank_of(move.weapon.damage).label if move.weapon else ""
    whom = _SPREADS.get(move.spread) or (_AIMS.get(move.use.rule.aim) if move.use else "")
    if move.use and move.use.rule.result(Ask, Bring):
        whom = "find out" if move.use.rule.result(Ask) else "an ally"
    stunt = "" if move.stunt is None else "stunt" if move.stunt.mastered else "new stunt"
    left = charges_left(actor, move.item)
    left = shots_left(actor, move.item, fight.options) if left is None else left
    parts = [what, whom, stunt, "" if left is None else f"{left} left"]
    return " · ".join(filter(None, parts)) or "a power"
