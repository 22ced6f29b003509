"""What the action panel offers a combatant, with everything defaulted so that one tap rolls."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace

from campaigns.seats import Seat
from combat.access import commands, player_of
from combat.order_view import name_for, unit_name
from combat.table import Table
from combat.tracker.aiming import FACES_IN_VIEW, Aiming
from combat.tracker.aiming import opponents as opponents
from combat.tracker.controls import Offer, Preview
from combat.tracker.controls import Option as Option
from combat.tracker.defaults import Defaults
from combat.tracker.dice_slots import DiceSlots, slots_for
from combat.tracker.offers import offer_for, power_rolls
from combat.tracker.powers_at_hand import PowersAtHand, powers_at_hand
from combat.tracker.preview import preview_of
from combat.tracker.scene_offers import scene_offer, things_to_hit
from combat.tracker.tiles import Tiles, arrange, dodge_tiles, free_tiles
from combat.tracker.witnessed import Witnessed
from rules.combat.acting import obstacle
from rules.combat.actions import Act
from rules.combat.moves import (
    AID,
    BREAK_FREE,
    DODGE,
    EXTRA_ATTACKS,
    FEAT,
    Move,
    common_moves,
    own_ways_out,
    pressing_moves,
    sheet_moves,
)
from rules.combat.order import Unit, has_action, up_now
from rules.combat.props import Thing
from rules.combat.scene.deeds import openings
from rules.combat.state import Fight, Fighter, Phase
from rules.karma import HOLDING_BACK, STAKE
from rules.mechanics import Flag
from rules.stats import ABILITIES, HALVES

EVERY_OPPONENT = "*"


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
    tiles: Tiles | None = None
    foes: list[Option] = field(default_factory=list)
    is_up: bool = False
    in_vain: bool = False
    """Its default cannot reach, and there is no getting nearer."""
    idle: bool = False
    """There is nothing to do, so no tile is chosen and the main button waits."""


def panel_for(seat: Seat, table: Table, unit: Unit, *, place: str = "act") -> Panel:
    unit = sorted(unit, key=lambda fighter: not _drives(table.fight, fighter))
    fight, actor, public = table.fight, unit[0], not seat.is_judge
    own_will = commands(seat, table, actor)
    pressing = [m for m in pressing_moves(fight, actor) if own_will or not _defies(actor, m)]
    apart = (DODGE, EXTRA_ATTACKS) if fight.phase is Phase.DECLARE else (DODGE,)
    own, common = sheet_moves(actor), [m for m in common_moves(actor) if m not in apart]
    moves = [*pressing, *own, *common]
    foes = opponents(fight, actor)
    scene = openings(fight, actor)
    deeds, seen = [o.move for o in scene], Witnessed(seat, table)
    usual = Defaults(table, unit, foes, pressing, own, common, public, deeds, seen)
    move, chosen = usual.move, usual.targets
    aiming = Aiming(seat, table, unit, foes, chosen)
    offers = {m.id: offer_for(aiming, m, chosen=m is move, own=m in own) for m in moves}
    offers |= {o.move.id: scene_offer(aiming, o, chosen=o.move is move) for o in scene}
    rolls = power_rolls(aiming, own) if own_will else []
    powers = powers_at_hand(seat, table, actor)
    free = free_tiles(powers, group=len(unit) > 1) if fight.phase is not Phase.DECLARE else []
    free += dodge_tiles(table, unit)
    tiles = arrange(actor, [*offers.values(), *rolls], pressing, free)
    thing = _declared_thing(fight, actor)
    targets, more_targets = _targets(aiming, thing)
    traits = _traits(fight, actor, powers=own_will)
    act = act_offered(unit, offers[move.id], [thing] if thing else chosen, traits[0].value)
    preview = preview_of(seat, table, act, approach=True)
    can_spend = own_will and len(unit) == 1 and actor.purse.balance >= STAKE
    declared = actor.turn.declared
    may_wait = fight.phase is Phase.ACT and has_action(fight, actor)
    idle = may_wait and move is FEAT and not (declared and declared.move == FEAT.id)
    if idle:
        tiles = replace(tiles, front=[replace(offer, chosen=False) for offer in tiles.front])
    owner = player_of(table, actor)
    awaited = owner and not seat.is_user(owner.pk) and actor in up_now(fight, public=True)
    return Panel(
        id=f"{place}-{actor.id}-{fight.turn}-{actor.turn.acted}{actor.turn.haste or ''}",
        actors=",".join(act.actors),
        name=unit_name(table, unit, public=public),
        side=fight.side_of(actor),
        is_group=len(unit) > 1,
        body=actor,
        moves=tiles.front,
        more_moves=tiles.more,
        tiles=tiles,
        targets=targets,
        more_targets=more_targets,
        foes=[Option(foe.id, name_for(foe, public=public)) for foe in foes],
        patients=list(offers[AID.id].pickers[0].options) if AID in pressing else [],
        edges=preview.edges,
        throwers=[
            Option(f.id, name_for(f, public=public))
            for f in aiming.others
            if fight.allied(f, actor) and f.standing and not (public and f.who.veiled)
        ],
        traits=traits,
        karma=actor.purse.balance if can_spend and not actor.who.hidden else None,
        player=owner.username if owner and awaited else "",
        obstacle=obstacle(fight, actor, None, by_judge=seat.is_judge),
        may_wait=may_wait,
        idle=idle,
        holding=actor.turn.holding,
        declared=declared is not None,
        rolled_for_extra=actor.turn.rolled_for_extra,
        declared_note=declared.note if declared else "",
        preview=preview,
        dice=slots_for(seat, fight, act),
        powers=powers,
        may_hold_back=can_spend and actor.purse.balance >= HOLDING_BACK,
        controlled=actor.has(Flag.CONTROLLED),
        lurker=None if foes else next(_lurkers(aiming), None),
        act=act,
        in_vain=usual.out_of_reach and not preview.may_move,
        is_up=actor in up_now(fight, public=True),
        the_judges=is_the_judges(table, unit),
    )


def is_the_judges(table: Table, unit: Unit) -> bool:
    """NPCs whom no player plays, by right or through a hero's power."""
    return all(fighter.is_npc and player_of(table, fighter) is None for fighter in unit)


