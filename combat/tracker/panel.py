"""What the action panel offers a combatant, with everything defaulted so that one tap rolls."""

from dataclasses import dataclass

from campaigns.seats import Seat
from combat.maps.ranges import how_far, reaches
from combat.order_view import name_for, unit_name
from combat.table import Table
from combat.tracker.dice_slots import DiceSlots, slots_for
from combat.tracker.preview import Preview, preview_of
from rules.combat.acting import obstacle
from rules.combat.actions import Act
from rules.combat.blow import optional_edges
from rules.combat.moves import AID, ESCAPE, Move, can_aid, common_moves, pressing_moves, sheet_moves
from rules.combat.order import Unit, has_action, in_view, up_now
from rules.combat.state import Fight, Fighter, Phase
from rules.harm.vitals import State
from rules.karma import STAKE
from rules.stats import ABILITIES, HALVES
from rules.wording import shift_text

EVERY_OPPONENT = "*"
_SHEET_MOVES_UP_FRONT = 4
_MANEUVERS_UP_FRONT = 2


@dataclass(frozen=True)
class Option:
    value: str
    label: str
    chosen: bool = False


@dataclass(frozen=True)
class Panel:
    id: str
    actors: str
    name: str
    side: str
    is_group: bool
    body: Fighter
    moves: list[Option]
    more_moves: list[Option]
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


def opponents(fight: Fight, actor: Fighter) -> list[Fighter]:
    """Those who are worth attacking, and whom the actor can be seen to attack."""
    return [
        fighter
        for fighter in in_view(fight, public=True)
        if fighter.side is not actor.side and fighter.conscious and not fighter.withdrawn
    ]


def panel_for(seat: Seat, table: Table, unit: Unit, *, place: str = "act") -> Panel:
    fight, actor, public = table.fight, unit[0], not seat.is_judge
    pressing, own, common = pressing_moves(fight, actor), sheet_moves(actor), common_moves(actor)
    moves = [*pressing, *own, *common]
    foes = opponents(fight, actor)
    chosen = _usual_targets(fight, unit, foes)
    move = AID if AID in pressing and not foes else _usual_move(actor, moves)
    if chosen and move in own and move.hurts and not actor.turn.declared:
        reaching = (m for m in (move, *own) if m.hurts and reaches(table, actor, m, chosen[0]))
        move = next(reaching, move)
    up_front = [move, *pressing, *own[:_SHEET_MOVES_UP_FRONT], *common[:_MANEUVERS_UP_FRONT]]
    up_front += (m for m in common if m.stance and not actor.turn.attacked)
    if actor.fully_held:
        up_front = [m for m in up_front if m is move or m is ESCAPE or m.is_power]
    move_options = [(m in up_front, Option(m.id, _label(m), m is move)) for m in moves]

    others = [fighter for fighter in in_view(fight, public=public) if fighter not in unit]
    dying = [f for f in others if can_aid(actor, f) and not f.who.hidden]
    patient = _usual_targets(fight, [actor], dying)

    def option(fighter: Fighter, picked: list[Fighter]) -> Option:
        note = " (dying)" if fighter.vitals.state is State.DYING else ""
        note += how_far(table, unit, fighter)
        return Option(fighter.id, name_for(fighter, public=public) + note, picked == [fighter])

    spread = (
        [Option(EVERY_OPPONENT, "Spread out", len(chosen) > 1)] if len(unit) > 1 < len(foes) else []
    )
    traits = _traits(fight, actor)
    act = Act(
        actors=tuple(fighter.id for fighter in unit),
        move=move.id,
        targets=tuple(fighter.id for fighter in (patient if move is AID else chosen)),
        trait=traits[0].value,
    )
    edges = {edge.id: edge for m in moves for edge in optional_edges(actor, m)}
    can_spend = len(unit) == 1 and actor.purse.balance >= STAKE and not actor.who.hidden
    declared = actor.turn.declared
    owner = table.rows[actor.id].character.owner
    awaited = owner and not seat.is_user(owner.pk) and actor in up_now(fight, public=True)
    return Panel(
        id=f"{place}-{actor.id}-{fight.turn}-{actor.turn.acted}",
        actors=",".join(act.actors),
        name=unit_name(table, unit, public=public),
        side=actor.side,
        is_group=len(unit) > 1,
        body=actor,
        moves=[option for front, option in move_options if front],
        more_moves=[option for front, option in move_options if not front],
        targets=[*spread, *(option(foe, chosen) for foe in foes)],
        more_targets=[
            option(f, chosen) for f in others if f not in foes and f.vitals.state is not State.DEAD
        ],
        patients=[option(f, patient) for f in dying],
        edges=[Option(key, f"{shift_text(e.shift)} {e.bonus.note}") for key, e in edges.items()],
        throwers=[
            Option(f.id, name_for(f, public=public))
            for f in others
            if f.side is actor.side and f.standing and not (public and f.who.veiled)
        ],
        traits=traits,
        karma=actor.purse.balance if can_spend else None,
        player=owner.username if owner and awaited else "",
        obstacle=obstacle(fight, actor, None, by_judge=seat.is_judge),
        may_wait=fight.phase is Phase.ACT and has_action(fight, actor),
        holding=actor.turn.holding,
        declared=declared is not None,
        rolled_for_extra=actor.turn.rolled_for_extra,
        declared_note=declared.note if declared else "",
        preview=preview_of(seat, table, act),
        dice=slots_for(seat, fight, act),
    )


def _label(move: Move) -> str:
    if move.hurts and move.weapon and move.id not in ("charge", "throw"):
        return f"{move.name} {move.weapon.damage}"
    return move.name


def _usual_move(actor: Fighter, moves: list[Move]) -> Move:
    """What was declared, or else what was done last, or else the hardest attack."""
    declared = actor.turn.declared if not actor.turn.acted else None
    wanted = [declared.move if declared else "", ESCAPE.id if actor.fully_held else ""]
    by_id = {move.id: move for move in moves}
    last = by_id.get(actor.last.move) if actor.last else None
    if last and last.id == "grapple":
        wanted.append("squeeze")
    if last and last.is_attack and last.id != "resisted":
        wanted.append(last.id)
    return next((by_id[key] for key in wanted if key in by_id), by_id[sheet_moves(actor)[0].id])


def _usual_targets(fight: Fight, unit: Unit, open_to: list[Fighter]) -> list[Fighter]:
    """The declared or last target; once that one is down, the next of the same group."""
    actor = unit[0]
    remembered = (actor.turn.declared if not actor.turn.acted else None) or actor.last
    earlier = [
        fight.fighters[key]
        for key in (remembered.target.split(",") if remembered else ())
        if key in fight.fighters and not fight.fighters[key].who.hidden
    ]
    if len(unit) > 1 and (len(earlier) != 1 or earlier[0] not in open_to):
        return open_to
    same = [f for f in open_to if f in earlier]
    mates = [f for f in open_to if f.group and any(f.group == old.group for old in earlier)]
    return (same or mates or open_to)[:1]


def _traits(fight: Fight, actor: Fighter) -> list[Option]:
    build = actor.profile.build
    stats = [s for p in ABILITIES for s in ((p, *HALVES[p]) if build.is_split(p) else (p,))]
    return [
        *(Option(power.id, power.name) for power in build.powers),
        *(Option(stat, fight.edition.full_name(stat)) for stat in stats),
    ]
