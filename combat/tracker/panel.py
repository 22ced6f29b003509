"""What the action panel offers a combatant, with everything defaulted so that one tap rolls."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

from campaigns.seats import Seat
from combat.access import commands, player_of
from combat.order_view import name_for, unit_name
from combat.table import Table
from combat.tracker.aiming import Aiming
from combat.tracker.aiming import opponents as opponents
from combat.tracker.controls import Offer, Preview
from combat.tracker.controls import Option as Option
from combat.tracker.defaults import Defaults
from combat.tracker.dice_slots import DiceSlots, slots_for
from combat.tracker.offers import offer_for
from combat.tracker.powers_at_hand import PowersAtHand, powers_at_hand
from combat.tracker.preview import preview_of
from rules.combat.acting import obstacle
from rules.combat.actions import Act
from rules.combat.blow import optional_edges
from rules.combat.moves import (
    AID,
    BREAK_FREE,
    Move,
    common_moves,
    own_ways_out,
    pressing_moves,
    sheet_moves,
)
from rules.combat.order import Unit, has_action, up_now
from rules.combat.state import Fight, Fighter, Phase
from rules.karma import HOLDING_BACK, STAKE
from rules.mechanics import Flag
from rules.stats import ABILITIES, HALVES
from rules.wording import shift_text

EVERY_OPPONENT = "*"
_SHEET_MOVES_UP_FRONT = 7
_MOST_POWERS_UP_FRONT = 9
"""Each power and weapon shows its first move, before any shows its second."""
_MANEUVERS_UP_FRONT = 2


@dataclass(frozen=True)
class Panel:
    id: str
    actors: str
    name: str
    side: str
    is_group: bool
    body: Fighter
    moves: list[Offer]
    more_moves: list[Offer]
    targets: list[Option]
    more_targets: list[Option]
    patients: list[Option]
    edges: list[Option]
    throwers: list[Option]
    traits: list[Option]
    karma: int | None
    player: str
    """Whom the Judge is waiting for, if a player can take this turn."""
    obstacle: str
    may_wait: bool
    holding: bool
    declared: bool
    declared_note: str
    rolled_for_extra: bool
    preview: Preview
    dice: DiceSlots | None = None
    powers: PowersAtHand | None = None
    may_hold_back: bool = False
    controlled: bool = False
    lurker: Option | None = None
    """For the Judge, when the only foes left are hidden."""
    act: Act = field(default_factory=lambda: Act(actors=()))
    """What it posts if nothing on it is changed."""
    the_judges: bool = False


def panel_for(seat: Seat, table: Table, unit: Unit, *, place: str = "act") -> Panel:
    fight, actor, public = table.fight, unit[0], not seat.is_judge
    own_will = commands(seat, table, actor)
    pressing = [m for m in pressing_moves(fight, actor) if own_will or not _defies(actor, m)]
    own, common = sheet_moves(actor), common_moves(actor)
    moves = [*pressing, *own, *common]
    foes = opponents(fight, actor)
    usual = Defaults(table, unit, foes, pressing, own, common, public)
    move, chosen = usual.move, usual.targets
    aiming = Aiming(seat, table, unit, foes, chosen)
    offers = {m.id: offer_for(aiming, m, chosen=m is move, own=m in own) for m in moves}
    up_front = _up_front(actor, offers, pressing, own, common)
    over = ",".join(f.id for f in chosen) if 1 < len(chosen) < len(foes) else EVERY_OPPONENT
    spread = [Option(over, "Spread out", len(chosen) > 1)] if len(unit) > 1 < len(foes) else []
    picked = chosen if len(chosen) == 1 else []
    traits = _traits(fight, actor, powers=own_will)
    act = act_offered(unit, offers[move.id], chosen, traits[0].value)
    edges = {edge.id: edge for m in moves for edge in optional_edges(actor, m)}
    can_spend = own_will and len(unit) == 1 and actor.purse.balance >= STAKE
    declared = actor.turn.declared
    owner = player_of(table, actor)
    awaited = owner and not seat.is_user(owner.pk) and actor in up_now(fight, public=True)
    return Panel(
        id=f"{place}-{actor.id}-{fight.turn}-{actor.turn.acted}",
        actors=",".join(act.actors),
        name=unit_name(table, unit, public=public),
        side=fight.side_of(actor),
        is_group=len(unit) > 1,
        body=actor,
        moves=[offer for key, offer in offers.items() if key in up_front],
        more_moves=[offer for key, offer in offers.items() if key not in up_front],
        targets=[*spread, *(aiming.option(foe, picked) for foe in foes)],
        more_targets=[aiming.option(f, picked) for f in aiming.others if f not in foes],
        patients=list(offers[AID.id].pickers[0].options) if AID in pressing else [],
        edges=[Option(key, f"{shift_text(e.shift)} {e.bonus.note}") for key, e in edges.items()],
        throwers=[
            Option(f.id, name_for(f, public=public))
            for f in aiming.others
            if fight.allied(f, actor) and f.standing and not (public and f.who.veiled)
        ],
        traits=traits,
        karma=actor.purse.balance if can_spend and not actor.who.hidden else None,
        player=owner.username if owner and awaited else "",
        obstacle=obstacle(fight, actor, None, by_judge=seat.is_judge),
        may_wait=fight.phase is Phase.ACT and has_action(fight, actor),
        holding=actor.turn.holding,
        declared=declared is not None,
        rolled_for_extra=actor.turn.rolled_for_extra,
        declared_note=declared.note if declared else "",
        preview=preview_of(seat, table, act),
        dice=slots_for(seat, fight, act),
        powers=powers_at_hand(seat, table, actor),
        may_hold_back=can_spend and actor.purse.balance >= HOLDING_BACK,
        controlled=actor.has(Flag.CONTROLLED),
        lurker=None if foes else next(_lurkers(aiming), None),
        act=act,
        the_judges=is_the_judges(table, unit),
    )


def is_the_judges(table: Table, unit: Unit) -> bool:
    """NPCs whom no player plays, by right or through a hero's power."""
    return all(fighter.is_npc and player_of(table, fighter) is None for fighter in unit)