def _drives(fight: Fight, fighter: Fighter) -> bool:
    thing = fight.vehicle_of(fighter.id)
    return bool(thing and thing.vehicle and thing.vehicle.driver == fighter.id)


def _declared_thing(fight: Fight, actor: Fighter) -> Thing | None:
    declared = None if actor.turn.acted else actor.turn.declared
    return next((t for t in fight.in_play(Thing) if declared and t.id == declared.target), None)


def _targets(aiming: Aiming, thing: Thing | None) -> tuple[list[Option], list[Option]]:
    """Things take the places that the foes leave free."""
    shown, rest = _people(aiming, [] if thing else aiming.usual)
    things = things_to_hit(aiming, thing.id if thing else "")
    room = max(FACES_IN_VIEW - len(shown), bool(thing))
    return [*shown, *things[:room]], [*things[room:], *rest]


def _people(aiming: Aiming, usual: list[Fighter]) -> tuple[list[Option], list[Option]]:
    foes = aiming.foes
    if not len(aiming.unit) > 1 < len(foes):
        shown, rest = aiming.faces(foes, usual)
        return list(shown), list(rest)
    several = len(usual) > 1
    some = several and len(usual) < len(foes)
    over = ",".join(foe.id for foe in usual) if some else EVERY_OPPONENT
    spread = Option(over, "Spread out", several, f"over {len(usual if some else foes)}")
    shown, rest = aiming.faces(foes, [] if several else usual)
    return [spread, *shown], list(rest)


def _lurkers(aiming: Aiming) -> Iterator[Option]:
    for other in aiming.others:
        if other.who.hidden and other.standing and aiming.fight.opposed(aiming.actor, other):
            yield Option(other.id, other.who.name)


def _defies(actor: Fighter, move: Move) -> bool:
    """A controller is not offered the move that would end their control."""
    return move is BREAK_FREE and all(mark.has(Flag.CONTROLLED) for mark in own_ways_out(actor))


def split_move(value: str) -> tuple[str, str]:
    """The tile of a power's own roll names both the move and the power."""
    move, _, power = value.partition(":")
    return (move, power) if move == FEAT.id else (value, "")


def act_offered(unit: Unit, offer: Offer, foes: Sequence[Fighter | Thing], trait: str = "") -> Act:
    """What the panel posts if nothing on it is changed."""
    picked = {picker.field: picker.chosen for picker in offer.pickers if picker.chosen}
    targets = picked.get("target", ()) if offer.aims_itself else tuple(foe.id for foe in foes)
    move, power = split_move(offer.value)
    return Act(
        actors=tuple(fighter.id for fighter in unit),
        move=move,
        targets=tuple(filter(None, ",".join(targets).split(","))),
        places=tuple(filter(None, picked.get("places", ()))),
        choice=picked.get("choice", ("",))[0],
        trait=power or trait,
    )


def _traits(fight: Fight, actor: Fighter, *, powers: bool) -> list[Option]:
    build = actor.profile.build
    stats = [s for p in ABILITIES for s in ((p, *HALVES[p]) if build.is_split(p) else (p,))]
    return [
        *(Option(power.id, power.name) for power in build.powers if powers),
        *(Option(stat, fight.edition.full_name(stat)) for stat in stats),
    ]
