"""A move's tile: its name, and a few words on what it does."""

from characters.faces import icon_for_action, icon_for_power
from combat.tracker.aiming import Aiming, aims_itself
from combat.tracker.controls import Offer
from combat.tracker.deeds import remedy_for
from rules.build import Power
from rules.combat.allowing import UNTARGETED, hindrance
from rules.combat.moves import AID, FEAT, Move, Special, own_ways_out
from rules.combat.state import Fight, Fighter
from rules.harm.prices import charges_left, shots_left
from rules.mechanics import (
    Aim,
    Ask,
    Bonus,
    Bring,
    Healing,
    Immunity,
    InitiativeBonus,
    Protection,
    Spread,
    StandIn,
    Ward,
)
from rules.ranks import rank_of

_SPREADS = {
    Spread.BURST: "up to three",
    Spread.AREA: "an area",
    Spread.AROUND: "all around",
    Spread.CHOSEN: "several",
}
_AIMS = {Aim.SELF: "on self", Aim.FRIEND: "a friend", Aim.SELF_OR_FRIEND: "self or friend"}
_PLAIN: dict[str, str] = {
    Special.AID: "to the dying",
    Special.EVADE: "melee attacks",
    Special.BLOCK: "with Strength",
    Special.EXTRA_ATTACKS: "a gamble",
    Special.FEAT: "any roll",
    Special.RESISTED: "improvised",
}
_ROLLED = (Special.FEAT, Special.BREAK_FREE, Special.EXTRA_ATTACKS)
_PASSIVE = (Bonus, Protection, Immunity, Ward, Healing, StandIn, InitiativeBonus)


def offer_for(aiming: Aiming, move: Move, *, chosen: bool, own: bool) -> Offer:
    fight, actor = aiming.fight, aiming.actor
    name = move.name
    if move.id == Special.BREAK_FREE and len(marks := own_ways_out(actor)) == 1:
        name = remedy_for(marks[0])
    return Offer(
        value=move.id,
        label=name,
        chosen=chosen,
        detail=_detail(fight, actor, move) if own or move.hurts else _plain(actor, move),
        icon=icon_for_action(move, actor.profile.build),
        source=move.item if own and "." in move.id else "",
        pickers=aiming.pickers(move),
        aims_itself=aims_itself(move),
        rolled=_is_rolled(move),
        barred=bool(hindrance(fight, actor, move)),
    )


def _plain(actor: Fighter, move: Move) -> str:
    one_foe = move.id == Special.EVADE and actor.edition.evades_one_foe
    return "one foe in melee" if one_foe else _PLAIN.get(move.id, "")


def power_rolls(aiming: Aiming, own: list[Move]) -> list[Offer]:
    """A power with no move and no switch, such as Flight, is used by rolling its rank."""
    actor, kit = aiming.actor, aiming.actor.profile.kit
    served = {move.item for move in own} | {each.item for each in kit.toggles}
    served |= {each.item for each in kit.forms}
    return [
        Offer(
            value=f"{FEAT.id}:{power.id}",
            label=power.name,
            detail=power.rank.label,
            icon=icon_for_power(power),
            # One that only ever works by itself need not be in view.
            source="" if _is_passive(power) else power.id,
            aims_itself=True,
            barred=bool(hindrance(aiming.fight, actor, FEAT)),
        )
        for power in actor.profile.build.powers
        if power.id not in served and power.id not in kit.dormant and not power.rankless
    ]


def _is_passive(power: Power) -> bool:
    return bool(power.mechanics) and all(isinstance(rule, _PASSIVE) for rule in power.mechanics)


def _is_rolled(move: Move) -> bool:
    """Whether a shift, or Karma, could change anything."""
    if move.use:
        return bool(move.weapon or move.threat or move.use.rule.roll or move.learning)
    return move is not AID and (move.id not in UNTARGETED or move.id in _ROLLED)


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
    parts = [
        *((what, whom) if move.hurts else (whom, what)),
        stunt,
        "" if left is None else f"{left} left",
    ]
    return " · ".join(filter(None, parts)) or "a power"