def _lurkers(aiming: Aiming) -> Iterator[Option]:
    for other in aiming.others:
        if other.who.hidden and other.standing and not aiming.fight.allied(other, aiming.actor):
            yield Option(other.id, other.who.name)


def _defies(actor: Fighter, move: Move) -> bool:
    """A controller is not offered the move that would end their control."""
    return move is BREAK_FREE and all(mark.has(Flag.CONTROLLED) for mark in own_ways_out(actor))


def _up_front(
    actor: Fighter,
    offers: dict[str, Offer],
    pressing: list[Move],
    own: list[Move],
    common: list[Move],
) -> set[str]:
    def usable(moves: Iterable[Move]) -> list[str]:
        return [move.id for move in moves if not offers[move.id].barred]

    firsts: dict[str, str] = {}
    for key in usable(own):
        firsts.setdefault(key.partition(".")[0], key)
    seconds = [key for key in usable(own) if key not in firsts.values()]
    return {
        *(key for key, offer in offers.items() if offer.chosen),
        *usable(pressing),
        *list(firsts.values())[:_MOST_POWERS_UP_FRONT],
        *seconds[: max(_SHEET_MOVES_UP_FRONT - len(firsts), 0)],
        *usable(common[:_MANEUVERS_UP_FRONT]),
        *usable(move for move in common if move.stance and not actor.turn.attacked),
    }


def act_offered(unit: Unit, offer: Offer, foes: list[Fighter], trait: str = "") -> Act:
    """What the panel posts if nothing on it is changed."""
    picked = {picker.field: picker.chosen for picker in offer.pickers if picker.chosen}
    targets = picked.get("target", ()) if offer.aims_itself else tuple(foe.id for foe in foes)
    return Act(
        actors=tuple(fighter.id for fighter in unit),
        move=offer.value,
        targets=tuple(filter(None, targets)),
        places=tuple(filter(None, picked.get("places", ()))),
        choice=picked.get("choice", ("",))[0],
        trait=trait,
    )


def _traits(fight: Fight, actor: Fighter, *, powers: bool) -> list[Option]:
    build = actor.profile.build
    stats = [s for p in ABILITIES for s in ((p, *HALVES[p]) if build.is_split(p) else (p,))]
    return [
        *(Option(power.id, power.name) for power in build.powers if powers),
        *(Option(stat, fight.edition.full_name(stat)) for stat in stats),
    ]
