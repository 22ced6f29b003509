"""What the map tells an action: each target's range, or the length of a charge."""

from itertools import cycle

from msgspec.structs import replace

from campaigns.errors import Refusal
from combat.maps.board import Board
from combat.table import Table
from rules.attack_forms import AttackForm
from rules.combat.actions import Act
from rules.combat.aiming import aimed
from rules.combat.blow import WIDE
from rules.combat.moves import Move, move_for
from rules.combat.state import Fight, Fighter
from rules.errors import RuleError
from rules.weapons import Weapon
from rules.wording import counted


def measured(table: Table, act: Act, *, public: bool = False) -> Act:
    """The distances go into the action, so a token moved during a question changes nothing.

    So does everyone whom an area takes in: with `public`, only those whom players can see.
    """
    act = aimed(table.fight, act, public=public)
    board, fighters = table.board, table.fight.fighters
    if board is None or act.areas is not None or act.distances:
        return act
    actors = [fighters[key] for key in dict.fromkeys(act.actors) if key in fighters]
    act = replace(act, distances={actor.id: _distances(board, act, actor) for actor in actors})
    for actor in actors if act.places else ():
        if here := board.spot(actor.id):
            there = board.grid.named(act.places[0]).middle(here.height)
            _check_range(act, actor, board.grid.range_between(here, there))
    # An area is aimed at as a place: a refusal over someone hidden there would give them away.
    for actor, target in () if act.places else pairs_in(table.fight, act):
        if move_for(actor, act).spread not in WIDE:
            _check_range(act, actor, act.distances[actor.id].get(target.id))
    return act


def pairs_in(fight: Fight, act: Act) -> list[tuple[Fighter, Fighter]]:
    """Who attacks whom: a group is dealt out over the targets, and one attacker takes them all."""
    actors, targets = (
        [fight.fighters[key] for key in dict.fromkeys(keys) if key in fight.fighters]
        for keys in (act.actors, act.targets)
    )
    return list(zip(actors, cycle(targets)) if len(actors) > 1 else zip(cycle(actors), targets))


def _distances(board: Board, act: Act, actor: Fighter) -> dict[str, int]:
    weapon = move_for(actor, act).weapon
    charging = weapon is not None and weapon.form is AttackForm.CHARGE
    # A charger may move the token up first. The charge still began where the turn did.
    origin = board.start(actor.id) if charging and not actor.turn.attacked else board.spot(actor.id)
    if origin is None:
        return {}
    between = board.grid.charge_between if charging else board.grid.range_between
    return {key: between(origin, spot) for key in act.targets if (spot := board.spot(key))}


def _check_range(act: Act, actor: Fighter, areas: int | None) -> None:
    """Before anyone is asked to defend against a shot that cannot arrive."""
    weapon = move_for(actor, act).weapon
    if weapon is None or areas is None:
        return
    try:
        weapon.range_shift(areas)
    except RuleError as error:
        away = f"{actor.who.name} is {counted(areas, 'area')} from the target."
        raise Refusal(f"{away} {error} Move closer, or type a range.") from error


def melee_reach(actor: Fighter, weapon: Weapon) -> int:
    """In areas: a stretched arm, or a power that grapples from afar."""
    return max(actor.profile.kit.reach, weapon.range or 0)


def reaches(table: Table, actor: Fighter, move: Move, target: Fighter) -> bool:
    """Whatever the map cannot tell is taken to reach."""
    board, weapon = table.board, move.weapon
    origin, spot = (board.spot(actor.id), board.spot(target.id)) if board else (None, None)
    if not (board and weapon and origin and spot) or weapon.form is AttackForm.CHARGE:
        return True
    areas = board.grid.range_between(origin, spot)
    try:
        weapon.range_shift(areas)
    except RuleError:
        return False
    return weapon.form.row.ranged or areas <= melee_reach(actor, weapon)


def how_far(table: Table, actors: list[Fighter], target: Fighter) -> str:
    """For a target's button: ` · 2 areas`, from the nearest of those acting."""
    board = table.board
    spot = board.spot(target.id) if board else None
    if board is None or spot is None:
        return ""
    origins = filter(None, (board.spot(actor.id) for actor in actors))
    nearest = min(origins, key=lambda origin: board.grid.distance(origin, spot), default=None)
    return f" · {board.grid.distance_text(nearest, spot)}" if nearest else ""
